"""Group commit: the writes that come in during one sync share the next.

Statements touch only memory, so they run on the event loop, where they need not wait for the GIL.
The commit, which waits for the disk, runs in a thread.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from hosts.outages import Outage
from tabletop.storage import StoreUnavailable

T = TypeVar("T")


class Job(NamedTuple):
    statements: Callable[[sqlite3.Connection], Any]
    must_sync: bool
    answer: asyncio.Future[Any]


class GroupWriter:
    def __init__(self, db: sqlite3.Connection, outage: Outage) -> None:
        self._db, self._outage = db, outage
        self._thread = ThreadPoolExecutor(1, "commits")
        self._waiting: list[Job] = []
        self._writing: asyncio.Task[None] | None = None
        self._is_syncing: bool | None = None

    async def write(self, statements: Callable[[sqlite3.Connection], T], *, sync: bool = True) -> T:
        """Run these in the next transaction, and give their answer once it has been committed."""
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()
        self._waiting.append(Job(statements, sync, answer))
        if self._writing is None:
            self._writing = loop.create_task(self._write_groups())
        return await answer

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._thread.shutdown()
        self._db.close()

    async def _write_groups(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                try:
                    results = await self._commit(group)
                except Exception as error:
                    self._fail(group, error)
                else:
                    for job, result in zip(group, results, strict=True):
                        if not job.answer.cancelled():
                            job.answer.set_result(result)
        finally:
            self._writing = None

    async def _commit(self, group: list[Job]) -> list[Any]:
        if (must_sync := any(job.must_sync for job in group)) != self._is_syncing:
            self._db.execute(f"PRAGMA synchronous = {'FULL' if must_sync else 'NORMAL'}")
            self._is_syncing = must_sync
        self._db.execute("BEGIN IMMEDIATE")
        results = [job.statements(self._db) for job in group]
        await asyncio.get_running_loop().run_in_executor(self._thread, self._db.commit)
        if must_sync:
            self._outage.worked()
        return results

    def _fail(self, group: list[Job], error: Exception) -> None:
        with suppress(sqlite3.Error):
            self._db.rollback()
        if is_outage := isinstance(error, sqlite3.DatabaseError):
            self._outage.failed(error)
        for job in group:
            if not job.answer.cancelled():
                job.answer.set_exception(StoreUnavailable() if is_outage else error)
