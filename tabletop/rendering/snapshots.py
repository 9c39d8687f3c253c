"""A table at one moment, compared with the moment before once for all of its seats."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from packs.releases import LoadedRelease
from tabletop.core.registry import kind_of
from tabletop.core.table import Table
from tabletop.rendering.regions import Region
from tabletop.rendering.screen import timed_state_at

_serials = count()


class Snapshot:
    """If the snapshot before differs only in overt fields, `amends` is its serial.

    No seat's screen then has to be worked out again: it is the old one, with the `amendments`.
    """

    __slots__ = (
        *("table", "loaded", "now", "serial", "stamp"),
        *("amends", "amendments", "amended_regions", "_backdrop"),
    )

    def __init__(
        self, table: Table, loaded: LoadedRelease, now: float, before: "Snapshot | None" = None
    ) -> None:
        self.table, self.loaded, self.now, self.serial = table, loaded, now, next(_serials)
        # The stamp lets the browser order what it receives, and run the clock without its own.
        ticking = b" data-ticking" if table.running and not table.pause else b""
        stamp = (table.revision, table.elapsed(now), ticking)
        self.stamp = b'<i data-revision="%d" data-elapsed="%.3f"%b></i>' % stamp
        self.amends: int | None = None
        self.amendments: dict[str, Any] = {}
        self.amended_regions: dict[object, list[Region]] = {}  # For painters to share.
        self._backdrop = _backdrop(table, now)
        if before and before._backdrop == self._backdrop:
            self._compare_games(before)

    def has_news_since(self, before: "Snapshot") -> bool:
        """Pages ping more often than players move, and a ping seldom shows on any screen."""
        return self.amends != before.serial or self.table.version != before.table.version

    def _compare_games(self, before: "Snapshot") -> None:
        if self.table.game and before.table.game:
            old, new = before.table.game.state, self.table.game.state
            for field in kind_of(self.table.spec.game).engine.overt(new):
                if (value := getattr(new, field)) != getattr(old, field):
                    self.amendments[field] = value
            if replace(old, **self.amendments) != new:
                return
        self.amends = before.serial


def _backdrop(table: Table, now: float) -> tuple[object, ...]:
    """All that a screen may depend on, other than the state of the game."""
    game = table.game and (table.game.id, table.game.seats, table.game.finished_at)
    shown = replace(table, revision=0, version=0, leases=None, idle_at=0, game=None)
    return shown, game, timed_state_at(table, now)
