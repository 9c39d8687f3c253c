import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import httpx
import pytest
from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect
from django.test import Client
from django.urls import path

from accounts import submissions
from accounts.models import User
from config import urls
from tests.support.players import PASSWORD, sign_in, signed_in_as
from tests.support.servers import free_port
from tests.support.services import Redis

done, entered, may_finish = [], threading.Event(), threading.Event()


def do(request):
    done.append(request.FILES["file"].read() if request.FILES else request.POST.get("what"))
    entered.set()
    may_finish.wait(20)
    match request.POST.get("answer"):
        case "refusal":
            messages.error(request, "Not now.")
        case None:
            messages.success(request, f"Done {len(done)}.")
        case status:
            return HttpResponse(status=int(status))
    return redirect(f"/accounts/recover/?number={len(done)}")


urlpatterns = [path("do/", do), *urls.urlpatterns]


@pytest.fixture
def browser(db, settings):
    settings.ROOT_URLCONF = __name__
    done.clear()
    entered.clear()
    may_finish.set()
    return Client(enforce_csrf_checks=True)


def token_of(browser, address="/accounts/recover/"):
    page = browser.get(address).text
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]}


def twin_of(browser):
    """The same browser, as it is if the answer to its next request never reaches it."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def test_a_repeat_gets_the_first_answer_and_its_message(browser):
    form = token_of(browser)
    unanswered = twin_of(browser)
    for each in (browser, unanswered, browser):
        page = each.post("/do/", form, follow=True)
        assert page.redirect_chain == [("/accounts/recover/?number=1", 302)]
        assert page.text.count("Done 1.") == 1
    assert len(done) == 1


def test_a_simultaneous_repeat_waits_for_the_first(browser, monkeypatch):
    form = token_of(browser)
    first, second = twin_of(browser), twin_of(browser)
    may_finish.clear()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(first.post, "/do/", form)
        entered.wait(20)
        with monkeypatch.context() as impatient:
            impatient.setattr(submissions, "WAIT_SECONDS", 0)
            assert "Still working" in browser.post("/do/", form).text
        monkeypatch.setattr(submissions.time, "sleep", lambda seconds: may_finish.set())
        assert second.post("/do/", form).url == running.result().url
    assert len(done) == 1


def test_lock_unlock_lock_from_one_page_and_again_from_another(browser):
    form = token_of(browser)
    for what in ("lock", "unlock", "lock"):
        browser.post("/do/", {**form, "what": what})
    browser.post("/do/", {**token_of(browser), "what": "lock"})
    assert done == ["lock", "unlock", "lock", "lock"]


def test_going_back_to_press_again_is_deliberate_once_the_answer_was_shown(browser, monkeypatch):
    monkeypatch.setattr(submissions, "KEEP_SHOWN_SECONDS", 0)
    form = token_of(browser)
    browser.post("/do/", form)
    browser.get("/accounts/recover/", headers={"HX-Request": "true"})
    browser.post("/do/", form, follow=True)
    assert len(done) == 1
    browser.post("/do/", form)
    assert len(done) == 2


@pytest.mark.parametrize("answer", ["200", "409", "503", "refusal"])
def test_what_did_not_redirect_with_success_can_be_tried_again(browser, answer):
    form = {**token_of(browser), "answer": answer}
    for _ in range(2):
        browser.post("/do/", form)
    assert len(done) == 2


def test_a_program_may_reuse_its_token(browser):
    masked, secret = token_of(browser)["csrfmiddlewaretoken"], browser.cookies["csrftoken"].value
    for _ in range(2):
        browser.post("/do/", headers={"X-CSRFToken": masked})
        browser.post("/do/", {"csrfmiddlewaretoken": secret})
    assert len(done) == 4


def test_files_are_told_apart_by_their_content(browser):
    form = token_of(browser)
    for content in (b"one", b"one", b"two"):
        browser.post("/do/", {**form, "file": SimpleUploadedFile("pack.zip", content)})
    assert done == [b"one", b"two"]


def test_a_double_click_signs_up_once_whichever_cookies_it_carries(browser):
    form = {**token_of(browser), "username": "zed", "password1": PASSWORD, "password2": PASSWORD}
    unanswered = twin_of(browser)
    for each in (browser, unanswered, browser):
        assert each.post("/accounts/signup/", form).url == "/"
        assert signed_in_as(each) == "zed"


@pytest.mark.parametrize("asker", ["another browser", "the next person"])
def test_an_answer_reaches_nobody_else(browser, mia, asker):
    form = {**token_of(browser), "login": "mia", "password": PASSWORD}
    browser.post("/accounts/login/", form)
    if asker == "another browser":
        token_of(browser := Client(enforce_csrf_checks=True))
    else:
        browser.post("/accounts/logout/", token_of(browser))
    assert browser.post("/accounts/login/", form).status_code == 403
    assert signed_in_as(browser) is None


def test_an_answer_is_withheld_once_the_sign_in_is_ended_from_elsewhere(browser, client, mia):
    sign_in(client)
    form = {**token_of(client), "name": "mine"}
    assert client.post("/accounts/tokens/", form).url == "/accounts/tokens/"
    User.objects.update(password="!")
    assert client.post("/accounts/tokens/", form).url.startswith("/accounts/login/")


def test_the_admins_forms_are_guarded_too(browser):
    browser.force_login(User.objects.create_superuser("boss"))
    form = {**token_of(browser), "username": "zed", "usable_password": "false"}
    first, second = [browser.post("/admin/accounts/user/add/", form) for _ in range(2)]
    assert first.url == second.url


@pytest.fixture
def redis_is_down(settings):
    backend, url = "django.core.cache.backends.redis.RedisCache", f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": url}}


def test_forms_work_while_redis_is_down(browser, redis_is_down, caplog):
    browser.cookies[submissions.COOKIE] = "from-before"
    assert "Done 1." in browser.post("/do/", token_of(browser), follow=True).text
    assert "not guarded" in caplog.text


def test_no_password_is_tried_uncounted_while_redis_is_down(client, mia, redis_is_down):
    answer = sign_in(client)
    assert answer.status_code == 503 and "Wait a minute" in answer.text
    assert signed_in_as(client) is None


def test_two_processes_open_one_table_between_them(launch):
    with Redis(fsync="no") as redis:
        servers = [launch(REDIS_URL=redis.url), launch(command="web", REDIS_URL=redis.url)]
        form, cookies = token_of(servers[0].http, "/"), dict(servers[0].http.cookies)

        def press(server):
            address = f"{server.url}/new/museum/"
            return httpx.post(address, data=form, cookies=cookies, trust_env=False, timeout=60)

        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(press, servers * 2))
        for server in servers:
            server.kill()
    assert len({(each.headers["Location"], each.cookies.get("device")) for each in answers}) == 1
