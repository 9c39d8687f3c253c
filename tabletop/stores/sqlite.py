"""The embedded live store, for a single process.

A commit to the write-ahead log takes tens of microseconds and outlives a killed process, so it
runs on the event loop: a thread would cost more than the work.
"""

import sqlite3
from collections.abc import AsyncIterator
from pathlib import Path

from tabletop.stores import MAX_TAIL, History, Saved, Stored, StoreUnavailable, Write

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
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
"""


class SQLiteStore:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, isolation_level="IMMEDIATE", check_same_thread=False)
        self._db.executescript(SCHEMA)

    async def load(self, code: str) -> Stored | None:
        sql = "SELECT revision, t.data, d.data FROM tables t LEFT JOIN deals d USING (code)"
        if (row := self._db.execute(f"{sql} WHERE code = ?", [code]).fetchone()) is None:
            return None
        sql = "SELECT data FROM entries WHERE code = ? ORDER BY revision DESC, position DESC"
        latest = [data for (data,) in self._db.execute(f"{sql} LIMIT ?", [code, MAX_TAIL])]
        return Stored(row[0], row[1], row[2] or b"", latest[::-1])

    async def save(self, write: Write) -> Saved:
        try:
            with self._db:
                saved = self._save(write)
                if saved is not Saved.STORED:
                    self._db.rollback()
                return saved
        except sqlite3.OperationalError as error:
            raise StoreUnavailable from error

    def _save(self, write: Write) -> Saved:
        db, code = self._db, write.code
        for receipt in write.receipts:
            if not db.execute(
                "INSERT OR IGNORE INTO receipts VALUES (?, ?)", [code, receipt]
            ).rowcount:
                return Saved.REPEAT
        if write.expected:
            sql = "UPDATE tables SET revision = ?, data = coalesce(?, data)"
            row = [write.revision, write.table, code, write.expected]
            changed = db.execute(f"{sql} WHERE code = ? AND revision = ?", row)
        else:
            sql = "INSERT OR IGNORE INTO tables VALUES (?, ?, 0, ?)"
            changed = db.execute(sql, [code, write.revision, write.table])
        if not changed.rowcount:
            return Saved.CONFLICT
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

    async def has_receipt(self, code: str, receipt: str) -> bool:
        sql = "SELECT 1 FROM receipts WHERE code = ? AND receipt = ?"
        return self._db.execute(sql, [code, receipt]).fetchone() is not None

    async def history(self, code: str) -> History:
        sql = "SELECT data FROM entries WHERE code = ? ORDER BY revision, position"
        entries = [data for (data,) in self._db.execute(sql, [code])]
        receipts = self._db.execute("SELECT receipt FROM receipts WHERE code = ?", [code])
        return History(entries, [receipt for (receipt,) in receipts])

    async def due(self, before: float) -> list[tuple[str, float]]:
        sql = "SELECT code, due FROM tables WHERE due <= ? ORDER BY due"
        return self._db.execute(sql, [before]).fetchall()

    async def drop(self, code: str, revision: int) -> bool:
        with self._db as db:
            sql = "DELETE FROM tables WHERE code = ? AND revision = ?"
            if not db.execute(sql, [code, revision]).rowcount:
                return False
            db.execute("DELETE FROM deals WHERE code = ?", [code])
            db.execute("DELETE FROM entries WHERE code = ?", [code])
            db.execute("DELETE FROM receipts WHERE code = ?", [code])
        return True

    async def uptime(self) -> bytes:
        return bytes(self._db.execute("SELECT data FROM uptime").fetchone()[0])

    async def swap_uptime(self, old: bytes, new: bytes) -> bool:
        try:
            with self._db as db:
                sql = "UPDATE uptime SET data = ? WHERE data = ?"
                return bool(db.execute(sql, [new, old]).rowcount)
        except sqlite3.OperationalError as error:
            raise StoreUnavailable from error

    async def changes(self) -> AsyncIterator[str | None]:
        yield None  # No other process writes here.

    async def close(self) -> None:
        self._db.close()
