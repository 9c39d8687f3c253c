"""This process's copies of tables, and the streams that watch them."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from packs.releases import Edition
from tabletop.screens.snapshots import Snapshot
from tabletop.table import Table

HEARTBEAT_SECONDS = 4

Watcher = Callable[[], None]


class Copy:
    """It lives while a stream or a move holds it."""

    __slots__ = (
        *("table", "edition", "due", "is_loaded", "lock"),
        *("watchers", "snapshot", "__weakref__"),
    )
    table: Table
    due: float
    edition: Edition
    snapshot: Snapshot  # What the watchers were last woken for.

    def __init__(self) -> None:
        self.is_loaded = False
        self.lock = asyncio.Lock()
        self.watchers: list[Watcher] = []

    def accept(self, table: Table, edition: Edition, due: float, now: float) -> None:
        self.table, self.edition, self.due, self.is_loaded = table, edition, due, True
        self.announce(now)

    def snapshot_at(self, now: float, before: Snapshot | None = None) -> Snapshot:
        return Snapshot(self.table, self.edition, now, before)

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


copies: WeakValueDictionary[str, Copy] = WeakValueDictionary()


def copy_of(code: str) -> Copy:
    return copies.get(code) or copies.setdefault(code, Copy())


def announce_the_time(now: float) -> None:
    """Time alone changes a screen: a lease runs out, or a pointer fades."""
    for copy in copies.values():
        if copy.watchers and now - copy.snapshot.now >= 1:
            copy.announce(now)
