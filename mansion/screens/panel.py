"""Beside the steps: whose turn it is, a shared device's curtain, and the other team's progress."""

from collections.abc import Callable
from typing import Any

from mansion.content import Mansion
from mansion.engine.state import HOLES, Column, Ending
from mansion.engine.view import MysteryView
from mansion.screens.pieces import SIDES, Items, cards_or_backs
from tabletop.rendering.regions import ListRegion, Region


def _sides(mansion: Mansion, solver: int, **_: Any) -> dict[str, Any]:
    return {"solvers": SIDES[solver], "setters": SIDES[1 - solver]}


def _task(
    mansion: Mansion,
    ending: Ending | None,
    solver: int,
    step: int,
    late_setters: tuple[int, ...],
    forfeited_by: int | None,
    **_: Any,
) -> dict[str, Any]:
    if ending:
        return {}
    return {
        **_sides(mansion, solver),
        "holes": HOLES[step - 1],
        "late": [SIDES[team] for team in late_setters],
        "deserters": None if forfeited_by is None else SIDES[forfeited_by],
    }


def _secret(mansion: Mansion, columns: tuple[Column, ...], mystery: MysteryView) -> Items:
    is_yours = mystery.secret is not None and not mystery.set_by_timer
    cards = cards_or_backs(mansion.deck, columns, mystery.secret)
    return {"cards": (SIDES[mystery.solver], mystery.is_set, is_yours, cards)}


def _token(mansion: Mansion, columns: tuple[Column, ...], mystery: MysteryView) -> Items:
    return {"count": (row.correct,)} if (row := mystery.last_row) else {}


def _guess(mansion: Mansion, columns: tuple[Column, ...], mystery: MysteryView) -> Items:
    """The step is in the keys, so that every card of a new guess is new, and is animated."""
    row, secret, step = mystery.last_row, mystery.secret, mystery.step
    return {
        f"{step}-{column}": (column, card, secret is not None and secret[column] == card)
        for column, card in enumerate(row.cards if row else ())
    }


def _watched(name: str, macro: str, present: Callable[..., Items], place: int) -> ListRegion:
    """A part of the first or second mystery in play. A spectator of a race watches two."""

    def items(
        mansion: Mansion, columns: tuple[Column, ...], watched: tuple[MysteryView, ...]
    ) -> Items:
        return present(mansion, columns, watched[place]) if place < len(watched) else {}

    return ListRegion(f"{name}-{place}", macro, "game.columns game.watched", items)


_TASK = (
    "game.task game.mode game.ending game.rival_step game.late_setters game.forfeited_by"
    " game.shown.solver game.shown.is_set game.shown.step game.shown.last_correct"
)
REGIONS = [
    Region("task", "mansion/panel.jinja#task", _TASK, _task),
    Region(
        "curtain", "mansion/panel.jinja#curtain", "game.task game.mode game.shown.solver", _sides
    ),
    *[_watched("watched-secret", "mansion/panel.jinja#watched_secret", _secret, n) for n in (0, 1)],
    *[_watched("watched-token", "mansion/panel.jinja#watched_token", _token, n) for n in (0, 1)],
    *[_watched("watched-guess", "mansion/panel.jinja#watched_card", _guess, n) for n in (0, 1)],
]
