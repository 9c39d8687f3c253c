"""What a game offers for looking back: its replay's pictures, its coach and its metrics."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from packs.releases import Edition
from tabletop.engine import Move
from tabletop.models import GameRecord
from tabletop.replay import Step


class Note(NamedTuple):
    """Something the coach says of one step, judged by what was known at the time."""

    step: int
    kind: Literal["skill", "slip", "luck", "fact"]
    text: str


class Review(NamedTuple):
    notes: Sequence[Note]
    advice: str  # The one thing to try next.


@dataclass(frozen=True)
class Coach:
    review: Callable[[Any, Sequence[Step]], Review]  # content, steps
    # Counts and sums for each seat, so that reports can add them up over many games.
    metrics: Callable[[Sequence[Step]], Mapping[int, Mapping[str, float]]]
    # What happened at a step, or None for one that is not worth a stop. Given seats' names.
    caption: Callable[[Any, Sequence[Step], int, Mapping[int, str]], str | None]
    # The board at a step, secrets shown: a template, and its context.
    board_template: str
    board: Callable[[Any, GameRecord, Step], Mapping[str, Any]]
    stylesheets: Sequence[str]
    # A line that shows how it went and spoils nothing, for sharing a daily.
    summary: Callable[[Sequence[Step]], str]
    # A JPEG that the board shows as `{{ replay_url }}pictures/NUMBER/`, or None if there is none.
    picture: Callable[[Edition, Sequence[Step], int], bytes | None] = lambda *_: None
    # Moves that are sure to have a caption, so that a game need not be worded to find its stops.
    always_captioned: Set[type[Move]] = frozenset()


_coaches: dict[str, Coach] = {}


def register(game: str, coach: Coach) -> None:
    _coaches[game] = coach


def coach_of(game: str) -> Coach:
    return _coaches[game]


def has_coach(game: str) -> bool:
    return game in _coaches
