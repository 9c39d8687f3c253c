"""The embedded live store, for a single process.

A write is answered once it is on the disk. Reads have a connection of their own, to which SQLite
shows a commit only after it has been synced, so nobody sees what a power cut could take back.
"""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from hosts.outages import Outage
from tabletop.storage import History, Saved, Stored, StoreUnavailable, Write
from tabletop.storage.sqlite_writer import GroupWriter

# Larger than a move, so that it cannot fit on a disk where moves do not.
PROBE_BYTES = 64 * 1024

SCHEMA = """
PRAGMA journal_mode = WAL;
-- On a Mac, a plain sync stops at the drive's cache.
PRAGMA fullfsync = ON;
-- This syncs whatever a killed process had written.
PRAGMA wal_checkpoint;
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY, revision INTEGER NOT NULL, due REAL NOT NULL, data BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS tables_due ON tables (due);
CREATE TABLE IF NOT EXISTS deals (code TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS entries (
    code TEXT, revision INTEGER, position INTEGER, data BLOB NOT NULL,
    PRIMARY KEY (code, revision, position)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS receipts (
    code TEXT, receipt TEXT, PRIMARY KEY (code, receipt)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS uptime (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
INSERT OR IGNORE INTO uptime VALUES (1, x'');
CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
"""


class SQLiteStore:
    def __init__(self, path: Path) -> None:
        connect = partial(sqlite3.connect, path, isolation_level=None, check_same_thread=False)
        writing = connect()
        writing.executescript(SCHEMA)
        self._outage = Outage("The live store")
        self._writer, self._reader = GroupWriter(writing, self._outage), connect()

    async def load(self, code: str) -> Stored | None:
        with self._snapshot() as db:
            sql = "SELECT revision, t.data, d.data FROM tables t LEFT JOIN deals d USING (code)"
            row = db.execute(f"{sql} WHERE code = ?", [code]).fetchone()
        return Stored(row[0], row[1], row[2] or b"") if row else None

    async def save(self, write: Write) -> Saved:
        return await self._writer.write(partial(_save, write))

    async def has_idempotency_key(self, code: str, idempotency_key: str) -> bool:
        with self._snapshot() as db:
            return _has_idempotency_key(code, idempotency_key, db)

    async def history(self, code: str) -> History:
        with self._snapshot() as db:
            sql = "SELECT data FROM entries WHERE code = ? ORDER BY revision, position"
            entries = [data for (data,) in db.execute(sql, [code])]
            idempotency_keys = db.execute("SELECT receipt FROM receipts WHERE code = ?", [code])
            return History(entries, [idempotency_key for (idempotency_key,) in idempotency_keys])

    async def due(self, before: float) -> list[tuple[str, float]]:
        with self._snapshot() as db:
            sql = "SELECT code, due FROM tables WHERE due <= ? ORDER BY due"
            return db.execute(sql, [before]).fetchall()

    async def drop(self, code: str, revision: int) -> bool:
        return await self._writer.write(partial(_drop, code, revision))

    async def uptime(self) -> bytes:
        with self._snapshot() as db:
            return bytes(db.execute("SELECT data FROM uptime").fetchone()[0])

    async def swap_uptime(self, old: bytes, new: bytes) -> bool:
        # An idle laptop need not sync every second. The next move's sync covers this write too.
        sql = "UPDATE uptime SET data = ? WHERE data = ?"
        return await self._writer.write(
            lambda db: db.execute(sql, [new, old]).rowcount > 0, sync=False
        )

    async def check(self) -> None:
        sql = "REPLACE INTO probe VALUES (1, randomblob(?))"
        await self._writer.write(lambda db: db.execute(sql, [PROBE_BYTES]).rowcount)

    async def changes(self) -> AsyncIterator[str | None]:
        yield None  # No other process writes here.

    async def close(self) -> None:
        self._reader.close()
        await self._writer.close()

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        """One transaction, since a commit can land between two statements."""
        try:
            with self._reader as db:
                db.execute("BEGIN")
                yield db
        except sqlite3.DatabaseError as error:
            self._outage.failed(error)
            raise StoreUnavailable from error


def _has_idempotency_key(code: str, idempotency_key: str, db: sqlite3.Connection) -> bool:
    sql = "SELECT 1 FROM receipts WHERE code = ? AND receipt = ?"
    return db.execute(sql, [code, idempotency_key]).fetchone() is not None


def _save(write: Write, db: sqlite3.Connection) -> Saved:
    """The transaction is shared, so every refusal comes before the first change."""
    code = write.code
    if any(
        _has_idempotency_key(code, idempotency_key, db)
        for idempotency_key in write.idempotency_keys
    ):
        return Saved.REPEAT
    if write.expected:
        sql = "UPDATE tables SET revision = ?, data = ?"
        row = [write.revision, write.table, code, write.expected]
        changed = db.execute(f"{sql} WHERE code = ? AND revision = ?", row)
    else:
        sql = "INSERT OR IGNORE INTO tables VALUES (?, ?, 0, ?)"
        changed = db.execute(sql, [code, write.revision, write.table])
    if not changed.rowcount:
        return Saved.CONFLICT
    for idempotency_key in write.idempotency_keys:
        db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?)", [code, idempotency_key])
    if write.due is not None:
        db.execute("UPDATE tables SET due = ? WHERE code = ?", [write.due, code])
    if write.deal is not None:
        db.execute("REPLACE INTO deals VALUES (?, ?)", [code, write.deal])
    for position, entry in enumerate(write.entries):
        row = [code, write.revision, position, bytes(entry)]
        db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
    if write.archived:
        db.execute(
            "DELETE FROM entries WHERE code = ?1 AND (revision, position) IN "
            "(SELECT revision, position FROM entries WHERE code = ?1 ORDER BY 1, 2 LIMIT ?2)",
            [code, write.archived],
        )
    return Saved.STORED


def _drop(code: str, revision: int, db: sqlite3.Connection) -> bool:
    sql = "DELETE FROM tables WHERE code = ? AND revision = ?"
    if not db.execute(sql, [code, revision]).rowcount:
        return False
    db.execute("DELETE FROM deals WHERE code = ?", [code])
    db.execute("DELETE FROM entries WHERE code = ?", [code])
    db.execute("DELETE FROM receipts WHERE code = ?", [code])
    return True
