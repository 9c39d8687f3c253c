"""How a case ended: who did it, why, and who helped."""

from typing import Any, NamedTuple

from cases.content import CaseFile, Museum
from cases.witnesses.statements import Statement, holds
from games.engine.credits import Credit
from games.engine.state import Ending, Phase, Slip
from games.screens.statements import number_of
from games.wording import UNRANKED
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.screen import PublicSeat
from tabletop.rendering.unranked import unranked_region

Slugs = tuple[str, ...]


class Verdict(NamedTuple):
    ending: Ending
    phase: Phase
    case: CaseFile
    culprits: Slugs
    caught: Slugs
    wrongly_arrested: str
    statements: tuple[Statement, ...]
    lie: str
    lies: int
    ender: str
    failed: tuple[int, ...]  # The statements that clear whoever was wrongly arrested.
    slips: tuple[Slip, ...]  # This seat's own.
    credits: tuple[tuple[PublicSeat, Credit], ...]
    rooms: Slugs  # Those solved that have a fact or a credit.
    replay_of: tuple[str, str] | None
    epilogue: str
    is_unmasking: bool  # A secret culprit confesses in the epilogue, not in their usual words.


def _verdict(
    museum: Museum,
    *,
    seats: tuple[PublicSeat, ...],
    ended_by: int | None,
    slips: tuple[Slip, ...],
    credits: tuple[Credit, ...],
    solved_rooms: Slugs,
    is_variant: bool,
    you: int,
    code: str,
    game_id: str,
    took_part: bool,
    managed: object,
    **fields: Any,
) -> dict[str, Any]:
    rooms = (museum.scene[slug] for slug in dict.fromkeys(solved_rooms))
    helpers = (each for each in credits if each.symbols or each.ruled_out or each.arrests)
    seated = {seat.number: seat for seat in seats}
    written = museum.case[fields["case"].slug]
    epilogue = "" if is_variant else written.epilogue
    verdict = Verdict(
        ender=seated[ended_by].name if ended_by in seated else "",
        failed=_failed(museum, fields["wrongly_arrested"], fields["statements"], fields["case"]),
        slips=tuple(slip for slip in slips if slip.seat == you),
        credits=tuple((seated[each.seat], each) for each in helpers if each.seat in seated),
        rooms=tuple(room.slug for room in rooms if room.fact or room.credit),
        replay_of=(game_id, code) if took_part and not managed else None,
        epilogue=epilogue,
        is_unmasking=bool(epilogue and written.secret_culprit),
        **fields,
    )
    return {"case": (verdict,)}


def _failed(
    museum: Museum, innocent: str, statements: tuple[Statement, ...], case: CaseFile
) -> tuple[int, ...]:
    if not innocent or case.culprits > 1:
        return ()
    traits = museum.suspect[innocent].traits
    return tuple(number_of(each.id) for each in statements if not holds(each, traits))


REGIONS = [
    ListRegion(
        "verdict",
        "games/verdict.jinja#verdict",
        "game.ending game.ended_by game.phase game.case game.culprits game.caught"
        " game.wrongly_arrested game.statements game.lie game.lies game.slips game.credits"
        " game.solved_rooms game.is_variant seats you code game_id took_part managed",
        _verdict,
        only_with="game.ending",
    ),
    Region(
        "next-case-button",
        "games/verdict.jinja#next_case",
        "is_running is_host managed playlist code",
    ),
    unranked_region(UNRANKED),
]
