"""Opening and ending a lesson, and the teacher's controls in between.

A control takes an idempotency `key`: each table carries out an order with that key only once.
"""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Result, User
from classroom.groups.levels import Levels
from classroom.lessons import selectors
from classroom.lessons.models import Lesson, LessonTable
from classroom.lessons.room import room_of
from classroom.lessons.services import seating, tables
from classroom.models import SchoolClass
from classroom.services import Declined
from tabletop import supervision
from tabletop.supervision import (
    AddTime,
    End,
    GameRecord,
    Hint,
    ManagedTable,
    Move,
    PauseGame,
    Progress,
    Refused,
    Resume,
    Table,
    Text,
    explain,
    moves,
    tidy,
)

REHEARSAL_TABLES = 4
ADDED_SECONDS = 60


class ClassIsBusy(Exception):
    """The class has a lesson open, which opening another would end."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson


def check_class_is_free(school_class: SchoolClass | None, ending: str) -> None:
    """`ending` is the number of a lesson that the teacher has agreed to end, as it was posted."""
    lesson = school_class.lessons.filter(ended_at=None).first() if school_class else None
    if lesson and str(lesson.pk) != ending:
        raise ClassIsBusy(lesson)


def open_lesson(
    teacher: User,
    school_class: SchoolClass | None,
    *,
    title: str,
    activities: Sequence[str],
    title_translations: Mapping[str, str] | None = None,
    require_reasons: bool = False,
    levels: str = Levels.OWN,
    table_size: int = 4,
    grouping: str = Lesson.Grouping.RANDOM,
    is_rehearsal: bool = False,
    save_related: Callable[[Lesson], object] | None = None,
) -> Lesson:
    """A class is in one lesson at a time, so this ends its last. A rehearsal touches no class.

    `save_related` runs in the transaction that saves the lesson. A caller cannot use one of its
    own, since live tables cannot be opened inside it.
    """
    lesson = Lesson(
        teacher=teacher,
        school_class=None if is_rehearsal else school_class,
        title=title,
        title_translations=dict(title_translations or {}),
        activities=list(activities),
        require_reasons=require_reasons,
        levels=levels,
        table_size=table_size,
        grouping=grouping,
        is_rehearsal=is_rehearsal,
        formed_at=timezone.now() if is_rehearsal else None,
    )
    playlist = tables.playlist_of(lesson)
    # Whoever comes by the code may be a new child at the last one's device, so the door asks.
    entrance = ManagedTable(lesson.title_text, f"{lesson.door}?arriving")
    lesson.code = supervision.open_table(playlist, entrance)
    with transaction.atomic():
        lesson.save()
        if save_related:
            save_related(lesson)
    if lesson.school_class:
        # After saving, so that of two opened at once, the later sees both.
        end_lessons(lesson.school_class.lessons.filter(ended_at=None).order_by("-pk")[1:])
    seating.add_participants(lesson)
    if is_rehearsal:
        tables.sync(lesson, range(1, REHEARSAL_TABLES + 1))
    return lesson


def end_lessons(lessons: Iterable[Lesson]) -> None:
    """Stop their games, store the results, and leave nobody's name in the live store.

    A lesson is marked as ended only once its games have stopped, so that after a fault it is still
    there to be ended.
    """
    for lesson in lessons:
        if lesson.ended_at is None:
            _send(lesson.tables.all(), moves.Stop())
            lesson.ended_at, lesson.is_paused = timezone.now(), False
            lesson.save(update_fields=["ended_at", "is_paused"])
        _send(lesson.tables.all(), moves.Close())


def delete_lesson(lesson: Lesson) -> None:
    end_lessons([lesson])
    games = GameRecord.objects.filter(series=lesson.series)
    with transaction.atomic():
        Result.objects.filter(game_id__in=games.values("id")).delete()
        games.delete()
        lesson.delete()


def set_locked(lesson: Lesson, *, is_locked: bool) -> None:
    lesson.is_locked = is_locked
    lesson.save(update_fields=["is_locked"])


def call_away(lesson: Lesson, address: str) -> None:
    """Stop the games, and send every pupil to this page until `call_back` or `start`."""
    lesson.pupils_page, lesson.is_paused = address, False
    lesson.save(update_fields=["pupils_page", "is_paused"])
    _send(rows := list(lesson.tables.all()), moves.Stop())
    tables.sync(lesson, [row.number for row in rows])


def call_back(lesson: Lesson) -> None:
    if lesson.pupils_page:
        lesson.pupils_page = ""
        lesson.save(update_fields=["pupils_page"])
        tables.sync(lesson, selectors.present(lesson).values_list("table_number", flat=True))


def start(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    """Start, or go on to the next game now. Tables that are formed only now get time to gather."""
    call_back(lesson)
    tables.reopen_lost(lesson)
    if table:
        return _order(lesson, table, moves.StartNext(), key)
    if lesson.is_paused:
        raise Declined(_("Resume the lesson first."))
    is_formed = lesson.formed_at is not None
    if not is_formed:
        seating.form_tables(lesson, size=lesson.table_size, how=lesson.grouping)
    lesson.started_at = lesson.started_at or timezone.now()
    lesson.save(update_fields=["started_at"])
    wait = 0 if is_formed else supervision.BRIEFING_SECONDS
    return _order(lesson, None, moves.StartIfIdle(wait), key)


def pause(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    if table is None:
        _open_tables_paused(lesson, is_paused=True)
    # Empty tables too, since a pupil may be moved to one.
    _send([table] if table else lesson.tables.all(), PauseGame(), key)


def resume(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    if table:
        _send([table], Resume(), key)
        if not lesson.is_paused or room_of(lesson, time.time()).paused:
            return  # Otherwise this was the last of them, and the lesson is no longer paused.
    _open_tables_paused(lesson, is_paused=False)
    _send(lesson.tables.all(), Resume(), key)


def _open_tables_paused(lesson: Lesson, *, is_paused: bool) -> None:
    lesson.is_paused = is_paused
    lesson.save(update_fields=["is_paused"])


def add_time(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    timed = _tables_where(lesson, table, lambda p: p.ends_at is not None, _("No clock is running."))
    _order_at(timed, AddTime(ADDED_SECONDS), key)


def hint(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    too_soon = _("There is nothing to hint at just now.")
    _order_at(_tables_where(lesson, table, lambda p: p.can_hint, too_soon), Hint(), key)
    if table:
        lower_hands(lesson, table)


def end_game(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    _order(lesson, table, End(), key)


def lower_hands(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    _order(lesson, table, moves.LowerHands(), key)


def send_message(lesson: Lesson, table: LessonTable | None, text: Text, key: str = "") -> None:
    if isinstance(text, str) and not (text := tidy(text)):
        raise Declined(_("Type a message first."))
    _order(lesson, table, moves.Announce(text), key)


def _chosen(lesson: Lesson, table: LessonTable | None) -> list[LessonTable]:
    if not (chosen := [table] if table else list(selectors.tables_in_use(lesson))):
        raise Declined(_("Nobody is at a table yet."))
    return chosen


def _tables_where(
    lesson: Lesson, table: LessonTable | None, is_of_use: Callable[[Progress], bool], otherwise: str
) -> list[LessonTable]:
    """An engine may accept a move that changes nothing, which must not pass for done."""

    def may_be_of_use(live: Table | None) -> bool:
        progress = supervision.progress_of(live, time.time()) if live and live.running else None
        return progress is None or is_of_use(progress)

    chosen = _chosen(lesson, table)
    lives = supervision.read_tables([row.code for row in chosen])
    if not (
        useful := [row for row, live in zip(chosen, lives, strict=True) if may_be_of_use(live)]
    ):
        raise Declined(otherwise)
    return useful


def _order(lesson: Lesson, table: LessonTable | None, move: Move, key: str) -> None:
    _order_at(_chosen(lesson, table), move, key)


def _order_at(chosen: Sequence[LessonTable], move: Move, key: str) -> None:
    """An order for all skips the tables that refuse it. It fails only if all do."""
    if len(refusals := _send(chosen, move, key)) == len(chosen):
        raise Declined(explain(refusals[0]).detail)


def _send(chosen: Iterable[LessonTable], move: Move, key: str = "") -> list[Refused]:
    return supervision.send([table.code for table in chosen], move, key)
