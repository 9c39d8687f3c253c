"""This process's copies of tables, and the streams that watch them."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from packs.releases import LoadedRelease
from tabletop.core.table import Table
from tabletop.rendering.snapshots import Snapshot

HEARTBEAT_SECONDS = 4

Watcher = Callable[[], None]


class CachedTable:
    """It lives while a stream or a move holds it."""

    __slots__ = (
        *("table", "loaded", "due", "is_loaded", "lock"),
        *("watchers", "snapshot", "__weakref__"),
    )
    table: Table
    due: float
    loaded: LoadedRelease
    snapshot: Snapshot  # What the watchers were last woken for.

    def __init__(self) -> None:
        self.is_loaded = False
        self.lock = asyncio.Lock()
        self.watchers: list[Watcher] = []

    def accept(self, table: Table, loaded: LoadedRelease, due: float, now: float) -> None:
        self.table, self.loaded, self.due, self.is_loaded = table, loaded, due, True
        # After this turn's other moves: one kind of work at a time stays in the CPU's caches.
        asyncio.get_running_loop().call_soon(self.announce, now)

    def snapshot_at(self, now: float, before: Snapshot | None = None) -> Snapshot:
        return Snapshot(self.table, self.loaded, now, before)

    def watch(self, watcher: Watcher, now: float) -> None:
        if not self.watchers:
            self.snapshot = self.snapshot_at(now)
        self.watchers.append(watcher)

    def announce(self, now: float) -> None:
        """Wake the watchers if there is something new to show, or if it is time for a heartbeat."""
        if not self.watchers:
            return
        last = self.snapshot
        snapshot = self.snapshot_at(now, last)
        if snapshot.has_news_since(last) or now - last.now > HEARTBEAT_SECONDS:
            self.snapshot = snapshot
            for wake in self.watchers:
                wake()


cached_tables: WeakValueDictionary[str, CachedTable] = WeakValueDictionary()


def cached_table(code: str) -> CachedTable:
    return cached_tables.get(code) or cached_tables.setdefault(code, CachedTable())


def announce_timed_changes(now: float) -> None:
    """Time alone changes a screen: a lease runs out, or a pointer fades."""
    for cached in cached_tables.values():
        if cached.watchers and now - cached.snapshot.now >= 1:
            cached.announce(now)
