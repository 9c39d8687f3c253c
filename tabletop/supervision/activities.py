"""What a game offers to someone who looks after many tables: games to set, and how each goes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from packs.releases import load_release
from tabletop.core.engine import Malformed, Player
from tabletop.core.messages import Text
from tabletop.core.registry import all_kinds, kind_of
from tabletop.core.table import GameSpec, Table


class Activity(NamedTuple):
    """One game that can be set: a case, or a match."""

    game: str
    slug: str
    title: Text
    group: str  # A heading to list it under.
    blurb: str
    minutes: int
    alone: bool = True  # One person can play it as it is.

    @property
    def key(self) -> str:
        return f"{self.game}:{self.slug}"


class Needs(NamedTuple):
    """What one table asks of an activity."""

    extra_time: float = 1  # From 1 to 2.
    rehearsal: bool = False  # Bots play it, with people or without.
    reasons: bool = False  # Players must say why, in a game that takes reasons.
    level: int = 0  # -1 for easier, 1 for harder. It must change no title, and show in no label.


class Gauge(NamedTuple):
    label: str
    value: int
    most: int


class Progress(NamedTuple):
    """How a game is going, with no secret in it."""

    phase: str
    gauges: Sequence[Gauge]
    ends_at: float | None = None  # In seconds of play. None unless a clock is running down.
    can_hint: bool = True
    trouble: str = ""  # Why the table seems to be stuck.
    waiting: tuple[int, ...] = ()  # Seats that have nothing to do just now.


class DealRating(NamedTuple):
    answer: str
    luck: int  # How far the deal is from one of average difficulty, either way.


class AidChoice(NamedTuple):
    name: StrOrPromise
    effect: StrOrPromise
    is_young: bool = True  # Part of the preset for young children.


@dataclass(frozen=True)
class Supervisor:
    activities: Callable[[User | None], Iterable[Activity]]
    # With options that suit children. Given an activity's slug; may raise Malformed.
    plan: Callable[[str, User | None, Needs], GameSpec]
    progress: Callable[[Any, float], Progress]  # A spectator's view, and the seconds played.
    # Given a fresh state. None where the players make their own puzzles.
    rate_deal: Callable[[Any], DealRating] | None = None
    # Given a game's options, what its clock is multiplied by. None if its activities have no clock.
    extra_time: Callable[[Any], float] | None = None
    aids: Mapping[Any, AidChoice] = field(default_factory=dict)  # By the engine's names.
    # Given a result's metrics: whether its player reasoned soundly. None if they do not show.
    is_sound: Callable[[Mapping[str, float]], bool | None] | None = None


def _supervisors() -> dict[str, Supervisor]:
    return {kind.slug: kind.supervisor for kind in all_kinds() if kind.supervisor}


def activities_for(user: User | None) -> list[Activity]:
    """All that this user may set, game by game."""
    return [activity for each in _supervisors().values() for activity in each.activities(user)]


def spec_for(key: str, user: User | None, needs: Needs) -> GameSpec:
    game, _colon, slug = key.partition(":")
    if game not in _supervisors():
        raise Malformed(_("There is no activity “%(key)s”.") % {"key": key})
    return _supervisors()[game].plan(slug, user, needs)


def is_timed(key: str) -> bool:
    return _supervisors()[key.partition(":")[0]].extra_time is not None


def is_sound(game: str, metrics: Mapping[str, float]) -> bool | None:
    supervisor = _supervisors().get(game)
    return supervisor.is_sound(metrics) if supervisor and supervisor.is_sound else None


def extra_time_in(spec: GameSpec) -> float:
    read = _supervisors()[spec.game].extra_time
    return read(spec.options) if read else 1


def progress_of(table: Table, now: float) -> Progress | None:
    if table.game is None:
        return None
    view = kind_of(table.spec.game).engine.view(table.game.state, None, False)
    return _supervisors()[table.spec.game].progress(view, table.elapsed(now))


def rate_deal(spec: GameSpec, players: Sequence[Player]) -> DealRating | None:
    """Of the deal that its seed gives. Raises Refused if these players cannot be dealt it."""
    if (rate := _supervisors()[spec.game].rate_deal) is None:
        return None
    content = load_release(spec.release).content
    return rate(kind_of(spec.game).engine.start(content, spec.options, players, spec.seed))
