"""Firefox and WebKit, as the system has them, driven through Selenium. Nothing is downloaded."""

import os
import signal
import subprocess
from contextlib import closing, contextmanager, suppress

import httpx
import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.marionette import Marionette
from tests.support.servers import eventually, free_port, program

PATIENCE_SECONDS = 30
NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", event => errors.push(event.message));
    addEventListener("unhandledrejection", event => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", event => errors.push(event.violatedDirective));
"""


class Browser:
    """Each step waits until it can be done, since an update may replace any element."""

    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, PATIENCE_SECONDS, 0.1, [WebDriverException])

    def see(self, selector, words=""):
        def shown(driver):
            elements = driver.find_elements(By.CSS_SELECTOR, selector)
            found = (each for each in elements if words in each.get_property("textContent"))
            return next((each for each in found if each.is_displayed()), None)

        return self.wait.until(shown, f"{selector} {words}")

    def click(self, selector, words=""):
        self.wait.until(lambda _: self.see(selector, words).click() or True, f"{selector} {words}")

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    @contextmanager
    def at_table(self):
        """Yields the table's code. A script error or a CSP violation meanwhile fails the test."""
        self.see("#table")
        self.driver.execute_script(NOTE_ERRORS)
        yield self.driver.current_url.split("/")[-2]
        assert self.driver.execute_script("return window.errors") == []


@contextmanager
def running(*command, **options):
    """A program, stopped afterwards along with all that it started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    port = free_port()
    # With no DNS, Firefox cannot call home.
    preferences = {"marionette.port": port, "network.dns.disabled": "true"}
    lines = (f'user_pref("{name}", {value});\n' for name, value in preferences.items())
    (home / "user.js").write_text("".join(lines))
    command = (program("firefox-esr", "firefox"), "--headless", "--marionette", "--profile", home)
    with (
        running(*command, env={**os.environ, "HOME": str(home)}),
        closing(eventually(lambda: Marionette(port), seconds=120)) as connection,
    ):
        yield Remote(connection, options=ArgOptions())


@contextmanager
def webkit(home):
    driver, xvfb, port = program("WebKitWebDriver"), program("Xvfb"), free_port()
    screen = ("-screen", "0", "1400x1000x24")
    with running(xvfb, "-displayfd", "1", *screen, stdout=subprocess.PIPE, text=True) as display:
        number = display.stdout.readline().strip()
        env = {**os.environ, "HOME": str(home), "DISPLAY": f":{number}"}
        with running(driver, f"--port={port}", env=env):
            url = f"http://127.0.0.1:{port}"
            eventually(lambda: httpx.get(f"{url}/status", trust_env=False))
            direct = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}))
            yield Remote(RemoteConnection(client_config=direct), options=WebKitGTKOptions())


@pytest.fixture(params=[firefox, webkit])
def other_browser(request, tmp_path):
    with request.param(tmp_path) as driver:
        driver.set_window_size(1366, 860)
        yield Browser(driver)
