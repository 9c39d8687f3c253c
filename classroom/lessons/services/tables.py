"""Keeps a lesson's live tables in step with who SQL says is at them.

Never call these inside a transaction: live code has connections of its own, and would wait for it.
"""

from collections.abc import Iterable

from classroom.lessons import dealing, selectors
from classroom.lessons.models import Lesson, LessonTable, Participant, table_name
from tabletop import supervision
from tabletop.supervision import (
    GameSpec,
    ManagedTable,
    Needs,
    PauseGame,
    Person,
    Player,
    Playlist,
    Refused,
    Table,
    moves,
)


def playlist_of(lesson: Lesson) -> Playlist:
    specs = _specs_for(lesson, _needs(lesson))
    return Playlist(tuple(specs), lesson.title_text, series=lesson.series, fixed=True)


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


def watch(row: LessonTable, device: str) -> None:
    _make(_read(row).code, moves.Watch(device))


def _needs(lesson: Lesson, extra_time: float = 1, level: int = 0) -> Needs:
    return Needs(extra_time, lesson.is_rehearsal, lesson.require_reasons, level)


def _specs_for(lesson: Lesson, needs: Needs) -> list[GameSpec]:
    return [supervision.spec_for(key, lesson.teacher, needs) for key in lesson.activities]


def _wanted(lesson: Lesson, number: int) -> tuple[moves.Company, Needs]:
    playing = selectors.present(lesson).filter(lesson__ended_at=None, lesson__pupils_page="")
    seated = list(playing.filter(table_number=number))
    company = {
        device: tuple(map(_person, sharers))
        for device, sharers in selectors.by_device(seated).items()
    }
    extra_time = 1 + max((p.extra_per_cent for p in seated), default=0) / 100
    return company, _needs(lesson, extra_time, selectors.level_of(seated))


def _person(participant: Participant) -> Person:
    key = "" if participant.pupil_id else participant.result_key
    portrait = participant.pupil.user.portrait if participant.pupil else ""
    return Person(
        participant.name,
        participant.pupil.user_id if participant.pupil else None,
        is_pupil=True,
        participant=key,
        portrait=portrait,
        aids=participant.current_aids,
    )


def _update(lesson: Lesson, number: int, company: moves.Company, needs: Needs) -> None:
    row = lesson.tables.filter(number=number).first()
    if row is None and not (company or lesson.is_rehearsal):
        return
    row = row or _open(lesson, number)
    table, specs = _read(row), []
    dealt_for = [needs.extra_time, sum(map(len, company.values())), needs.level]
    if dealt_for != row.dealt_for and (company or lesson.is_rehearsal):
        specs = _deal(row, table, company, needs)
        row.save(update_fields=["answers"])
    _make(row.code, moves.SeatCompany(company, tuple(specs)))
    supervision.give_extra_time(table, needs.extra_time)
    if specs:  # Only now, so that after a fault they are dealt again.
        row.dealt_for = dealt_for
        row.save(update_fields=["dealt_for"])


def _make(code: str, move: moves.ManagedMove) -> None:
    for refusal in supervision.send([code], move):
        raise refusal


def _open(lesson: Lesson, number: int) -> LessonTable:
    code = supervision.open_table(
        playlist_of(lesson), ManagedTable(table_name(number), lesson.door)
    )
    row, is_new = lesson.tables.get_or_create(number=number, defaults={"code": code})
    if is_new:
        _catch_up_with_lesson(row)
    return row


def _catch_up_with_lesson(row: LessonTable) -> None:
    # Read after the row is stored, so that a start or a pause finds the row or is found here.
    lesson = Lesson.objects.get(pk=row.lesson_id)
    if lesson.started_at:
        supervision.send([row.code], moves.StartIfIdle(supervision.BRIEFING_SECONDS))
    if lesson.is_paused:
        supervision.send([row.code], PauseGame())


def _read(row: LessonTable) -> Table:
    """A table that the store has lost is opened again."""
    try:
        return supervision.read_table(row.code)
    except Refused as refusal:
        if refusal.reason != "table_lost":
            raise
    row.dealt_for = []
    row.save(update_fields=["dealt_for"])
    managed = ManagedTable(table_name(row.number), row.lesson.door)
    supervision.reopen_table(row.code, playlist_of(row.lesson), managed)
    _catch_up_with_lesson(row)
    return supervision.read_table(row.code)


def _deal(row: LessonTable, table: Table, company: moves.Company, needs: Needs) -> list[GameSpec]:
    """Fix the deals still to come, and note their answers on the row."""
    others = list(row.lesson.tables.exclude(pk=row.pk).values_list("answers", flat=True))
    specs, row.answers = _specs_for(row.lesson, needs), row.answers[: table.games_dealt]
    for position in range(len(row.answers), len(specs)):
        heads = [*map(len, company.values()), *(1 for _bot in specs[position].bots)]
        players = [Player(seat, count) for seat, count in enumerate(heads)]
        taken = {answers[position] for answers in others if answers}
        specs[position], answer = dealing.deal_fairly(specs[position], players, taken)
        row.answers.append(answer)
    return specs
