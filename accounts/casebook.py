"""A player's record, read from their results. Each game has a section of it."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Count, FloatField, Min, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.devices import Visitor
from accounts.models import Result, User

if TYPE_CHECKING:
    from accounts.badges import Badge
    from accounts.portraits import Portrait

WON = Q(verdict=Result.Verdict.WON)
# A game whose figures are the player's own work: no help, and no lucky guess.
SKILFUL = Q(ranked=True, lucky=False)
PLOTTED_GAMES = 200
PLOTTED_POINTS = 20
Metrics = Mapping[str, float]


def metric(name: str) -> Cast:
    return Cast(KT(f"metrics__{name}"), FloatField())


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    lost: int = 0
    drawn: int = 0
    best_seconds: float | None = None  # The quickest ranked win that was no guess.
    won_unaided: int = 0


class Record(NamedTuple):
    """How a player has done at one subject: a case, or an opponent."""

    subject: str
    title: StrOrPromise
    tally: Tally
    group: StrOrPromise = ""
    stars: int | None = None
    par_seconds: float | None = None  # The time that earns the last star.


@dataclass(frozen=True)
class Trend:
    """One of a result's metrics divided by another, or with no `per`, its mean over wins."""

    title: StrOrPromise
    note: StrOrPromise
    metric: str
    per: str = ""
    is_percentage: bool = False
    # Brings the metrics of an older result up to date.
    upgrade: Callable[[Metrics], Metrics] = lambda metrics: metrics

    def over(self, games: Sequence["Played"]) -> float | None:
        if not self.per:
            games = [game for game in games if game.verdict == Result.Verdict.WON]
        upgraded = (self.upgrade(game.metrics) for game in games)
        counted = [metrics for metrics in upgraded if self.metric in metrics]
        whole = sum(metrics.get(self.per, 0) for metrics in counted) if self.per else len(counted)
        part = sum(metrics[self.metric] for metrics in counted)
        return round(part / whole * (100 if self.is_percentage else 1), 1) if whole else None


class Played(NamedTuple):
    finished_at: datetime
    verdict: str
    metrics: Metrics


@dataclass(frozen=True)
class Career:
    """How a game leads its players up the ranks. Each template is given its function's answer."""

    # As `prospects`: what to play next, and what promotion still takes. It is given the visitor's
    # unfinished tables, and its `table` is the one of them to carry on with, if any.
    prospects: Callable[[Visitor, "Casebook", Sequence[Any]], Any]
    next_step_template: str
    requirement_template: str
    # As `news`: what one result changed, given the casebook before and after it.
    news: Callable[[Visitor, Result, "Casebook", "Casebook"], Any]
    news_template: str


@dataclass(frozen=True)
class Section:
    game: str
    title: StrOrPromise
    # The subjects to show this player, played or not, given their tally for each.
    records: Callable[[Mapping[str, Tally], User | None], list[Record]]
    template: str  # Shows `records`.
    trends: Sequence[Trend] = ()
    badges: Sequence["Badge"] = ()
    # What to call a subject in the history, where a result's title does not say.
    name_of: Callable[[str], StrOrPromise] = lambda subject: ""
    # The portraits that this game awards, each with whether this casebook has earned it.
    portraits: Callable[["Casebook"], Iterable[tuple["Portrait", bool]]] = lambda book: ()
    more_pages: Sequence[tuple[StrOrPromise, str]] = ()  # Labels and URL names.
    career: Career | None = None


sections: dict[str, Section] = {}  # By game, as each is registered.


def career() -> Career | None:
    """That of the first game to have one."""
    return next((section.career for section in sections.values() if section.career), None)


def label_of(result: Result) -> str:
    if (section := sections.get(result.game)) is None:
        return result.game
    return " · ".join(
        str(part) for part in (section.title, section.name_of(result.subject)) if part
    )


_TALLY = {
    "played": Count("pk"),
    "won": Count("pk", filter=WON),
    "lost": Count("pk", filter=Q(verdict=Result.Verdict.LOST)),
    "drawn": Count("pk", filter=Q(verdict=Result.Verdict.DRAWN)),
    "best_seconds": Min("seconds", filter=WON & SKILFUL),
    "won_unaided": Count("pk", filter=WON & Q(ranked=True)),
}


class Casebook:
    """One player's results, tallied once for everything that a page shows of them."""

    def __init__(self, results: QuerySet[Result]) -> None:
        self.results = results
        self.badge_counts: dict[str, int] = {}  # Each is looked up once.

    def around(self, result: Result) -> tuple["Casebook", "Casebook"]:
        """The casebook as it stood just before this game, and just after it."""
        at = result.finished_at
        return self._without(Q(finished_at__gte=at)), self._without(Q(finished_at__gt=at))

    def _without(self, games: Q) -> "Casebook":
        # By id, which the tallies' index has. A test of the time would visit every row.
        return Casebook(self.results.exclude(pk__in=self.results.filter(games).values("pk")))

    @cached_property
    def played_to_the_end(self) -> QuerySet[Result]:
        """What badges are counted from. A game that its player left or gave up earns nothing."""
        gave_up = Coalesce(metric("gave_up"), 0.0)
        results = self.results.order_by().alias(gave_up=gave_up)
        return results.filter(gave_up=0).exclude(verdict=Result.Verdict.LEFT)

    @cached_property
    def _tallies(self) -> dict[str, dict[str, Tally]]:
        grouped = self.results.order_by().values("game", "subject").annotate(**_TALLY)
        tallies: dict[str, dict[str, Tally]] = {}
        for game, subject, *counts in grouped.values_list("game", "subject", *Tally._fields):
            tallies.setdefault(game, {})[subject] = Tally(*counts)
        return tallies

    def subjects(self, game: str) -> Mapping[str, Tally]:
        """A tally for each case or opponent that has been played."""
        return self._tallies.get(game, {})

    def tally(self, game: str, subject: str) -> Tally:
        return self.subjects(game).get(subject, Tally())

    def total(self, game: str) -> Tally:
        tallies = self.subjects(game).values()
        times = [tally.best_seconds for tally in tallies if tally.best_seconds is not None]
        return Tally(
            played=sum(tally.played for tally in tallies),
            won=sum(tally.won for tally in tallies),
            lost=sum(tally.lost for tally in tallies),
            drawn=sum(tally.drawn for tally in tallies),
            best_seconds=min(times, default=None),
            won_unaided=sum(tally.won_unaided for tally in tallies),
        )

    def totals(self) -> list[tuple[Section, Tally]]:
        return [(section, self.total(game)) for game, section in sections.items()]

    def records(self, section: Section, user: User | None) -> list[Record]:
        return section.records(self.subjects(section.game), user)

    def plots(self) -> Iterator[tuple[Trend, list[tuple[str, float | None]]]]:
        """Each trend, with a point for each recent game, or for each few once there are many."""
        zone, pattern = timezone.get_current_timezone(), _("j M")
        for section in sections.values():
            batches = self._batches(section.game)
            days = [date_format(each[0].finished_at.astimezone(zone), pattern) for each in batches]
            for trend in section.trends:
                yield trend, list(zip(days, map(trend.over, batches), strict=True))

    def _batches(self, game: str) -> list[list[Played]]:
        """Oldest first, but cut from the newest end, so that the latest is never a short one."""
        recent = self.results.filter(game=game).values_list(*Played._fields)[:PLOTTED_GAMES]
        games = list(map(Played._make, recent))
        size = math.ceil(len(games) / PLOTTED_POINTS) or 1
        return [games[start : start + size] for start in range(0, len(games), size)][::-1]
