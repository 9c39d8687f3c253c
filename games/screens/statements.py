"""What the witnesses say, and the hint that builds on it."""

from functools import lru_cache
from typing import Any

from cases.content import CaseFile, Museum
from cases.witnesses.statements import Statement
from games.coaching.reasons import explain_step
from games.engine.state import Card, Held, NextStep
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region

STEPS_SHOWN = 2  # In a first scene. The player is asked to find the rest.


def number_of(statement_id: str) -> int:
    return int(statement_id[1:])


@lru_cache(maxsize=8)  # Both regions ask, one after the other.
def _cards(
    museum: Museum, statements: tuple[Statement, ...], held: tuple[Held, ...]
) -> dict[str, Any]:
    readable = {each.id: each for each in statements}
    holders = {each.id: name_of(each.seat) for each in held}
    witnesses = {each.id: each.witness for each in statements} | {h.id: h.witness for h in held}
    return {
        key: (key, witnesses[key], readable.get(key), holders.get(key, ""))
        for key in sorted(witnesses, key=number_of)
    }


def _latest(museum: Museum, **fields: Any) -> dict[str, Any]:
    return dict(list(_cards(museum, **fields).items())[-1:])


def teaching_at(lines: tuple[str, ...], done: int, steps: int) -> tuple[str, ...]:
    """The lines are spread over the steps, and the last is kept for the arrest."""
    if done >= steps:
        return lines[-1:]
    earlier = lines[:-1] or lines
    each = -(-len(earlier) // steps)
    return earlier[done * each :][:each]


def _step(
    museum: Museum,
    step: NextStep,
    statements: tuple[Statement, ...],
    lies: int,
    case: CaseFile,
    line_up: tuple[Card, ...],
    suspects_left: int,
    guided: bool,
) -> dict[str, Any]:
    explanation = explain_step(museum, step, statements, lies, case.culprits)
    if not guided or step.action == "restore":
        return {"explanation": explanation}
    chapter, done = museum.chapter_of.get(case.slug), len(line_up) - suspects_left
    lines = chapter.teaching if chapter else ()
    return {
        "explanation": explanation,
        "teaching": teaching_at(lines, done, len(line_up) - case.culprits),
        "is_your_turn": step.action == "rule_out" and done >= STEPS_SHOWN,
    }


_HEARD = "game.statements game.held"
REGIONS = [
    ListRegion("statements", "games/statements.jinja#card", _HEARD, _cards),
    ListRegion("latest-statement", "games/statements.jinja#latest", _HEARD, _latest),
    Region("to-come", "games/statements.jinja#to_come", "game.statements_to_come"),
    Region(
        "step",
        "games/reasons.jinja#step",
        "game.step game.statements game.lies game.case game.line_up game.suspects_left"
        " playlist.options.guided",
        _step,
        only_with="game.step",
    ),
    Region(
        "witness-phase",
        "games/reasons.jinja#phase",
        "game.phase game.is_playing game.unranked game.has_company playlist.ranked"
        " playlist.options.guided",
    ),
]
