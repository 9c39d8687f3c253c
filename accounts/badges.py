"""Badges are worked out from results whenever they are shown, so none can be missed or doubled.

Most are read off a casebook's tallies. The rest stop looking as soon as they have found enough.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import DateField, Q
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.casebook import Casebook, sections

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

    def done_in(self, book: Casebook) -> int:
        if self.slug not in book.badge_counts:
            book.badge_counts[self.slug] = min(int(self.count(book)), self.goal)
        return book.badge_counts[self.slug]

    def is_in(self, book: Casebook) -> bool:
        return self.done_in(book) == self.goal


class Progress(NamedTuple):
    badge: Badge
    done: int

    @property
    def is_earned(self) -> bool:
        return self.done >= self.badge.goal


def any_game(condition: Q) -> Callable[[Casebook], bool]:
    return lambda book: book.played_to_the_end.filter(condition).exists()


def games(condition: Q, *, up_to: int) -> Callable[[Casebook], int]:
    return lambda book: book.played_to_the_end.filter(condition)[:up_to].count()


def _days_played(book: Casebook) -> int:
    # Days in UTC: SQLite would call back into Python for each row to apply a time zone.
    days = book.played_to_the_end.values_list(Cast("finished_at", DateField())).distinct()
    return len(days[:REGULARS_DAYS])


REGULAR = Badge(
    "regular",
    # Translators: A badge for someone who plays often.
    _("One of the Regulars"),
    _("Play on seven different days."),
    _days_played,
    goal=REGULARS_DAYS,
)
OLD_HAND = Badge(
    "old-hand",
    # Translators: A badge for someone very experienced.
    _("Old Hand"),
    _("Play fifty games."),
    games(Q(), up_to=OLD_HANDS_GAMES),
    goal=OLD_HANDS_GAMES,
)


def progress(book: Casebook) -> list[Progress]:
    badges = (*(badge for each in sections.values() for badge in each.badges), REGULAR, OLD_HAND)
    return [Progress(badge, badge.done_in(book)) for badge in badges]


def earned(book: Casebook) -> list[Progress]:
    return [each for each in progress(book) if each.is_earned]


def newly_earned(before: Casebook, after: Casebook) -> list[Badge]:
    return [
        each.badge for each in progress(before) if not each.is_earned and each.badge.is_in(after)
    ]
