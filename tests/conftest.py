import os

import pytest
import redis
from hypothesis import HealthCheck, settings

from accounts.models import User
from packs.reading import read_folder
from packs.registry import kind_of
from tabletop.live import loop, tables
from tests.support.browsers import chromium, open_page  # noqa: F401
from tests.support.flushing import django_db_setup  # noqa: F401
from tests.support.other_browsers import other_browser  # noqa: F401
from tests.support.servers import launch, server  # noqa: F401
from tests.support.services import Redis, postgres_url, redis_url  # noqa: F401
from tests.support.starter_rows import insert_starter_rows  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        uses = set(item.fixturenames)
        has_data = uses & {"db", "transactional_db", "server"} or item.get_closest_marker(
            "django_db"
        )
        is_once = uses & {"chromium", "launch", "other_browser"}
        if has_data and not (is_once or item.get_closest_marker("one_store")):
            item.add_marker("stores")


@pytest.fixture(scope="session")
def live_redis():
    """The Redis for running tables, when the tests are run as on a server."""
    if "TEST_DATABASE_URL" not in os.environ:
        yield None
        return
    with Redis(fsync="no") as store:
        yield store


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = (
            "failed",
            f"Nothing may be skipped in CI: {report.longrepr}",
        )
    return report


@pytest.fixture(scope="session")
def museum():
    """The starter museum's content, with no database behind it."""
    return read_folder(kind_of("museum").starters[0]).content


@pytest.fixture
def starter_packs(db, insert_starter_rows):  # noqa: F811
    insert_starter_rows()


@pytest.fixture
def live(transactional_db, settings, tmp_path, live_redis, insert_starter_rows):  # noqa: F811
    """Tables in this process, on an empty store. No worker or sweep runs: call `upkeep.settle`."""
    settings.LIVE_DATABASE = tmp_path / "live.sqlite3"
    if live_redis:
        settings.REDIS_URL = live_redis.url.replace("/0", "/1")
        with redis.Redis.from_url(settings.REDIS_URL) as client:
            client.flushdb()
    tables.store.cache_clear()
    insert_starter_rows()
    yield
    loop.run(tables.store().close())
    tables.store.cache_clear()


@pytest.fixture
def user(db):
    return User.objects.create_user("mia")
