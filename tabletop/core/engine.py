"""What a game's rules must offer the table: a few pure functions over immutable values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

State = TypeVar("State", bound=Struct)
View = TypeVar("View", bound=Struct)
Verdict = Literal["won", "lost", "drawn", "cut"]  # "cut" is cut short by someone else.


class Refused(Exception):
    """A move against the rules. Each app words its own reasons."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


class Malformed(Exception):
    """A request that is not a move, or not a set of options, at all."""


def require(condition: object, reason: str, **details: object) -> None:
    if not condition:
        raise Refused(reason, **details)


class Player(Struct, frozen=True):
    """A seat as the rules know it. Several people may share one."""

    seat: int
    heads: int = 1
    is_bot: bool = False
    team: int | None = None  # The team that it asked for, in a game with teams.
    aids: tuple[str, ...] = ()  # The help that it has. Only the game knows what the names mean.


class Moment(Struct, frozen=True):
    """When a move was made, in seconds of play, and who was not connected then."""

    at: float
    absent: tuple[int, ...] = ()


class Move(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        """Read a form's or a JSON body's fields."""
        return msgspec.convert(fields, cls, strict=False)


# The table itself makes the moves below, with no seat. Every engine accepts them.
# `Depart` and `End` come with a seat when that player chose to walk away.


class Tick(Move, frozen=True, tag="tick"):
    """The deadline has come."""


class Arrive(Move, frozen=True, tag="arrive"):
    player: Player


class Adjust(Move, frozen=True, tag="adjust"):
    """A player's aids have changed. Only an engine that has aids is told."""

    player: Player


class Depart(Move, frozen=True, tag="depart"):
    seat: int


class AddTime(Move, frozen=True, tag="add_time"):
    seconds: int


class Hint(Move, frozen=True, tag="hint"):
    """Help the players along. A game may let its seats ask for this too."""


class End(Move, frozen=True, tag="end"):
    """Stop now. The state must have an outcome afterwards."""


SYSTEM_MOVES: tuple[type[Move], ...] = (Tick, Arrive, Adjust, Depart, AddTime, Hint, End)
WALKING_AWAY = (Depart, End)


class Outcome(Struct, frozen=True):
    verdicts: dict[int, Verdict]  # For each seat that was there at the end.
    subject: str  # What was played, for records: a case, or an opponent.
    title: str  # From the content, as its author wrote it.
    ranked: bool = True
    accommodated: bool = False


class Voice(Struct, frozen=True):
    channel: str = ""  # Who hears this seat. Blank is everybody.
    words: bool = True  # Whether it may do more than point.


@dataclass(frozen=True)
class Engine(Generic[State, View]):
    version: int
    state_type: type[State]  # Its `deal` field holds all that is fixed when a game starts.
    options_type: type[Struct]
    moves: Sequence[type[Move]]  # Those that seats may make.
    start: Callable[[Any, Any, Sequence[Player], str], State]  # content, options, players, seed
    apply: Callable[[State, int | None, Move, Moment], State]
    # The only way out for secrets: a view for each of these seats, with what they share worked out
    # once. A spectator has no seat; the flag says that play is paused.
    views: Callable[[State, Sequence[int | None], bool], Sequence[View]]
    phase: Callable[[State], str]
    deadline: Callable[[State], float | None]
    outcome: Callable[[State], Outcome | None]
    voice: Callable[[State, int], Voice]  # It may change only as players come and go.
    # From a finished game and what the table had seen before it: what it has seen now.
    seen: Callable[[State, tuple[str, ...]], tuple[str, ...]] = lambda state, before: before
    avoiding: Callable[[Any, tuple[str, ...]], Any] = lambda options, seen: options
    # The kinds of help that one seat can have, and whether a pupil may choose each in a lesson.
    aids: Mapping[str, bool] = field(default_factory=dict)

    def view(self, state: State, seat: int | None, is_paused: bool) -> View:
        return self.views(state, (seat,), is_paused)[0]

    @cached_property
    def deal_type(self) -> Any:
        return get_type_hints(self.state_type)["deal"]
