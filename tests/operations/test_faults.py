"""A store that cannot be written fails the health check, and the log says why, once."""

import asyncio
import logging
import resource
from contextlib import contextmanager

import psutil
import psycopg
import pytest
import redis

from config import logs
from hosts import outages
from tabletop.live.loop import run
from tabletop.storage import StoreUnavailable, Write
from tabletop.storage.redis import RedisStore
from tests.support.api import ApiSeat
from tests.support.servers import eventually, free_port, macguffin
from tests.support.services import Redis
from tests.support.streams import live_post

needs_prlimit = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


@contextmanager
def full_disk(server):
    """No file can be written past its first pages, which leaves room for the log."""
    process = psutil.Process(server.process.pid)
    before = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (4096, before[1]))
    yield
    process.rlimit(resource.RLIMIT_FSIZE, before)


def dial(seat, move_id):
    fields = {"type": "dial", "shape": "star", "variant": str(1 + move_id % 5)}
    return live_post(seat, id=str(move_id), **fields).status_code


@needs_prlimit
def test_a_full_disk_is_reported_once_and_play_goes_on_when_there_is_room(launch):
    server = launch()
    host = ApiSeat.host(server.http, seconds=0)
    host.move("start")
    with full_disk(server):
        assert {dial(host, move_id) for move_id in range(10)} == {503}
        assert {server.http.get("/healthz").status_code for _ in range(3)} == {503}
    log = server.log.read_text()
    assert log.count("The live store is failing: the disk is full") == 1
    assert log.count("The database is failing: the disk is full") == 1
    assert log.count("answered 503") == 1
    assert (dial(host, 0), server.http.get("/healthz").status_code) == (204, 200)


@pytest.mark.parametrize("room", [0, 50_000])
def test_play_on_a_full_disk_says_so(tmp_path, room):
    said = macguffin(tmp_path, "play", "--port", 0, succeeds=False, largest_file=room)
    assert "the disk is full" in said


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("CONFIG SET maxmemory 1", "out of memory"),
        ("REPLICAOF 127.0.0.1 {closed_port}", "read-only"),
        ("ACL SETUSER mia resetpass >changed", "refused the password"),
        ("ACL SETUSER mia resetchannels", "may not publish or subscribe"),
        ("ACL SETUSER mia -subscribe", "may not publish or subscribe"),
        ("ACL SETUSER mia -evalsha", "lacks a permission"),
    ],
)
def test_what_is_wrong_with_redis_is_logged_once_without_the_password(fault, cause, caplog):
    async def scenario(store):
        listening = asyncio.ensure_future(_drain(store.changes()))
        await asyncio.sleep(0.6)  # It tries to subscribe more than once.
        for _ in range(3):
            with pytest.raises(StoreUnavailable):
                await store.check()
        listening.cancel()
        await store.close()

    with Redis() as service, redis.Redis.from_url(service.url) as admin:
        admin.execute_command("ACL SETUSER mia on >s3cret ~* &* +@all")
        admin.execute_command(fault.format(closed_port=free_port()))
        run(scenario(RedisStore(service.url.replace("//", "//mia:s3cret@"))))
    [line] = caplog.messages
    assert cause in line and "s3cret" not in line


async def _drain(changes):
    async for _ in changes:
        pass


def test_a_recovery_is_logged_and_so_is_the_next_outage(redis_url, caplog, monkeypatch):
    monkeypatch.setattr(outages, "QUIET_SECONDS", 0)
    store = RedisStore(redis_url)
    with redis.Redis.from_url(redis_url) as admin:
        for code in "AB":
            admin.config_set("maxmemory", 1)
            with pytest.raises(StoreUnavailable):
                run(store.save(Write(code, 0, 1, b"one", 50)))
            admin.config_set("maxmemory", 0)
            run(store.check())
    run(store.close())
    outage = ["The live store is failing: Redis is out of memory."]
    assert caplog.messages == [*outage, "The live store is working again."] * 2


def test_the_worker_outlives_a_redis_that_was_read_only(launch, redis_url):
    server = launch(REDIS_URL=redis_url)
    with redis.Redis.from_url(redis_url) as admin:
        eventually(lambda: admin.info("clients")["blocked_clients"], seconds=60)
        admin.replicaof("127.0.0.1", free_port())
        eventually(lambda: "The worker met a fault" in server.log.read_text())
        assert server.http.get("/healthz").status_code == 503
        admin.replicaof("NO", "ONE")
        eventually(lambda: admin.info("clients")["blocked_clients"], seconds=60)
    server.log.write_text("")  # A traceback was due.


def test_a_read_only_postgresql_fails_the_health_check(launch, postgres_url):
    server = launch(DATABASE_URL=postgres_url)
    with psycopg.connect(postgres_url, autocommit=True) as admin:
        admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
        admin.execute("SELECT pg_reload_conf()")
    eventually(lambda: server.http.get("/healthz").status_code == 503)
    assert "The database is failing: PostgreSQL is read-only." in server.log.read_text()


def test_a_fault_that_recurs_is_logged_again_only_after_a_while(monkeypatch):
    unrepeated = logs.Unrepeated()

    def is_logged(message, level=logging.ERROR):
        return unrepeated.filter(logging.LogRecord("tabletop", level, "", 0, message, (), None))

    assert [is_logged(message) for message in "aab"] == [True, False, True]
    assert is_logged("a", logging.INFO) and is_logged("a", logging.INFO)
    monkeypatch.setattr(logs, "REPEAT_SECONDS", -1)
    assert is_logged("a")
