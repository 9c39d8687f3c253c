"""The museum on a big screen. It reads only what a spectator may know."""

from copy import copy
from typing import Any

from cases.content import Museum
from games.engine.state import Card, Operator, Phase, Proposal, Reveal, Scene
from games.screens import codex, evidence, lobby, scene, statements, verdict
from games.screens.codex import operator_name
from tabletop.core.table import Pointer
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.screen import PublicSeat

Slugs = tuple[str, ...]

_WHOLE = {
    region.name: region
    for part in (codex, evidence, lobby, scene, statements, verdict)
    for region in part.REGIONS
}
_IN_A_ROOM = (Phase.SEARCHING, Phase.CHECKING, Phase.CHOOSING_CLUE)


def enlarged(name: str, template: str) -> Region:
    """A region of the whole screen, drawn by a macro of the stage's."""
    region: Region = copy(_WHOLE[name])
    region.name, region.template = f"stage-{name}", template
    return region


def _darkness(
    museum: Museum, is_blind: bool, phase: Phase, reveal: Reveal | None, code: str, **fields: Any
) -> dict[str, Any]:
    """A blind operator can see the stage, so it shows the room only once the codex is checked."""
    if not is_blind or phase not in _IN_A_ROOM:
        return {}
    if reveal and reveal.scene.number == fields["scene_number"]:
        return {"checked": _WHOLE["rings"].present(museum, reveal.scene, reveal, code)}
    return {"name": operator_name(fields["operator"])}


def _pointers(museum: Museum, scene: Scene | None, pointers: tuple[Pointer, ...]) -> dict[str, Any]:
    if scene is None:
        return {}
    in_order = sorted(pointers, key=lambda pointer: pointer.seat)
    return {str(each.seat): (scene.room, each, name_of(each.seat)) for each in in_order}


def _task(
    museum: Museum, phase: Phase, culprits: int, caught: Slugs, suspects_left: int
) -> dict[str, Any]:
    at_large = culprits - len(caught)
    return {"at_large": at_large, "is_narrowed": suspects_left == at_large}


def _operator(museum: Museum, operator: Operator, seats: tuple[PublicSeat, ...]) -> dict[str, Any]:
    seat = next((each for each in seats if each.number == operator.seat), None)
    return {"seat": seat, "name": operator_name(operator)}


def standing(line_up: tuple[Card, ...], all_ruled_out: Slugs, last_line_up: Slugs) -> set[str]:
    """Those still in question. The last chance may bring back some who were ruled out."""
    return {*last_line_up} or {card.slug for card in line_up}.difference(all_ruled_out)


def _line_up(
    museum: Museum, line_up: tuple[Card, ...], caught: Slugs, **fields: Slugs
) -> dict[str, Any]:
    shown = standing(line_up, **fields).union(caught)
    return {slug: (slug, slug in shown, slug in caught) for slug, _ in line_up}


def _count(museum: Museum, caught: Slugs, named_culprits: Slugs, **fields: Any) -> dict[str, Any]:
    return {"count": len(standing(**fields).difference(caught))}


def _proposal(museum: Museum, proposal: Proposal | None) -> dict[str, Any]:
    return {"proposer": name_of(proposal.seat)} if proposal else {}


STANDING = "game.line_up game.all_ruled_out game.last_line_up game.caught"
REGIONS = [
    enlarged("briefing", "games/stage/briefing.jinja#briefing"),
    Region(
        "stage-darkness",
        "games/stage/scene.jinja#darkness",
        "game.is_blind game.phase game.reveal game.scene_number game.operator code",
        _darkness,
    ),
    ListRegion(
        "stage-pointers", "games/stage/scene.jinja#pointer", "game.scene pointers", _pointers
    ),
    Region("stage-check", "games/stage/scene.jinja#check", "game.phase game.reveal"),
    enlarged("fact", "games/stage/scene.jinja#fact"),
    Region("stage-silence", "games/stage/scene.jinja#silence", "game.is_silent"),
    Region(
        "stage-task",
        "games/stage/scene.jinja#task",
        "game.phase game.case.culprits game.caught game.suspects_left",
        _task,
    ),
    Region("stage-operator", "games/stage/codex.jinja#operator", "game.operator seats", _operator),
    enlarged("calls", "games/stage/codex.jinja#calls"),
    enlarged("board", "games/stage/evidence.jinja#board"),
    enlarged("latest-clue", "games/stage/evidence.jinja#latest"),
    enlarged("statements", "games/stage/evidence.jinja#statement"),
    Region(
        "stage-count",
        "games/stage/suspects.jinja#count",
        f"{STANDING} game.case.named_culprits",
        _count,
    ),
    ListRegion("stage-line-up", "games/stage/suspects.jinja#suspect", STANDING, _line_up),
    Region("stage-proposal", "games/stage/suspects.jinja#proposal", "game.proposal", _proposal),
    enlarged("verdict", "games/stage/suspects.jinja#verdict"),
]
