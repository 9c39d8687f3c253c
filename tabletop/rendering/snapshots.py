"""A table at one moment, with all that its seats share worked out once."""

from typing import Any

from msgspec.structs import replace

from packs.releases import LoadedRelease
from tabletop.core.registry import kind_of
from tabletop.core.table import Role, Seat, Table
from tabletop.rendering.screen import Screen, screen_for, timed_state_at


class Snapshot:
    """A move changes the game or the table around it, and seldom both.

    Whichever is as it was in the snapshot `before` is the same object here, so that a renderer can
    pass over it unread.
    """

    __slots__ = ("_timed", "_views", "loaded", "now", "stamp", "surroundings", "table")

    def __init__(
        self, table: Table, loaded: LoadedRelease, now: float, before: "Snapshot | None" = None
    ) -> None:
        self.table, self.loaded, self.now = table, loaded, now
        # The stamp lets the browser order what it receives, and run the clock without its own.
        ticking = b" data-ticking" if table.running and not table.pause else b""
        stamp = (table.revision, table.elapsed(now), ticking)
        self.stamp = b'<i data-revision="%d" data-elapsed="%.3f"%b></i>' % stamp
        self._timed = timed_state_at(table, now)
        self.surroundings = self._timed, _surroundings(table)
        self._views: dict[int | None, Any] = {}
        if before and before.surroundings == self.surroundings:
            self.surroundings = before.surroundings
        if before and _state_of(before.table) is _state_of(table):
            self._views = before._views if before.table.pause == table.pause else {}

    def has_news_since(self, before: "Snapshot") -> bool:
        """Pages ping more often than players move, and a ping seldom shows on any screen."""
        is_same = self.surroundings is before.surroundings and self._views is before._views
        return not is_same or self.table.version != before.table.version

    def screen_for(self, seat: Seat, language: str) -> Screen:
        return screen_for(self.table, seat, self._timed, language, self.view_for(seat))

    def view_for(self, seat: Seat) -> Any:
        """The game as this seat may see it, or None."""
        table, game = self.table, self.table.game
        if game is None or not seat.is_admitted:
            return None
        number = seat.number if seat.role is Role.PLAYER and seat.number in game.seats else None
        if number not in self._views:
            players = (s.number for s in table.players if not s.bot and s.number in game.seats)
            numbers = [None] if number is None else [*players]
            views = kind_of(table.spec.game).engine.views(game.state, numbers, bool(table.pause))
            self._views.update(zip(numbers, views, strict=True))
        return self._views[number]


def _state_of(table: Table) -> Any:
    return table.game and table.game.state


def _surroundings(table: Table) -> object:
    """All that a screen may depend on, other than the time and its view of the game."""
    shown = replace(table, revision=0, version=0, leases=None, idle_at=0, bots_due=None, game=None)
    if (game := table.game) is None:
        return shown
    voice = kind_of(table.spec.game).engine.voice
    voices = [voice(game.state, seat) for seat in game.seats]
    return shown, game.id, game.seats, game.finished_at, voices
