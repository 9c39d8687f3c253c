"""Opening and ending a lesson, and the teacher's controls in between.

A control takes an idempotency `key`: each table carries out an order with that key only once.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Result, User
from classroom.lessons import selectors
from classroom.lessons.models import Lesson, LessonTable
from classroom.lessons.room import room_of
from classroom.lessons.services import seating, tables
from classroom.models import SchoolClass
from classroom.services import Declined
from tabletop import services, supervision
from tabletop.core.engine import AddTime, End, Hint, Move, Refused
from tabletop.core.moves import PauseGame, Resume
from tabletop.core.names import tidy
from tabletop.core.rules import managed
from tabletop.core.table import ManagedTable, Table
from tabletop.live import loop, upkeep
from tabletop.live.dispatch import SYSTEM, dispatch
from tabletop.live.refusals import explain
from tabletop.live.tables import Edit, change, read
from tabletop.models import GameRecord
from tabletop.supervision import Progress

REHEARSAL_TABLES = 4
ADDED_SECONDS = 60
Order = Callable[[str], Awaitable[object]]  # Given a table's code.


def open_lesson(
    teacher: User,
    school_class: SchoolClass | None,
    *,
    title: str,
    activities: Sequence[str],
    table_size: int = 4,
    grouping: str = Lesson.Grouping.RANDOM,
    is_rehearsal: bool = False,
) -> Lesson:
    """A class is in one lesson at a time, so this ends its last. A rehearsal touches no class."""
    lesson = Lesson(
        teacher=teacher,
        school_class=None if is_rehearsal else school_class,
        title=title,
        activities=list(activities),
        table_size=table_size,
        grouping=grouping,
        is_rehearsal=is_rehearsal,
        formed_at=timezone.now() if is_rehearsal else None,
    )
    playlist = tables.playlist_of(lesson, tables.specs_for(lesson))
    # Whoever comes by the code may be a new child at the last one's device, so the door asks.
    lesson.code = services.open_table(playlist, ManagedTable(title, f"{lesson.door}?arriving"))
    lesson.save()
    if lesson.school_class:
        # After saving, so that of two opened at once, the later sees both.
        end_lessons(lesson.school_class.lessons.filter(ended_at=None).order_by("-pk")[1:])
    seating.call_register(lesson)
    if is_rehearsal:
        tables.sync(lesson, range(1, REHEARSAL_TABLES + 1))
    return lesson


def end_lessons(lessons: Iterable[Lesson]) -> None:
    """Stop their games, store the results, and leave nobody's name in the live store.

    A lesson is marked as ended only once its games have stopped, so that after a fault it is still
    there to be ended.
    """

    async def close(code: str) -> None:
        await change(code, lambda table, _, now: managed.close(table, now))
        await upkeep.settle(code)

    for lesson in lessons:
        if lesson.ended_at is None:
            _send(lesson.tables.all(), _editing(lambda table, _, now: managed.stop(table, now)))
            lesson.ended_at, lesson.is_paused = timezone.now(), False
            lesson.save(update_fields=["ended_at", "is_paused"])
        _send(lesson.tables.all(), close)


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


def start(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    """Start, or go on to the next game now. Tables that are formed only now get time to gather."""
    tables.reopen_lost(lesson)
    if table:
        return _order(
            lesson, table, _editing(lambda live, _, now: managed.start_next_game(live, now), key)
        )
    if lesson.is_paused:
        raise Declined(_("Resume the lesson first."))
    is_formed = lesson.formed_at is not None
    if not is_formed:
        seating.form_tables(lesson, size=lesson.table_size, how=lesson.grouping)
    lesson.started_at = lesson.started_at or timezone.now()
    lesson.save(update_fields=["started_at"])
    wait = 0 if is_formed else managed.BRIEFING_SECONDS

    def go(live: Table, content: object, now: float) -> Table:
        if live.running or not live.has_unplayed:
            return live
        return managed.start_next_game(live, now, wait=wait)

    return _order(lesson, None, _editing(go, key))


def pause(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    if table is None:
        _open_tables_paused(lesson, is_paused=True)
    # Empty tables too, since a pupil may be moved to one.
    _send([table] if table else lesson.tables.all(), _moving(PauseGame(), key))


def resume(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    if table:
        _send([table], _moving(Resume(), key))
        if not lesson.is_paused or room_of(lesson, time.time()).paused:
            return  # Otherwise this was the last of them, and the lesson is no longer paused.
    _open_tables_paused(lesson, is_paused=False)
    _send(lesson.tables.all(), _moving(Resume(), key))


def _open_tables_paused(lesson: Lesson, *, is_paused: bool) -> None:
    lesson.is_paused = is_paused
    lesson.save(update_fields=["is_paused"])


def add_time(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    order = _moving(AddTime(ADDED_SECONDS), key)
    _order(
        lesson, table, _only_if(lambda p: p.ends_at is not None, order, _("No clock is running."))
    )


def hint(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    too_soon = _("There is nothing to hint at just now.")
    _order(lesson, table, _only_if(lambda p: p.can_hint, _moving(Hint(), key), too_soon))
    if table:
        lower_hands(lesson, table)


def end_game(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    _order(lesson, table, _moving(End(), key))


def lower_hands(lesson: Lesson, table: LessonTable | None = None, key: str = "") -> None:
    _order(lesson, table, _editing(lambda live, content, now: managed.lower_hands(live), key))


def send_message(lesson: Lesson, table: LessonTable | None, text: str, key: str = "") -> None:
    if not (text := tidy(text)):
        raise Declined(_("Type a message first."))
    _order(lesson, table, _editing(lambda live, _, now: managed.announce(live, text, now), key))


def _moving(move: Move, key: str) -> Order:
    return lambda code: dispatch(code, SYSTEM, move, idempotency_key=key)


def _only_if(is_of_use: Callable[[Progress], bool], order: Order, otherwise: str) -> Order:
    """An engine may accept a move that changes nothing, which must not pass for done."""

    async def checked(code: str) -> None:
        table = await read(code)
        progress = supervision.progress_of(table, time.time()) if table.running else None
        if progress and not is_of_use(progress):
            raise Declined(otherwise)
        await order(code)

    return checked


def _editing(edit: Edit, key: str = "") -> Order:
    async def order(code: str) -> None:
        await change(code, edit, idempotency_key=key)
        await read(code)  # Settles whatever that has made due.

    return order


def _order(lesson: Lesson, table: LessonTable | None, order: Order) -> None:
    """Tables that cannot follow an order for all are passed over, unless none can."""
    if not (chosen := [table] if table else list(selectors.tables_in_use(lesson))):
        raise Declined(_("Nobody is at a table yet."))
    if len(refusals := _send(chosen, order)) == len(chosen):
        first = refusals[0]
        raise Declined(explain(first).detail) if isinstance(first, Refused) else first


def _send(chosen: Iterable[LessonTable], order: Order) -> list[Refused | Declined]:
    codes = [table.code for table in chosen]

    async def attempt(code: str) -> Refused | Declined | None:
        try:
            await order(code)
        except (Refused, Declined) as refusal:
            return refusal
        return None

    async def to_all() -> list[Refused | Declined | None]:
        return await asyncio.gather(*map(attempt, codes))

    return [refusal for refusal in loop.run(to_all()) if refusal]
