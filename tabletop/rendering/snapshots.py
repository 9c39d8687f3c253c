"""A table at one moment, with all that its seats share worked out once."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from packs.releases import LoadedRelease
from tabletop.core.registry import kind_of
from tabletop.core.table import Role, Seat, Table
from tabletop.rendering.screen import Screen, Seats, own_screen, shared_screen, timed_state_at

# Lets the browser order what it receives, and count milliseconds of play by our clock.
CLOCK = b'<i data-revision="%d" data-elapsed="%d"%b></i>'


class Snapshot:
    """A move changes the game or the table around it, and seldom both.

    Whichever is as it was in the snapshot `before` is the same object here, so that a renderer can
    pass over it unread.
    """

    __slots__ = ("_shared", "_views", "clock", "game_id", "loaded", "now", "surroundings", "table")

    def __init__(
        self, table: Table, loaded: LoadedRelease, now: float, before: "Snapshot | None" = None
    ) -> None:
        self.table, self.loaded, self.now, game = table, loaded, now, table.game
        self.game_id = game.id if game else None
        ticking = b" data-ticking" if table.running and not table.pause else b""
        self.clock = CLOCK % (table.revision, 1000 * table.elapsed(now), ticking)
        self.surroundings = timed_state_at(table, now), _surroundings(table)
        self._shared: dict[tuple[str, Seats], Screen] = {}
        self._views: dict[int, Any] = {}
        if before and before.surroundings == self.surroundings:
            self.surroundings = before.surroundings
        if before and ((old := before.table.game) and old.state) is (game and game.state):
            seats, is_same = before.table.seats, before.table.pause == table.pause
            if is_same and (seats is table.seats or _roles(seats) == _roles(table.seats)):
                self._views = before._views

    def has_news_since(self, before: "Snapshot") -> bool:
        """Pages ping more often than players move, and a ping seldom shows on any screen."""
        is_same = self.surroundings is before.surroundings and self._views is before._views
        return not is_same or self.table.version != before.table.version

    def screen_for(self, seat: Seat, language: str) -> Screen:
        # Those at the door learn nobody's name.
        known = self.table.seats if seat.is_admitted else (seat,)
        if (key := (language, known)) not in self._shared:
            self._shared[key] = shared_screen(self.table, known, self.surroundings[0], language)
        return own_screen(self._shared[key], self.table, seat, self.view_for(seat))

    def view_for(self, seat: Seat) -> Any:
        """The game as this seat may see it, or None."""
        if seat.number not in self._views:
            self._views.update(_views_beside(self.table, seat))
        return self._views[seat.number]


def _views_beside(table: Table, seat: Seat) -> Iterable[tuple[int, Any]]:
    """This seat's view, with the other players' if it is a player's, by their seats' numbers."""
    if (game := table.game) is None or not seat.is_admitted:
        return [(seat.number, None)]
    engine, is_paused = kind_of(table.spec.game).engine, table.pause is not None
    if seat.role is not Role.PLAYER or seat.number not in game.seats:
        return [(seat.number, engine.view(game.state, None, is_paused))]
    numbers = _people_playing(table.seats, game.seats)
    return zip(numbers, engine.views(game.state, numbers, is_paused), strict=True)


@lru_cache(maxsize=2048)
def _people_playing(seats: Seats, dealt: tuple[int, ...]) -> list[int]:
    return [s.number for s in seats if s.role is Role.PLAYER and not s.bot and s.number in dealt]


def _surroundings(table: Table) -> object:
    """All that a screen may depend on, other than the time and its view of the game."""
    shown = replace(table, revision=0, version=0, leases=None, idle_at=0, bots_due=None, game=None)
    return (shown, game.id, game.seats, game.finished_at) if (game := table.game) else shown


def _roles(seats: Seats) -> list[tuple[int, Role]]:
    return [(seat.number, seat.role) for seat in seats]
