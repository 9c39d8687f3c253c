"""Keeps a lesson's live tables in step with who SQL says is at them.

Never call these inside a transaction: live code has connections of its own, and would wait for it.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import Result
from classroom.lessons import selectors
from classroom.lessons.models import Lesson, LessonTable, Participant, table_name
from tabletop import services, supervision
from tabletop.core.engine import AddTime, Depart, Player, Refused
from tabletop.core.rules import managed, playing, seating
from tabletop.core.table import GameSpec, ManagedTable, Person, Played, Playlist, Role, Table
from tabletop.live import loop, tables
from tabletop.models import GameRecord
from tabletop.supervision import Needs

Company = dict[str, tuple[Person, ...]]


def playlist_of(lesson: Lesson, specs: Sequence[GameSpec]) -> Playlist:
    return Playlist(tuple(specs), lesson.title, series=lesson.series, fixed=True)


def specs_for(lesson: Lesson, extra_time: float = 1) -> list[GameSpec]:
    needs = Needs(extra_time, lesson.is_rehearsal)
    return [supervision.spec_for(key, lesson.teacher, needs) for key in lesson.activities]


def sync(lesson: Lesson, numbers: Iterable[int | None]) -> None:
    """Bring these tables up to date, opening any that is new. Doing so twice is harmless."""
    for number in dict.fromkeys(filter(None, numbers)):
        done = None
        # Another request may seat someone meanwhile, and its write may land before this one.
        while (wanted := _wanted(lesson, number)) != done:
            _update(lesson, number, *wanted)
            done = wanted


def table_of(participant: Participant) -> LessonTable | None:
    """Their table, once it has a seat for their device."""
    lesson, number = participant.lesson, participant.table_number
    if number is None:
        return None
    row = lesson.tables.filter(number=number).first()
    seat = _read(row).seat_of(participant.device) if row else None
    if seat is None or not seat.wants_to_play:
        sync(lesson, [number])
    return row or lesson.tables.filter(number=number).first()


def reopen_lost(lesson: Lesson) -> None:
    """Seat again any table that the live store has lost."""
    rows = list(selectors.tables_in_use(lesson))
    sync(lesson, [row.number for row in rows if not _read(row).players])


def observe(table: LessonTable, device: str) -> None:
    """A device has one seat at a table, so it gives up any that it was playing in."""
    name = _("Teacher")

    def edit(live: Table, content: Any, now: float) -> Table:
        if (seat := live.seat_of(device)) and seat.wants_to_play:
            # `stand_up` would end the game, where a rehearsal's bots should play on.
            if live.running and seat.role is Role.PLAYER:
                live = playing.play(live, None, Depart(seat.number), now)
            live = seating.change_people(live, seat, "", seat.people)
            live = seating.update(live, seat, role=Role.REMOVED)
        return managed.observe(live, device, name, now)

    loop.run(tables.change(_read(table).code, edit))


def _wanted(lesson: Lesson, number: int) -> tuple[Company, float]:
    seated = list(selectors.present(lesson).filter(table_number=number, lesson__ended_at=None))
    company = {
        device: tuple(map(_person, sharers))
        for device, sharers in selectors.by_device(seated).items()
    }
    return company, 1 + max((p.extra_per_cent for p in seated), default=0) / 100


def _person(participant: Participant) -> Person:
    key = "" if participant.pupil_id else participant.result_key
    return Person(participant.name, participant.pupil_id, is_pupil=True, participant=key)


def _update(lesson: Lesson, number: int, company: Company, extra_time: float) -> None:
    row = lesson.tables.filter(number=number).first()
    if row is None and not (company or lesson.is_rehearsal):
        return
    row = row or _open(lesson, number)
    table, specs = _read(row), []
    dealt_for = [extra_time, sum(map(len, company.values()))]
    if dealt_for != row.dealt_for and (company or lesson.is_rehearsal):
        specs = _deal(row, table, company, extra_time)
        row.save(update_fields=["answers"])

    def edit(table: Table, content: Any, now: float) -> Table:
        table = managed.seat_company(table, company, now)
        if specs:
            table = managed.revise(table, specs)
        return _lengthen(table, extra_time, now)

    loop.run(tables.change(row.code, edit))
    if specs:  # Only now, so that after a fault they are dealt again.
        row.dealt_for = dealt_for
        row.save(update_fields=["dealt_for"])


def _open(lesson: Lesson, number: int) -> LessonTable:
    rules = ManagedTable(table_name(number), lesson.door)
    code = services.open_table(playlist_of(lesson, specs_for(lesson)), rules)
    row, _is_new = lesson.tables.get_or_create(number=number, defaults={"code": code})
    _fall_in(row)
    return row


def _fall_in(row: LessonTable) -> None:
    # Read after the row is stored, so that a start or a pause finds the row or is found here.
    lesson = Lesson.objects.get(pk=row.lesson_id)

    def edit(table: Table, content: Any, now: float) -> Table:
        if lesson.started_at and not table.game and table.has_unplayed:
            table = replace(table, goes_on_at=now + managed.BRIEFING_SECONDS)
        return playing.pause(table, now, by_teacher=True) if lesson.is_paused else table

    loop.run(tables.change(row.code, edit))


def _read(row: LessonTable) -> Table:
    """A table that the store has lost is opened again, at the first game it had not finished."""
    try:
        return loop.run(tables.read(row.code))
    except Refused as refusal:
        if refusal.reason != "table_lost":
            raise
    lesson, history = row.lesson, _history_of(row)
    playlist = playlist_of(lesson, specs_for(lesson))
    table = services.new_table(row.code, playlist, ManagedTable(str(row), lesson.door))
    position = min(history[-1].position + 1, len(playlist.specs) - 1) if history else 0
    row.dealt_for = []
    row.save(update_fields=["dealt_for"])
    loop.run(tables.create(seating.seat_bots(replace(table, history=history, position=position))))
    _fall_in(row)
    return loop.run(tables.read(row.code))


def _history_of(row: LessonTable) -> tuple[Played, ...]:
    history = []
    for game in GameRecord.objects.filter(code=row.code).defer("log").order_by("finished_at"):
        verdicts = Result.objects.filter(game_id=game.id).values_list("verdict", flat=True)
        is_win = Result.Verdict.WON in verdicts
        # Seats are numbered afresh, so the verdict is the whole table's.
        verdict = ((playing.NO_SEAT, "won" if is_win else "lost"),)
        place = (game.position, game.attempt)
        history.append(Played(str(game.id), *place, game.title, verdict, game.seconds, is_win))
    return tuple(history)


def _deal(row: LessonTable, table: Table, company: Company, extra_time: float) -> list[GameSpec]:
    """Fix the deals still to come, and note their answers on the row."""
    lesson = row.lesson
    others = list(lesson.tables.exclude(pk=row.pk).values_list("answers", flat=True))
    specs, row.answers = specs_for(lesson, extra_time), row.answers[: table.games_dealt]
    for position in range(len(row.answers), len(specs)):
        heads = [*map(len, company.values()), *(1 for _bot in specs[position].bots)]
        players = [Player(seat, count) for seat, count in enumerate(heads)]
        taken = {answers[position] for answers in others if answers}
        specs[position], answer = supervision.deal_fairly(specs[position], players, taken)
        row.answers.append(answer)
    return specs


def _lengthen(table: Table, extra_time: float, now: float) -> Table:
    """Extra time for a pupil who has come to a running clock. No game gets the same time twice."""
    if (game := table.running) is None:
        return table
    had = max(game.extra_time, supervision.extra_time_in(table.spec))
    progress = supervision.progress_of(table, now)
    if extra_time <= had or not (progress and progress.ends_at):
        return table
    seconds = round((progress.ends_at - table.elapsed(now)) * (extra_time / had - 1))
    table = replace(table, game=replace(game, extra_time=extra_time))
    with suppress(Refused):
        return playing.play(table, None, AddTime(seconds), now)
    return table
