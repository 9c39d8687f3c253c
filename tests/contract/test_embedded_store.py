"""What the embedded store promises beyond the contract: nothing is told before it is synced."""

import asyncio
import sqlite3
import threading
from functools import partial

import pytest

from tabletop.live.loop import run
from tabletop.storage import Saved, StoreUnavailable, Write
from tabletop.storage.sqlite import SQLiteStore

NORMAL, FULL = 1, 2


class Disk:
    """Notes how each commit is synced, and can hold one up or fail it."""

    def __init__(self):
        self.commits, self.is_full = [], False
        self.is_busy, self.may_finish = threading.Event(), threading.Event()
        self.may_finish.set()

    def commit(self, db):
        self.commits.append(db.execute("PRAGMA synchronous").fetchone()[0])
        self.is_busy.set()
        assert self.may_finish.wait(20)
        if self.is_full:
            raise sqlite3.OperationalError("database or disk is full")


@pytest.fixture
def disk(monkeypatch):
    disk = Disk()

    class Watched(sqlite3.Connection):
        def commit(self):
            disk.commit(self)
            super().commit()

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    return disk


@pytest.fixture
def store(disk, tmp_path):
    store = SQLiteStore(tmp_path / "live.sqlite3")
    yield store
    disk.may_finish.set()
    run(store.close())


def first_write(code):
    return Write(code, 0, 1, b"one", 50, [b"start"], ["r1"])


def test_during_a_sync_nobody_hears_of_the_write_and_later_ones_gather(store, disk):
    async def scenario():
        disk.may_finish.clear()
        first = asyncio.create_task(store.save(first_write("A")))
        await asyncio.to_thread(disk.is_busy.wait, 20)
        later = [asyncio.create_task(store.save(first_write(code))) for code in "ABCD"]
        await asyncio.sleep(0.01)
        assert not any(save.done() for save in [first, *later])
        assert await store.load("A") is None and not await store.has_idempotency_key("A", "r1")
        assert await store.due(99) == [] and await store.history("A") == ([], [])
        later.pop().cancel()
        disk.may_finish.set()
        return await asyncio.gather(first, *later)

    assert run(scenario()) == [Saved.STORED, Saved.REPEAT, Saved.STORED, Saved.STORED]
    assert disk.commits == [FULL, FULL]


def test_a_group_that_cannot_be_committed_is_refused_whole_and_can_be_tried_again(store, disk):
    async def twice():
        saves = [store.save(first_write("A")) for _ in range(2)]
        return await asyncio.gather(*saves, return_exceptions=True)

    disk.is_full = True
    assert [type(answer) for answer in run(twice())] == [StoreUnavailable] * 2
    assert run(store.load("A")) is None
    disk.is_full = False
    assert run(twice()) == [Saved.STORED, Saved.REPEAT]


def test_uptime_has_no_sync_of_its_own_and_spares_no_move_one(store, disk):
    async def together():
        await asyncio.gather(store.swap_uptime(b"1", b"2"), store.save(first_write("A")))

    run(store.swap_uptime(b"", b"1"))
    run(together())
    assert disk.commits == [NORMAL, FULL]
