"""One contract for both live stores."""

import asyncio

import pytest

from tabletop.live.loop import run
from tabletop.storage import Saved, StoreUnavailable, Write
from tabletop.storage.redis import RedisStore
from tabletop.storage.sqlite import SQLiteStore
from tests.support.servers import free_port
from tests.support.services import Redis


@pytest.fixture(params=["sqlite", "redis"])
def connect(request, tmp_path):
    """Opens the same store again, as a restarted or second process would."""
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    opened = []

    def connect():
        opened.append(RedisStore(url) if url else SQLiteStore(tmp_path / "live.sqlite3"))
        return opened[-1]

    yield connect
    for store in opened:
        run(store.close())


@pytest.fixture
def store(connect):
    store = connect()
    assert (
        run(store.save(Write("A", 0, 1, b"one", 50, [b"start"], ["r1"], deal=b"deal")))
        is Saved.STORED
    )
    return store


def everything(store):
    entries, idempotency_keys = run(store.history("A"))
    return run(store.load("A")), entries, sorted(idempotency_keys), run(store.due(1000))


FIRST = ((1, b"one", b"deal"), [b"start"], ["r1"], [("A", 50)])


def test_a_write_stores_table_log_receipt_and_deadline_together(store, connect):
    run(store.save(Write("A", 1, 2, b"two", 60.5, [b"x", b"y"], ["r2"])))
    assert everything(connect()) == (
        (2, b"two", b"deal"),
        [b"start", b"x", b"y"],
        ["r1", "r2"],
        [("A", 60.5)],
    )


def test_a_new_deal_replaces_the_old(store):
    run(store.save(Write("A", 1, 2, b"two", None, deal=b"again")))
    assert run(store.load("A")) == (2, b"two", b"again")


def test_an_unknown_table_has_nothing(store):
    assert run(store.load("B")) is None
    assert run(store.history("B")) == ([], [])
    assert not run(store.has_idempotency_key("B", "r1"))


@pytest.mark.parametrize("expected", [0, 2])
def test_a_write_from_the_wrong_revision_changes_nothing(store, expected):
    assert run(store.save(Write("A", expected, 3, b"no", 9, [b"x"], ["r2"]))) is Saved.CONFLICT
    assert everything(store) == FIRST


@pytest.mark.parametrize("expected", [1, 7])
def test_a_repeated_receipt_changes_nothing(store, expected):
    assert run(store.has_idempotency_key("A", "r1"))
    assert run(store.save(Write("A", expected, 8, b"no", 9, [b"x"], ["r1"]))) is Saved.REPEAT
    assert everything(store) == FIRST


def test_of_many_racing_writes_exactly_one_wins(store, connect):
    async def race(stores):
        writes = [
            s.save(Write("A", 1, 2, b"%d" % n, None, [b"%d" % n])) for n, s in enumerate(stores)
        ]
        return await asyncio.gather(*writes)

    answers = run(race([store, connect()] * 10))
    assert answers.count(Saved.STORED) == 1
    winner = b"%d" % answers.index(Saved.STORED)
    log = [b"start", winner]
    assert everything(store) == ((2, winner, b"deal"), log, ["r1"], [("A", 50)])


def test_due_lists_the_soonest_first_and_nothing_later(store):
    run(store.save(Write("B", 0, 1, b"", 20)))
    run(store.save(Write("C", 0, 1, b"", 51)))
    assert run(store.due(50)) == [("B", 20), ("A", 50)]


def test_archived_entries_go_oldest_first(store):
    run(store.save(Write("A", 1, 2, b"", None, [b"end", b"again"])))
    run(store.save(Write("A", 2, 3, b"", None, [b"more"], archived=2)))
    assert run(store.history("A")).entries == [b"again", b"more"]


def test_a_table_is_dropped_only_if_it_has_not_changed(store):
    assert not run(store.drop("A", 2))
    assert everything(store) == FIRST
    assert run(store.drop("A", 1))
    assert everything(store) == (None, [], [], [])


def test_redis_tells_each_process_of_the_others_writes(redis_url):
    async def listen():
        here, there = RedisStore(redis_url), RedisStore(redis_url)
        changes = here.changes()
        heard = [await anext(changes)]
        await here.save(Write("OWN", 0, 1, b"", 1))
        await there.save(Write("OTHER", 0, 1, b"", 1))
        heard.append(await asyncio.wait_for(anext(changes), 10))
        for closing in (changes.aclose(), here.close(), there.close()):
            await closing
        return heard

    assert run(listen()) == [None, "OTHER"]


def test_redis_out_of_reach_is_one_plain_error():
    with pytest.raises(StoreUnavailable):
        run(RedisStore(f"redis://127.0.0.1:{free_port()}").load("A"))


def test_redis_is_reached_again_after_a_restart_and_with_a_password():
    with Redis() as redis:
        redis.stop()
        redis.command += ["--user", "mia", "on", ">secret", "~*", "&*", "+@all"]
        redis.start()
        with pytest.raises(StoreUnavailable):
            run(RedisStore(f"redis://mia:wrong@127.0.0.1:{redis.port}/3").load("A"))
        store = RedisStore(f"redis://mia:secret@127.0.0.1:{redis.port}/3")
        run(store.save(Write("A", 0, 1, b"one", 50)))
        redis.stop()
        with pytest.raises(StoreUnavailable):
            run(store.load("A"))
        redis.start()
        assert run(store.save(Write("A", 1, 2, b"two", 50))) is Saved.STORED
        run(store.close())


def test_uptime_is_replaced_only_by_whoever_read_it_last(store, connect):
    assert run(store.uptime()) == b""
    assert run(store.swap_uptime(b"", b"first"))
    assert not run(connect().swap_uptime(b"", b"second"))
    assert run(connect().uptime()) == b"first"
