"""Says in the log why a store is failing: once, and in words that hold no secret."""

import errno
import logging
import os
import re
import sqlite3
import ssl
import time

from redis import exceptions as redis

# On a nearly full disk some writes succeed, so one success is not the end of an outage.
QUIET_SECONDS = 5

DISK_FULL = "the disk is full"
# By SQLite's primary result code.
SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_CANTOPEN: "the database cannot be opened; check its folder and the free space",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
    sqlite3.SQLITE_NOTADB: "the database is damaged",
}
# By what a server says. Its own words are never logged, since they can quote a password or a row.
SERVER_CAUSES = {
    r"WRONGPASS|NOAUTH|invalid username-password": "Redis refused the password in REDIS_URL",
    r"(?i)(permission|NOPERM).*(channel|subscribe|publish)|can't publish": (
        "the user in REDIS_URL may not publish or subscribe; allow it the channels macguffin:*"
    ),
    r"NOPERM|user executing the script": "the user in REDIS_URL lacks a permission",
    r"\bOOM\b|'maxmemory'": "Redis is out of memory",
    r"READONLY|read only replica": "Redis is a read-only replica",
    r"MISCONF": "Redis cannot write to its disk",
    r"NOREPLICAS": "Redis has too few replicas",
    r"LOADING": "Redis is still loading its data",
    r"NOSCRIPT": "Redis has dropped its scripts",
    r"DB index": "Redis has no database of the number in REDIS_URL",
    r"password authentication failed": "PostgreSQL refused the password",
    r"read-only transaction": "PostgreSQL is read-only",
    r"No space left on device": DISK_FULL,
    r"couldn't get a connection": "no connection to PostgreSQL came in time",
}

logger = logging.getLogger(__name__)


def cause_of(error: BaseException) -> str | None:
    """What is wrong with the machine, if this error or one that led to it tells."""
    if code := getattr(error, "sqlite_errorcode", None):
        return SQLITE_CAUSES.get(code & 0xFF)
    if isinstance(error, ssl.SSLCertVerificationError):
        return "the server's certificate is not trusted, or is for another name"
    if isinstance(error, TimeoutError | redis.TimeoutError):
        return "no answer came in time"
    if isinstance(error, OSError) and not isinstance(error, ssl.SSLError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return DISK_FULL
        if error.errno and error.errno in errno.errorcode:
            return os.strerror(error.errno).lower()
    if error.__cause__ and (cause := cause_of(error.__cause__)):
        return cause
    return next((say for said, say in SERVER_CAUSES.items() if re.search(said, str(error))), None)


class Outage:
    """Logs each cause when it first appears, and then the recovery."""

    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._causes: set[str] = set()
        self._failed_at = 0.0

    def failed(self, error: BaseException) -> None:
        self._failed_at = time.monotonic()
        if (cause := cause_of(error) or type(error).__name__) not in self._causes:
            self._causes.add(cause)
            logger.error("%s is failing: %s.", self._subject, cause)

    def worked(self) -> None:
        if self._causes and time.monotonic() - self._failed_at > QUIET_SECONDS:
            self._causes.clear()
            logger.warning("%s is working again.", self._subject)


database = Outage("The database")
