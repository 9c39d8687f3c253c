"""Each seat's own help: choosing it, and what it adds beside the scene."""

from typing import Any

from cases.content import Museum, Shape
from games.engine.aids import OPEN_TO_PUPILS, Nudge
from games.engine.state import Aid
from games.screens.scene import circle_around
from games.wording import AIDS
from tabletop.core.table import Role
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.screen import AidsGiven

YOUNG_DETECTIVES = tuple(aid for aid, choice in AIDS.items() if choice.is_young)
CHOSEN = "aids teachers_aids role managed"

Aids = tuple[str, ...]


def preset(
    museum: Museum, aids: Aids, teachers_aids: Aids, aids_given: AidsGiven, role: Role, managed: Any
) -> dict[str, Any]:
    """A host is shown only the preset that they have given."""
    is_young = {*YOUNG_DETECTIVES}.issubset
    if role is not Role.PLAYER or managed or is_young(teachers_aids):
        return {}
    others = tuple([(seat, name_of(seat), is_young(given)) for seat, given in aids_given])
    return {"row": (is_young(aids), others)}


def switches(
    museum: Museum, aids: Aids, teachers_aids: Aids, role: Role, managed: Any
) -> dict[str, Any]:
    offered = [aid for aid in Aid if aid in aids or OPEN_TO_PUPILS[aid] or not managed]
    states = tuple([(aid.value, aid in aids, aid in teachers_aids) for aid in offered])
    return {"list": (states,)} if role is Role.PLAYER else {}


def _notes(museum: Museum, nudge: Nudge | None, missed: tuple[Shape, ...]) -> dict[str, Any]:
    notes: dict[str, Any] = {"second-try": (None, missed)} if missed else {}
    return notes | {"nudge": (nudge, ())} if nudge else notes


def _ring(museum: Museum, nudge: Nudge | None) -> dict[str, Any]:
    if nudge is None:
        return {}
    room = museum.scene[nudge.room]
    spots = [spot for spot in room.spots if spot.area == room.areas[nudge.area]]
    return {"room": room, "circle": circle_around(spots)}


TEMPLATE_GLOBALS = {"AIDS": AIDS, "YOUNG_DETECTIVES": ",".join(YOUNG_DETECTIVES)}
REGIONS = [
    ListRegion("aid-preset", "games/aids.jinja#preset_row", f"{CHOSEN} aids_given", preset),
    ListRegion("aid-switches", "games/aids.jinja#switches", CHOSEN, switches),
    Region("type-size", "games/aids.jinja#type_size", "aids"),
    ListRegion("aid-notes", "games/aids.jinja#note", "game.nudge game.missed", _notes),
    Region("nudge-ring", "games/aids.jinja#ring", "game.nudge", _ring),
    Region("second-try", "games/aids.jinja#second_try", "game.missed"),
]
