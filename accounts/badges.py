"""Badges are worked out from results whenever they are shown, so none can be missed or doubled.

Most are read off a casebook's tallies. The rest stop looking as soon as they have found enough.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import DateField, FloatField, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.casebook import Casebook, chapters
from accounts.models import Result

REGULARS_DAYS = 7
OLD_HANDS_GAMES = 50


@dataclass(frozen=True)
class Badge:
    slug: str
    title: StrOrPromise
    task: StrOrPromise
    count: Callable[[Casebook], int]
    goal: int = 1

    @property
    def picture(self) -> str:
        return f"accounts/badges/{self.slug}.svg"


class Progress(NamedTuple):
    badge: Badge
    done: int

    @property
    def is_earned(self) -> bool:
        return self.done >= self.badge.goal


def any_game(condition: Q) -> Callable[[Casebook], bool]:
    return lambda book: _played_to_the_end(book).filter(condition).exists()


def games(condition: Q, *, up_to: int) -> Callable[[Casebook], int]:
    return lambda book: _played_to_the_end(book).filter(condition)[:up_to].count()


def metric(name: str) -> Cast:
    return Cast(KT(f"metrics__{name}"), FloatField())


def _played_to_the_end(book: Casebook) -> QuerySet[Result]:
    """A game that its player left or gave up earns them nothing."""
    results = book.results.order_by().alias(gave_up=Coalesce(metric("gave_up"), 0.0))
    return results.filter(gave_up=0).exclude(verdict=Result.Verdict.LEFT)


def _days_played(book: Casebook) -> int:
    # Days in UTC: SQLite would call back into Python for each row to apply a time zone.
    days = _played_to_the_end(book).values_list(Cast("finished_at", DateField())).distinct()
    return len(days[:REGULARS_DAYS])


_FOR_ANY_GAME = (
    Badge(
        "regular",
        _("One of the Regulars"),
        _("Play on seven different days."),
        _days_played,
        goal=REGULARS_DAYS,
    ),
    Badge(
        "old-hand",
        _("Old Hand"),
        _("Play fifty games."),
        games(Q(), up_to=OLD_HANDS_GAMES),
        goal=OLD_HANDS_GAMES,
    ),
)


def progress(book: Casebook) -> list[Progress]:
    badges = (*(badge for each in chapters.values() for badge in each.badges), *_FOR_ANY_GAME)
    return [Progress(badge, min(int(badge.count(book)), badge.goal)) for badge in badges]


def earned(book: Casebook) -> list[Progress]:
    return [each for each in progress(book) if each.is_earned]


def earned_by(result: Result, results: QuerySet[Result]) -> list[Badge]:
    """The badges that this game completed."""
    before = progress(Casebook(results.filter(finished_at__lt=result.finished_at)))
    after = Casebook(results.filter(finished_at__lte=result.finished_at))
    wanted = (each.badge for each in before if not each.is_earned)
    return [badge for badge in wanted if badge.count(after) >= badge.goal]
