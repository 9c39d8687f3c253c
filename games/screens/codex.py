"""The codex: its dials, what is called out for each, and its lever."""

from functools import lru_cache, partial
from typing import Any

from cases import labels
from cases.content import SHAPES, Museum, Shape
from games.engine.state import CallOut, Operator, Phase
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region


def operator_name(operator: Operator) -> str:
    return name_of(operator.seat, operator.head)


def _dial(shape: Shape, museum: Museum, **faces: int) -> dict[str, Any]:
    return {"label": labels.SHAPES[shape], "symbol": museum.symbol.get((shape, faces[shape]))}


def _calls(museum: Museum, call_outs: tuple[CallOut, ...], is_operator: bool) -> dict[str, Any]:
    callers = _callers(call_outs)
    return {shape: (shape, calls, is_operator) for shape, calls in callers.items()}


@lru_cache(maxsize=1)  # The operator's screen and the others' are rendered one after another.
def _callers(call_outs: tuple[CallOut, ...]) -> dict[Shape, tuple[Any, ...]]:
    callers: dict[Shape, dict[int, tuple[str, ...]]] = {shape: {} for shape in SHAPES}
    for seat, shape, variant in call_outs:
        calls = callers[shape]
        calls[variant] = (*calls.get(variant, ()), name_of(seat))
    return {shape: tuple(calls.items()) for shape, calls in callers.items()}


def _lever(
    museum: Museum,
    operator: Operator,
    heads: int,
    absent: tuple[int, ...],
    phase: Phase,
    is_operator: bool,
    is_playing: bool,
    is_silent: bool,
    dials_needed: int,
) -> dict[str, Any]:
    # The operator's own device names them only if others share it.
    name = operator_name(operator) if heads > 1 or not is_operator else ""
    is_absent = operator.seat in absent
    return {"state": (name, is_absent, phase, is_operator, is_playing, is_silent, dials_needed)}


_HANDS_ON = "game.is_operator game.is_playing"
REGIONS = [
    *(
        Region(
            f"dial-{shape}", "games/codex.jinja#dial", f"game.codex.{shape}", partial(_dial, shape)
        )
        for shape in SHAPES
    ),
    Region("pickers", "games/codex.jinja#pickers", f"{_HANDS_ON} game.is_silent"),
    ListRegion("calls", "games/codex.jinja#calls", "game.call_outs game.is_operator", _calls),
    ListRegion(
        "lever",
        "games/codex.jinja#lever",
        f"{_HANDS_ON} game.phase game.operator game.dials_needed game.is_silent heads absent",
        _lever,
    ),
    Region(
        "hint-button",
        "games/codex.jinja#hint",
        "game.is_playing game.phase game.unranked game.has_company playlist.ranked",
    ),
]
