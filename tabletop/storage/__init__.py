"""The live store: where running tables are kept. The only thing with two implementations."""

from collections.abc import AsyncIterator, Sequence
from enum import Enum
from typing import NamedTuple, Protocol

from msgspec import Raw, Struct


class StoreUnavailable(Exception):
    """The store cannot be reached. A write may or may not have happened."""


class Saved(Enum):
    STORED = 0
    CONFLICT = 1
    REPEAT = 2


class Write(Struct, frozen=True):
    code: str
    expected: int  # The stored revision, or 0 for a table that is not there.
    revision: int
    table: bytes
    due: float | None  # Here and below, None leaves it as it was.
    entries: Sequence[bytes | Raw] = ()
    idempotency_keys: Sequence[str] = ()
    archived: int = 0  # How many of the oldest entries to let go.
    deal: bytes | None = None


class Stored(NamedTuple):
    revision: int
    table: bytes
    deal: bytes


class History(NamedTuple):
    entries: list[bytes]
    idempotency_keys: list[str]


class LiveStore(Protocol):
    async def load(self, code: str) -> Stored | None: ...

    async def save(self, write: Write) -> Saved:
        """All or nothing. An idempotency key that is already there makes it a repeat."""

    async def has_idempotency_key(self, code: str, idempotency_key: str) -> bool: ...

    async def history(self, code: str) -> History: ...

    async def due(self, before: float) -> list[tuple[str, float]]:
        """Tables that need attention by then, and when, soonest first."""

    async def drop(self, code: str, revision: int) -> bool:
        """Forget a table, unless it has changed since that revision."""

    async def uptime(self) -> bytes:
        """The one record of when servers have run. Empty until it is first written."""

    async def swap_uptime(self, old: bytes, new: bytes) -> bool:
        """Replace that record, unless another process has done so since it was read."""

    async def check(self) -> None:
        """Raise `StoreUnavailable` unless a move could be stored, and every process told of it."""

    def changes(self) -> AsyncIterator[str | None]:
        """Codes of tables that other processes write. None means that some may be missed."""

    async def close(self) -> None: ...
