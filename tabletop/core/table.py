"""A table as the live store holds it: its seats, its playlist of games, and the one in play.

A `field(name=...)` is the key under which released versions stored that field.
"""

from enum import StrEnum
from typing import Any

from msgspec import Raw, Struct, field

from tabletop.core.engine import Outcome, Player
from tabletop.core.messages import Text


class Role(StrEnum):
    PLAYER = "player"
    SPECTATOR = "spectator"
    STAGE = "stage"  # A big screen, which a room watches. It is nobody.
    WAITING = "waiting"  # For the host to let them in.
    LEFT = "left"  # Free to come back.
    REMOVED = "removed"


class Display(StrEnum):
    """The way that a seat's screen is laid out."""

    WHOLE = "whole"
    CONTROLLER = "controller"  # A player's own parts, while a stage shows the rest.
    STAGE = "stage"
    ROOM = "room"  # A big screen that is itself the only player.


class Person(Struct, frozen=True, omit_defaults=True):
    name: Text
    user: int | None = None
    is_pupil: bool = False
    participant: str = ""  # Names their place in a lesson, if they have no account.
    portrait: str = ""
    aids: tuple[str, ...] = ()  # Set by their teacher.


class Owner(Struct, frozen=True, omit_defaults=True):
    """Whom a result belongs to. One of these is set."""

    user: int | None = None
    participant: str = ""
    device: str = ""


class Seat(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One device at the table, and the people who share it."""

    number: int
    device: str
    people: tuple[Person, ...]
    role: Role = Role.PLAYER
    bot: str = ""  # A bot's level.
    team: int | None = None
    wants_to_play: bool = True
    wants_seat: int | None = None  # The seat that a waiting device says is its own.
    named_by_host: bool = False
    hand_is_up: bool = False
    was_excused: bool = False  # It is out of play for being away, and not by choice.
    display: Display = Display.CONTROLLER  # The one that it asks for.
    opened_by: int | None = None  # The account that is signed in at a stage.
    aids: tuple[str, ...] = ()  # Chosen by the seat itself.
    hosts_aids: tuple[str, ...] = ()  # Given by a host.

    @property
    def name(self) -> str:
        return " & ".join(str(person.name) for person in self.people)

    @property
    def is_admitted(self) -> bool:
        return self.role in (Role.PLAYER, Role.SPECTATOR, Role.STAGE)

    @property
    def is_stage(self) -> bool:
        """It may still be waiting at the door."""
        return self.display is Display.STAGE

    @property
    def may_be_host(self) -> bool:
        return self.is_admitted and not (self.bot or self.is_stage)

    @property
    def has_pupil(self) -> bool:
        return any(person.is_pupil for person in self.people)

    @property
    def has_account(self) -> bool:
        return any(person.user for person in self.people)

    @property
    def owners(self) -> tuple[Owner, ...]:
        """Those who get a result. Of guests who share a browser, it remembers only one."""
        owners = []
        for index, person in enumerate(self.people):
            if person.user:
                owners.append(Owner(user=person.user))
            elif person.is_pupil and (key := person.participant or self.device):
                owners.append(Owner(participant=key))
            elif index == 0 and self.device:
                owners.append(Owner(device=self.device))
        return tuple(dict.fromkeys(owners))

    def as_player(self) -> Player:
        aids = tuple(sorted({*self.aids}.union(self.hosts_aids, *[p.aids for p in self.people])))
        return Player(self.number, len(self.people), bool(self.bot), self.team, aids)


class Lease(Struct, frozen=True, array_like=True, order=True):
    """A seat counts as connected until this runs out."""

    until: float
    stream: str = ""


class GameSpec(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One game to be played."""

    game: str
    release: str  # The digest of its content.
    options: Any  # An instance of its engine's options type.
    title: Text
    ranked: bool = True
    bots: tuple[str, ...] = ()
    seed: str = ""  # Set only where every table must get the same deal.


class Playlist(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The games that a table plays in turn: one, a shift, a lesson."""

    specs: tuple[GameSpec, ...] = field(name="fixtures")
    title: Text
    asked: tuple[tuple[str, Any], ...] = ()  # The options that it was planned from.
    series: str = ""  # What it counts towards, such as "shift:rookie".
    fixed: bool = False  # The host may not change it.
    solitary: bool = False  # Nobody but the first to sit down may play, or watch.
    whole_room: bool = False  # Its one seat is a room full of people, and nobody gets a result.


class FormerOwners(Struct, frozen=True):
    """Who sat in a seat earlier in a game."""

    seat: int
    owners: tuple[Owner, ...]
    until: int  # The index of the first log entry that is not theirs.


class Game(Struct, frozen=True, omit_defaults=True):
    id: str
    state: Any
    started_at: float
    seats: tuple[int, ...]  # Every seat that has had a part in it.
    bot_seed: str
    engine_version: int = 1  # Of the engine that dealt it.
    moves: int = 1
    paused_for: float = 0
    ranked: bool = True
    finished_at: float | None = None
    acted: dict[int, float] = {}  # At a managed table: each seat's last move, in seconds of play.
    former_owners: tuple[FormerOwners, ...] = ()
    extra_time: float = 1  # The most that its clock has been multiplied by since the deal.


class Pause(Struct, frozen=True):
    since: float
    by_teacher: bool = field(name="by_house")
    is_outage: bool = False  # Nobody asked for it: no server was running.


class ManagedTable(Struct, frozen=True, cache_hash=True):
    """Marks a table that has no host: a lesson seats its players and runs its playlist."""

    name: Text  # What the table is called in the room.
    door: str  # The URL to send a browser to, if it has no seat here.


class Notice(Struct, frozen=True):
    at: float
    text: Text


class Played(Struct, frozen=True):
    """A line of the table's own score sheet."""

    game_id: str
    position: int
    attempt: int
    title: str  # The outcome's.
    verdicts: tuple[tuple[int, str], ...]
    seconds: float
    is_peoples_win: bool = False  # Somebody won, and not a bot against people.


class Finished(Struct, frozen=True):
    """A game that waits here until SQL has committed it."""

    game: Game
    played: Played
    spec: GameSpec = field(name="fixture")
    outcome: Outcome
    seats: tuple[Seat, ...]
    series: str
    run: str
    length: int


class Entry(Struct, frozen=True, omit_defaults=True):
    """A line of the move log. A game's first line carries the deal."""

    at: float
    seat: int | None
    move: Any
    absent: tuple[int, ...] = ()
    deal: Any = None


class Remark(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    at: float
    seat: int
    channel: str = ""
    phrase: str = ""
    text: str = ""


class Pointer(Struct, frozen=True):
    at: float
    seat: int
    x: int  # Thousandths of the picture.
    y: int


class Table(Struct, frozen=True, omit_defaults=True):
    code: str
    playlist: Playlist = field(name="programme")
    run: str  # Names this playing of the playlist.
    revision: int = 0  # Counts writes, for optimistic locking.
    version: int = 0  # Counts accepted moves.
    seats: tuple[Seat, ...] = ()
    next_seat: int = 0
    host: int | None = None
    leases: dict[int, Lease] = {}
    locked: bool = False
    position: int = 0
    game: Game | None = None
    pause: Pause | None = None
    bots_due: dict[int, float] = {}
    history: tuple[Played, ...] = ()
    seen: tuple[str, ...] = ()  # What its games have shown, so that the next can show others.
    unarchived: tuple[Finished, ...] = ()
    free_chat: bool = False
    remarks: tuple[Remark, ...] = ()
    pointers: tuple[Pointer, ...] = ()
    managed: ManagedTable | None = field(default=None, name="house")
    goes_on_at: float | None = None  # When a managed table leaves this lobby or verdict.
    notice: Notice | None = None
    idle_at: float = 0  # When it moves from the live store to SQL, if nothing happens first.
    last_gap: int = 0  # The number of the latest gap in the server's time that it allows for.
    table_moves: dict[int, int] = {}  # How many each seat has made since the last deal.
    unlogged: tuple[Raw, ...] = ()  # Entries on their way to the log; never stored here.

    @property
    def spec(self) -> GameSpec:
        return self.playlist.specs[self.position]

    @property
    def running(self) -> Game | None:
        return self.game if self.game and self.game.finished_at is None else None

    @property
    def has_next(self) -> bool:
        return self.position + 1 < len(self.playlist.specs)

    @property
    def has_unplayed(self) -> bool:
        """Whether its playlist has a game that has yet to be finished for the first time."""
        is_played = any(played.position == self.position for played in self.history)
        return self.has_next or not is_played

    @property
    def games_dealt(self) -> int:
        return self.position + (self.game is not None)

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.role is Role.PLAYER]

    @property
    def stages(self) -> list[int]:
        return [seat.number for seat in self.seats if seat.role is Role.STAGE]

    def seat(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat_of(self, device: str) -> Seat | None:
        for seat in self.seats:
            if seat.device == device and device:
                return seat
        return None

    def absent(self, now: float) -> tuple[int, ...]:
        if not self.leases or min(self.leases.values()).until > now:
            return ()
        return tuple([number for number, lease in self.leases.items() if lease.until <= now])

    def elapsed(self, now: float) -> float:
        """Seconds of play: the only time that an engine knows."""
        if self.game is None:
            return 0
        until = self.game.finished_at or (self.pause.since if self.pause else now)
        seconds = until - self.game.started_at - self.game.paused_for
        return round(seconds * 1000) / 1000 if seconds > 0 else 0.0
