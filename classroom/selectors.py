"""Who has done their homework."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import Result, User
from classroom.models import Homework, Pupil, SchoolClass
from classroom.models.classes import by_account
from classroom.reports.plays import as_text
from tabletop import supervision
from tabletop.supervision import GameRecord, Membership, StoreUnavailable, peek


class Try(NamedTuple):
    series: str
    pupil: int
    verdict: str
    finished_at: datetime


class HandedIn(NamedTuple):
    at: datetime  # When they first played it to the end.
    is_late: bool
    is_won: bool  # At any try.


class Status(TextChoices):
    ON_TIME = "on-time", _("On time")
    LATE = "late", _("Late")
    GAVE_UP = "gave-up", _("Gave up")
    UNFINISHED = "unfinished", _("Not finished")
    NOT_STARTED = "not-started", _("Not started")


def shares_pupils(school_class: SchoolClass) -> bool:
    """Whether any of its pupils is in another class too."""
    places = Pupil.objects.filter(user__in=school_class.pupils.values("user"))
    return places.exclude(school_class=school_class).exists()


def homework_activities(teacher: User) -> list[supervision.Activity]:
    return [activity for activity in supervision.activities_for(teacher) if activity.alone]


def set_for(homework: Sequence[Homework], pupil_ids: Collection[int]) -> dict[Homework, set[int]]:
    """Which of these pupils of its class each piece of homework is for."""
    found = {each.pk: set(pupil_ids if each.is_for_everyone else ()) for each in homework}
    for_some = [each.pk for each in homework if not each.is_for_everyone]
    chosen = Homework.pupils.through.objects.filter(homework__in=for_some)
    for homework_id, pupil in chosen.values_list("homework", "pupil"):
        if pupil in pupil_ids:
            found[homework_id].add(pupil)
    return {each: found[each.pk] for each in homework}


def pupils_of(homework: Homework) -> list[Pupil]:
    """Those whom it is set for, by name."""
    pupils = homework.school_class.sorted_pupils()
    chosen = set_for([homework], {pupil.pk for pupil in pupils})[homework]
    return [pupil for pupil in pupils if pupil.pk in chosen]


def handed_in(
    homework: Sequence[Homework], pupils: Sequence[Pupil]
) -> dict[Homework, dict[int, HandedIn]]:
    """For each piece of homework, by pupil."""
    return _handed_in(homework, _tries(homework, pupils))


def homework_of(user: User | None, series: str) -> Homework | None:
    """The homework that a game was played for, while it is still set for this pupil."""
    if user is None or not series.startswith(f"{Homework.SERIES}:"):
        return None
    return Homework.objects.set_for(user).filter(series=series).first()


def own_homework(user: User) -> dict[Homework, HandedIn | None]:
    """All that a pupil's classes have set them, by due date."""
    homework = list(Homework.objects.set_for(user).select_related("school_class"))
    results = user.results.order_by("finished_at")
    games = GameRecord.objects.filter(
        series__in=[each.series for each in homework], id__in=results.values("game_id")
    )
    series_of = dict(games.values_list("id", "series"))
    rows = results.filter(game_id__in=games.values("id"))
    tries = (
        Try(series_of[game], user.pk, verdict, at)
        for game, verdict, at in rows.values_list("game_id", "verdict", "finished_at")
        if game in series_of  # It is not, if it was archived a moment ago.
    )
    return {each: done.get(user.pk) for each, done in _handed_in(homework, tries).items()}


def statuses(homework: Sequence[Homework], pupils: Sequence[Pupil]) -> dict[str, dict[int, Status]]:
    """For each homework's series, by pupil. Whoever has no finished game of it is left out."""
    tries = list(_tries(homework, pupils))
    found: dict[str, dict[int, Status]] = {each.series: {} for each in homework}
    for attempt in tries:
        found[attempt.series][attempt.pupil] = Status.GAVE_UP
    for each, done in _handed_in(homework, tries).items():
        for pupil, work in done.items():
            found[each.series][pupil] = Status.LATE if work.is_late else Status.ON_TIME
    return found


def still_playing(homework: Homework, pupils: Sequence[Pupil]) -> set[int]:
    """Which of these pupils are part of the way through their first game of it."""
    pupil_of = by_account(pupils)
    seats = Membership.objects.filter(
        ~Exists(GameRecord.objects.filter(code=OuterRef("table"))),
        user__in=pupil_of,
        table__updated_at__gte=homework.created_at,
    )
    try:
        tables = [(seat.user_id, peek(seat.table)) for seat in seats.select_related("table")]
    except StoreUnavailable:
        return set(pupil_of.values())  # None has finished, and nothing more can be known.
    return {
        pupil_of[user]
        for user, table in tables
        if user and table and table.game and table.playlist.series == homework.series
    }


def _handed_in(
    homework: Sequence[Homework], tries: Iterable[Try]
) -> dict[Homework, dict[int, HandedIn]]:
    by_series: dict[str, dict[int, HandedIn]] = {each.series: {} for each in homework}
    due = {each.series: each.due_at for each in homework}
    for series, pupil, verdict, at in tries:
        if verdict != Result.Verdict.LEFT:
            done, is_won = by_series[series], verdict == Result.Verdict.WON
            first = done.setdefault(pupil, HandedIn(at, at > due[series], is_won))
            if is_won and not first.is_won:
                done[pupil] = first._replace(is_won=True)
    return {each: by_series[each.series] for each in homework}


def _tries(homework: Sequence[Homework], pupils: Sequence[Pupil]) -> Iterator[Try]:
    """In the order that they finished."""
    games = GameRecord.objects.filter(series__in=[each.series for each in homework])
    pupil_of = by_account(pupils)
    if len(pupil_of) == 1:
        games = games.filter(id__in=Result.objects.filter(user__in=pupil_of).values("game_id"))
    series_of = dict(games.values_list(as_text("id"), "series"))
    results = Result.objects.filter(game_id__in=games.values("id")).order_by("finished_at")
    chosen = {h.series: ids for h, ids in set_for(homework, set(pupil_of.values())).items()}
    columns = ("user", as_text("game_id"), "verdict", "finished_at")
    for user, game, verdict, at in results.values_list(*columns):
        series = series_of.get(game)  # None if it was archived a moment ago.
        # A class is picked out here, since SQLite would try each pupil against each game.
        if series and pupil_of.get(user) in chosen[series]:
            yield Try(series, pupil_of[user], verdict, at)
