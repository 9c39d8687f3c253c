"""Tries, streaks and leaderboards."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.devices import Visitor
from accounts.models import User
from accounts.selectors import owned_by
from tabletop.core.registry import daily_kinds
from tabletop.models import Daily, DailyTry
from tabletop.results.days import A_DAY

TOP = 10


class Streak(NamedTuple):
    current: int
    best: int


class Entry(NamedTuple):
    place: int
    name: str
    portrait: str
    effort: int
    seconds: float
    is_own: bool


class Leaderboard(NamedTuple):
    lines: list[Entry]  # The top few, and then the visitor's if it is further down.
    size: int


def try_at(daily: Daily, visitor: Visitor) -> DailyTry | None:
    return daily.tries.filter(owned_by(visitor)).first()


def summary_of(attempt: DailyTry) -> str:
    """In the reader's language."""
    kind = daily_kinds().get(attempt.daily.game)
    return kind.summary(**attempt.facts) if kind and attempt.facts else attempt.summary


def exported_tries(user: User) -> list[dict[str, Any]]:
    """For the download of a player's data. One that is still being played has no `game_id`."""
    tries = DailyTry.objects.filter(user=user).select_related("daily").defer("daily__spec")
    fields = ("started_at", "solved", "competes", "effort", "seconds")
    return [
        {"day": each.daily.day, "game": each.daily.game, "game_id": each.record_id}
        | {name: getattr(each, name) for name in fields}
        | {"summary": summary_of(each)}
        for each in tries.order_by("-daily__day", "daily__game")
    ]


def outcomes(game: str, visitor: Visitor) -> dict[date, bool]:
    """Whether each daily that the visitor has finished was solved."""
    tries = DailyTry.objects.filter(owned_by(visitor), daily__game=game, record__isnull=False)
    return dict(tries.values_list("daily__day", "solved"))


def streak_of(outcomes: Mapping[date, bool], today: date) -> Streak:
    """Days in a row that were solved. Today breaks nothing until it has been lost."""
    solved = {day for day, is_solved in outcomes.items() if is_solved}
    best = max((_run_to(day, solved) for day in solved if day + A_DAY not in solved), default=0)
    return Streak(_run_to(today if today in outcomes else today - A_DAY, solved), best)


def leaderboard(daily: Daily, own: DailyTry | None) -> Leaderboard:
    entries = _entries(daily)
    top = entries.values_list("pk", "user__username", "user__portrait", "effort", "seconds")[:TOP]
    lines = [
        Entry(place, name, portrait, effort, seconds, own is not None and pk == own.pk)
        for place, (pk, name, portrait, effort, seconds) in enumerate(top, 1)
    ]
    if len(lines) < TOP:
        return Leaderboard(lines, len(lines))
    if own is None or any(line.is_own for line in lines) or not entries.filter(pk=own.pk).exists():
        return Leaderboard(lines, entries.count())
    is_quicker = Q(seconds__lt=own.seconds) | Q(seconds=own.seconds, user__lt=own.user_id)
    is_ahead = Q(effort__lt=own.effort) | Q(is_quicker, effort=own.effort)
    counts = entries.aggregate(size=Count("pk"), ahead=Count("pk", filter=is_ahead))
    player = (str(own.user), own.user.portrait if own.user else "")
    lines.append(Entry(counts["ahead"] + 1, *player, own.effort, own.seconds, True))
    return Leaderboard(lines, counts["size"])


def _entries(daily: Daily) -> QuerySet[DailyTry]:
    # Consent is read now, so that opting out clears every day's board at once.
    return daily.tries.filter(
        competes__in=[True],  # A bare boolean test would keep SQLite from using the index.
        user__on_leaderboards=True,
        user__is_pupil=False,
        user__is_active=True,
    ).order_by("effort", "seconds", "user_id")


def _run_to(day: date, solved: Collection[date]) -> int:
    return next(ago for ago in range(len(solved) + 1) if day - ago * A_DAY not in solved)
