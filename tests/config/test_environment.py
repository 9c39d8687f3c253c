"""Settings as operators really write them."""

import runpy
import ssl
from pathlib import Path
from urllib.parse import quote

import pytest
import redis
from celery import Celery
from django.core.cache.backends.redis import RedisCache
from django.core.exceptions import ImproperlyConfigured
from kombu.exceptions import OperationalError

import config
from tabletop.live.loop import run
from tabletop.storage import StoreUnavailable
from tabletop.storage.redis import RedisStore
from tests.support.servers import free_port, macguffin
from tests.support.services import Redis, make_certificate

PASSWORD = "a,b;c@d/e%f#"


@pytest.fixture
def settings_with(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(Path(config.__file__).with_name("settings.py")))

    return read


def test_a_secret_key_is_taken_as_it_is(settings_with):
    assert settings_with(MACGUFFIN_SECRET_KEY="$PATH")["SECRET_KEY"] == "$PATH"


def test_an_empty_variable_counts_as_unset(settings_with):
    names = ["DATABASE_URL", "MACGUFFIN_LOG", "MACGUFFIN_TIME_ZONE", "MACGUFFIN_RATE_LIMITS"]
    found = settings_with(**dict.fromkeys(names, ""))
    assert found["DATABASES"]["default"]["NAME"] == found["HOME"] / "macguffin.sqlite3"
    assert found["LOGGING"]["handlers"]["console"]["formatter"] == "text"
    assert (found["TIME_ZONE"], found["RATE_LIMITS"]) == ("UTC", True)


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("HTTPS://Games.Example.org:443/", "https://games.example.org", "games.example.org"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
        ("http://école.example", "http://xn--cole-9oa.example", "xn--cole-9oa.example"),
    ],
)
def test_the_public_address_is_spelt_as_browsers_spell_it(settings_with, given, origin, host):
    found = settings_with(MACGUFFIN_URL=given)
    assert (found["PUBLIC_URL"], found["ALLOWED_HOSTS"][-1]) == (origin, host)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MACGUFFIN_URL", "games.example.org"),
        ("MACGUFFIN_URL", "https://example.org:port"),
        ("DATABASE_URL", "s3cret"),
        ("DATABASE_URL", "postgres://mia:s3cret/x@host/name"),
        ("REDIS_URL", "redis://:s3cret/x@host"),
    ],
)
def test_an_address_that_cannot_work_is_refused_by_name(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refused:
        settings_with(**{name: value})
    assert "s3cret" not in str(refused.value)


def test_a_public_address_with_a_path_is_refused_at_the_start(tmp_path):
    said = macguffin(tmp_path, "play", succeeds=False, MACGUFFIN_URL="https://example.org/games")
    assert said.startswith("MACGUFFIN_URL cannot have a path")


def test_mail_on_port_465_is_encrypted_from_the_start(settings_with):
    found = settings_with(EMAIL_URL="smtp+ssl://mia:pw@mail.example.org:465")
    assert found["EMAIL_USE_SSL"] and "EMAIL_USE_TLS" not in found


@pytest.fixture(scope="module")
def guarded_redis():
    """One Redis with a password, on a plain port, a TLS port and a socket."""
    service = Redis()
    service.tls_port = free_port()
    make_certificate(service.folder)
    service.command += ["--user", "mia", "on", f">{PASSWORD}", "~*", "&*", "+@all"]
    service.command += ["--unixsocket", str(service.folder / "socket")]
    service.command += ["--tls-port", str(service.tls_port), "--tls-auth-clients", "no"]
    service.command += ["--tls-cert-file", "fullchain.pem", "--tls-key-file", "privkey.pem"]
    with service:
        yield service


def send_a_task(found):
    with Celery(set_as_current=False) as app:
        app.config_from_object(found, namespace="CELERY")
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            app.send_task("anything", connection=broker)


def check_the_store(url):
    store = RedisStore(url)
    try:
        run(store.check())
    finally:
        run(store.close())


@pytest.mark.parametrize(
    "url",
    [
        "redis://{user}@127.0.0.1:{r.port}/3",
        "redis://{user}@127.0.0.1:{r.port}?db=3&socket_timeout=2.5&socket_keepalive=true",
        "unix://{user}@{r.folder}/socket?db=3&socket_timeout=2",
        "rediss://{user}@localhost:{r.tls_port}/3?ssl_ca_certs={r.folder}/fullchain.pem",
        "rediss://{user}@localhost:{r.tls_port}/3?ssl_cert_reqs=none",
    ],
)
def test_the_store_the_cache_and_celery_read_a_redis_url_alike(settings_with, guarded_redis, url):
    url = url.format(user=f"mia:{quote(PASSWORD, safe='')}", r=guarded_redis)
    found = settings_with(REDIS_URL=url)
    cache = found["CACHES"]["default"]
    with redis.Redis(host="127.0.0.1", port=guarded_redis.port, db=3) as third:
        third.flushall()
        send_a_task(found)
        check_the_store(url)
        RedisCache(cache["LOCATION"], cache).set("cached", 1)
        assert {b"celery", b"macguffin:probe", b":1:cached"} <= set(third.keys())


@pytest.mark.parametrize(
    "url",
    [
        "rediss://localhost:{r.tls_port}",
        "rediss://127.0.0.1:{r.tls_port}?ssl_ca_certs={r.folder}/fullchain.pem",
    ],
)
def test_an_unknown_or_misnamed_certificate_is_refused(settings_with, guarded_redis, url, caplog):
    url = url.format(r=guarded_redis)
    with pytest.raises((OperationalError, ssl.SSLError), match="CERTIFICATE_VERIFY_FAILED"):
        send_a_task(settings_with(REDIS_URL=url))
    with pytest.raises(StoreUnavailable):
        check_the_store(url)
    assert "certificate is not trusted" in caplog.text
