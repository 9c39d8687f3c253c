"""Everything that one seat may know of a table. Templates and JSON are made from this alone."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tabletop.core.engine import Voice
from tabletop.core.messages import Text
from tabletop.core.rules import managed, seating, talking
from tabletop.core.table import (
    Display,
    ManagedTable,
    Notice,
    Played,
    Playlist,
    Pointer,
    Remark,
    Role,
    Seat,
    Table,
)
from tabletop.rendering.placeholders import Names, name_of
from tabletop.rendering.templates import in_language
from tabletop.results.ranking import Unranked, unranked_reasons

POINTER_SECONDS = 4
NOTICE_SECONDS = 30
WARNING_SECONDS = 60


class PublicSeat(Struct, frozen=True, cache_hash=True):
    """A seat as others see it, with placeholders for its names."""

    number: int
    name: str
    people: tuple[str, ...]
    role: Role
    is_host: bool
    is_bot: bool
    is_absent: bool
    team: int | None
    wants_to_play: bool
    wants_seat: int | None
    will_play: bool  # If the cards were dealt now.
    portrait: str
    is_stage: bool  # One that is at the door. Those that have been let in are in no list of seats.


Seats = tuple[Seat, ...]
AidsGiven = tuple[tuple[int, tuple[str, ...]], ...]  # Seats, and the host's choice for each.


class PlaylistView(Struct, frozen=True, cache_hash=True):
    """The playlist as players see it, without its seeds."""

    game: str
    title: Text
    options: Any
    asked: tuple[tuple[str, Any], ...]
    series: str
    fixed: bool
    solitary: bool
    ranked: bool
    position: int
    length: int

    @property
    def has_next(self) -> bool:
        return self.position + 1 < self.length


class TimedState(Struct, frozen=True):
    """The parts of a screen that change with nothing but the time."""

    absent: tuple[int, ...]
    pointers: tuple[Pointer, ...]
    notice: Notice | None
    is_giving_up: bool


class Screen(Struct):
    code: str
    kind: str
    is_host_away: bool
    seats: tuple[PublicSeat, ...]
    names: Names  # What fills the placeholders. No region reads it.
    at_the_door: tuple[PublicSeat, ...]
    absent: tuple[int, ...]
    absentees: tuple[PublicSeat, ...]
    host_name: str
    playlist: PlaylistView
    history: tuple[Played, ...]
    is_paused: bool
    paused_by_teacher: bool
    paused_by_outage: bool
    is_running: bool
    is_between_games: bool
    free_chat: bool
    pointers: tuple[Pointer, ...]
    managed: ManagedTable | None
    notice: Notice | None
    goes_on: bool
    is_giving_up: bool
    unranked_by_table: tuple[Unranked, ...]
    game_id: str
    stages: tuple[int, ...]
    has_stage: bool  # One that is connected.
    # Each seat's own.
    you: int = -1
    heads: int = 0  # How many people share it.
    role: Role = Role.WAITING
    display: Display = Display.WHOLE
    is_host: bool = False
    claims_hosts_seat: bool = False
    was_excused: bool = False
    took_part: bool = False  # In the game that is shown.
    may_speak: bool = False
    may_type: bool = False
    may_allow_chat: bool = False
    has_pupil: bool = False
    has_team: bool = False
    remarks: tuple[Remark, ...] = ()
    hand_is_up: bool = False
    aids: tuple[str, ...] = ()
    teachers_aids: tuple[str, ...] = ()  # Those of them that it cannot switch off.
    aids_given: AidsGiven = ()  # For the host alone.
    game: Any = None  # The engine's view.


def timed_state_at(table: Table, now: float) -> TimedState:
    notice, gives_up_at = table.notice, managed.gives_up_at(table) if table.managed else None
    return TimedState(
        table.absent(now),
        table.pointers and tuple([p for p in table.pointers if now - p.at < POINTER_SECONDS]),
        notice if notice and now - notice.at < NOTICE_SECONDS else None,
        gives_up_at is not None and gives_up_at - now < WARNING_SECONDS,
    )


def shared_screen(table: Table, known: Seats, timed: TimedState, language: str) -> Screen:
    """What is the same for all who may know of these seats."""
    pause, is_running = table.pause, table.running is not None
    seats = _public_seats(known, table.host, timed.absent, bool(table.managed))
    return Screen(
        code=table.code,
        kind=table.spec.game,
        is_host_away=table.host is None or table.host in timed.absent,
        seats=seats,
        names=tuple([_names_at(seat, language) for seat in known]),
        at_the_door=tuple([each for each in seats if each.role is Role.WAITING]),
        absent=timed.absent,
        absentees=tuple([each for each in seats if each.is_absent]),
        host_name=name_of(table.host),
        playlist=_playlist_view(table.playlist, table.position),
        history=table.history,
        is_paused=pause is not None,
        paused_by_teacher=pause is not None and pause.by_teacher,
        paused_by_outage=pause is not None and pause.is_outage,
        is_running=is_running,
        is_between_games=not is_running,
        free_chat=table.free_chat,
        pointers=timed.pointers,
        managed=table.managed,
        notice=timed.notice,
        goes_on=table.goes_on_at is not None and not pause,
        is_giving_up=timed.is_giving_up,
        unranked_by_table=unranked_reasons(table),
        game_id=table.game.id if table.game else "",
        stages=(stages := tuple([seat.number for seat in known if seat.role is Role.STAGE])),
        has_stage=any(number not in timed.absent for number in stages),
    )


def own_screen(shared: Screen, table: Table, seat: Seat, view: Any) -> Screen:
    voice, is_host = talking.voice_of(table, seat), seat.number == table.host
    return replace(
        shared,
        **_own_fields(seat, table.host, voice, table.free_chat, shared.has_stage),
        was_excused=seating.is_awaited(table, seat),
        took_part=table.game is not None and seat.number in table.game.seats,
        remarks=table.remarks and talking.heard_by(table.remarks, seat, voice.channel),
        aids_given=_aids_given(table.seats, seat.number) if is_host else (),
        game=view,
    )


@lru_cache(maxsize=4096)
def _own_fields(
    seat: Seat, host: int | None, voice: Voice, free_chat: bool, has_stage: bool
) -> dict[str, Any]:
    may_speak = seat.role is Role.PLAYER and voice.words
    return {
        "you": seat.number,
        "heads": len(seat.people),
        "role": seat.role,
        "display": _display_of(seat, has_stage),
        "is_host": seat.number == host,
        "claims_hosts_seat": seat.wants_seat is not None and seat.wants_seat == host,
        "may_speak": may_speak,
        "may_type": may_speak and free_chat and not seat.has_pupil,
        "may_allow_chat": seat.people[0].user is not None and not seat.people[0].is_pupil,
        "has_pupil": seat.has_pupil,
        "has_team": bool(voice.channel),
        "hand_is_up": seat.hand_is_up,
        "aids": seat.as_player().aids,
        "teachers_aids": tuple([aid for person in seat.people for aid in person.aids]),
    }


@lru_cache(maxsize=2048)
def _aids_given(seats: Seats, host: int) -> AidsGiven:
    return tuple(
        (seat.number, seat.hosts_aids)
        for seat in seats
        if seat.role is Role.PLAYER and not seat.bot and seat.number != host
    )


def _display_of(seat: Seat, has_stage: bool) -> Display:
    lacks_stage = seat.display is Display.CONTROLLER and not has_stage
    is_kept = seat.is_stage or (seat.role is Role.PLAYER and not lacks_stage)
    return seat.display if is_kept else Display.WHOLE


def portrait_of(seats: tuple[PublicSeat, ...], number: int) -> str:
    return next((seat.portrait for seat in seats if seat.number == number), "")


@lru_cache(maxsize=4096)
def _names_at(seat: Seat, language: str) -> tuple[int, tuple[str, ...]]:
    with in_language(language):
        return seat.number, tuple([str(person.name) for person in seat.people])


@lru_cache(maxsize=2048)
def _public_seats(
    seats: Seats, host: int | None, absent: tuple[int, ...], deals_to_absent: bool
) -> tuple[PublicSeat, ...]:
    return tuple(
        _public_seat(seat, seat.number == host, seat.number in absent, deals_to_absent)
        for seat in seats
        if seat.role not in (Role.STAGE, Role.REMOVED)
    )


@lru_cache(maxsize=4096)
def _public_seat(seat: Seat, is_host: bool, is_absent: bool, deals_to_absent: bool) -> PublicSeat:
    return PublicSeat(
        number=seat.number,
        name=name_of(seat.number),
        people=tuple([name_of(seat.number, person) for person in range(len(seat.people))]),
        role=seat.role,
        is_host=is_host,
        is_bot=bool(seat.bot),
        is_absent=is_absent,
        team=seat.team,
        wants_to_play=seat.wants_to_play,
        wants_seat=seat.wants_seat,
        will_play=seat.role is Role.PLAYER and (deals_to_absent or not is_absent),
        portrait=seat.people[0].portrait,
        is_stage=seat.is_stage,
    )


@lru_cache(maxsize=2048)
def _playlist_view(playlist: Playlist, position: int) -> PlaylistView:
    spec = playlist.specs[position]
    return PlaylistView(
        game=spec.game,
        title=playlist.title,
        options=spec.options,
        asked=playlist.asked,
        series=playlist.series,
        fixed=playlist.fixed,
        solitary=playlist.solitary,
        ranked=spec.ranked,
        position=position,
        length=len(playlist.specs),
    )
