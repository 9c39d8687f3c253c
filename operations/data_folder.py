"""The data folder: its secret key, and who is using it.

Locks are SQLite's, which work on every platform and end with the process that holds them.
"""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path


def secret_key_in(home: Path) -> str:
    key_file = home / "secret-key"
    if not key_file.exists():
        # Two first starts must agree on one whole key.
        with closing(_lock(home / "secret-key.lock", "BEGIN EXCLUSIVE", seconds=20)):
            if not key_file.exists():
                draft = key_file.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                put_in_place(draft, key_file)
    return key_file.read_text()


def put_in_place(draft: Path, target: Path) -> None:
    """Rename a finished file, so that even a power cut leaves the old one or the new one whole."""
    sync(draft)
    draft.replace(target)


def sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def claim(home: Path, *, alone: bool) -> sqlite3.Connection | None:
    """Use the folder for as long as the answer stays open, or get None if that is not allowed.

    Any number of processes may share it, or one may have it alone.
    """
    begin = "BEGIN EXCLUSIVE" if alone else "BEGIN; SELECT count(*) FROM sqlite_master"
    try:
        return _lock(home / "in-use.lock", begin, seconds=0)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None


def _lock(file: Path, begin: str, *, seconds: float) -> sqlite3.Connection:
    lock = sqlite3.connect(file, timeout=seconds, check_same_thread=False)
    try:
        # With no journal it writes nothing, so it can be taken on a full disk.
        lock.executescript(f"PRAGMA journal_mode = OFF; {begin}")
    except sqlite3.Error:
        lock.close()
        raise
    return lock
