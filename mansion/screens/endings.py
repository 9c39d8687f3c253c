"""A mystery's reveal, the record of those so far, and the result of the match."""

from typing import Any

from mansion.content import Mansion
from mansion.engine.state import Member, Mode
from mansion.engine.view import MysteryView
from mansion.screens.pieces import SIDES, Items
from mansion.wording import UNRANKED
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.unranked import unranked_region


def _reveal(mansion: Mansion, reveal: MysteryView | None, **_: Any) -> dict[str, Any]:
    return {"solvers": SIDES[reveal.solver]} if reveal else {}


def _record(mansion: Mansion, revealed: tuple[MysteryView, ...]) -> Items:
    return {str(mystery.number): (mystery, SIDES[mystery.solver]) for mystery in revealed}


def _result(
    mansion: Mansion,
    mode: Mode,
    winner: int | None,
    ended_by: int | None,
    members: tuple[Member, ...],
    **_: Any,
) -> dict[str, Any]:
    context = {"ender": name_of(ended_by)}
    if winner is None or mode is Mode.SOLO:
        return context
    winners = [name_of(member.seat) for member in members if member.team == winner]
    return {
        **context,
        "victors": SIDES[winner],
        "losers": SIDES[1 - winner],
        "winners": [] if mode is Mode.SHARED else winners,
        "has_walked_out": all(member.team == winner for member in members),
    }


_RESULT = (
    "game.ending game.ended_by game.forfeited_by game.is_called_off game.winner game.verdict"
    " game.standings game.pegs game.mode game.members"
)
REGIONS = [
    Region("reveal", "mansion/endings.jinja#reveal", "game.reveal game.mode game.ending", _reveal),
    ListRegion("record", "mansion/endings.jinja#record_entry", "game.revealed", _record),
    Region("result", "mansion/endings.jinja#result", _RESULT, _result),
    unranked_region(UNRANKED),
]
