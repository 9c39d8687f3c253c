"""The codex: its dials, what is called out for each, and its lever."""

from functools import partial
from typing import Any

from cases import labels
from cases.content import SHAPES, Museum, Shape
from games.engine.state import CallOut, Operator
from tabletop.rendering.regions import Region
from tabletop.rendering.screen import Names, name_of


def shapes(museum: Museum, **_: Any) -> dict[str, Any]:
    return {"shapes": [(s, labels.SHAPES[s], museum.symbols_of(s)) for s in SHAPES]}


def operator_name(names: Names, operator: Operator) -> str:
    people = dict(names).get(operator.seat, ())
    return people[operator.head] if operator.head < len(people) else ""


def _dial(shape: Shape, museum: Museum, **faces: int) -> dict[str, Any]:
    return {"label": labels.SHAPES[shape], "symbol": museum.symbol.get((shape, faces[shape]))}


def _calls(
    museum: Museum, call_outs: tuple[CallOut, ...], names: Names, **_: Any
) -> dict[str, Any]:
    callers: dict[Shape, dict[int, list[str]]] = {shape: {} for shape in SHAPES}
    for seat, shape, variant in call_outs:
        callers[shape].setdefault(variant, []).append(name_of(names, seat))
    return {
        "dials": [
            [(museum.symbol[shape, variant], ", ".join(who)) for variant, who in calls.items()]
            for shape, calls in callers.items()
        ]
    }


def _lever(
    museum: Museum, operator: Operator, names: Names, absent: tuple[int, ...], **_: Any
) -> dict[str, Any]:
    return {
        "operator_name": operator_name(names, operator),
        "is_shared": len(dict(names).get(operator.seat, ())) > 1,
        "is_absent": operator.seat in absent,
    }


_HANDS_ON = "game.is_operator game.is_playing"
REGIONS = [
    *(
        Region(
            f"dial-{shape}", "games/codex.html#dial", f"game.codex.{shape}", partial(_dial, shape)
        )
        for shape in SHAPES
    ),
    Region("pickers", "games/codex.html#pickers", f"{_HANDS_ON} game.is_silent", shapes),
    Region("calls", "games/codex.html#calls", "game.call_outs game.is_operator names", _calls),
    Region(
        "lever",
        "games/codex.html#lever",
        f"{_HANDS_ON} game.phase game.operator game.dials_needed game.is_silent names absent"
        " playlist.ranked game.unranked game.people",
        _lever,
    ),
]
