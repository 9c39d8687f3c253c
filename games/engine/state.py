"""A museum game, as immutable values."""

from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from cases.content import CaseFile, Colour, Shape
from cases.witnesses.mistakes import Mistake
from cases.witnesses.statements import Statement

HERRING = "red herring"  # With a space, so that it can be no clue's slug.
FLIP_SECONDS = 2
SEARCH_SECONDS = 5


class Phase(StrEnum):
    SEARCHING = "searching"
    CHECKING = "checking"
    CHOOSING_CLUE = "choosing_clue"
    ARRESTING = "arresting"  # The clues have run out, but the time has not.
    REASONING = "reasoning"  # Every witness has spoken.
    LAST_CHANCE = "last_chance"
    SOLVED = "solved"
    LOST = "lost"


class Ending(StrEnum):
    ARRESTED = "arrested"
    PROVED = "proved"
    FALSE_ARREST = "false_arrest"
    OUT_OF_TIME = "out_of_time"
    MISSING_CLUE = "missing_clue"
    ABANDONED = "abandoned"


class Unranked(StrEnum):
    """Why a case counts towards no rank."""

    GUIDED = "guided"
    TIME_LIMIT = "time_limit"
    RULES = "rules"
    ASSIST = "assist"
    PARTNER = "partner"
    HINT = "hint"
    OTHER_HELP = "other_help"  # Such as a partner that has since been removed.


class Aid(StrEnum):
    """Help for one seat."""

    SMALL_HAND = "small_hand"
    NUDGE = "nudge"
    SECOND_TRY = "second_try"
    MARKED_CARDS = "marked_cards"
    LARGE_TYPE = "large_type"


class Options(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    case: str
    solo_case: str = ""  # Stands in when a shift reaches this case with one device at the table.
    pack_prefix: str = ""  # As in "pack/case". Blank for the starter pack.
    seconds: int | None = None
    extra_time: float = 1
    red_herrings: bool = False
    assist: bool = False
    guided: bool = False
    wing: str = ""  # In a shift, its rank.
    rooms_ready: int | None = None  # How many of the first rooms on offer are drawn, if not all.
    seen: tuple[str, ...] = ()  # The rooms of the table's earlier games, the latest last.
    # In place of the case's own rules, and set only where they differ.
    witnesses: int | None = None
    search: bool | None = None
    require_reasons: bool = False
    # How many culprits, in a puzzle that keeps nothing of its case but the name. 0 in a case.
    puzzle: int = 0
    teams: int = 0  # How many take turns, in a whole-room game.
    # In a lesson or homework: -1 for easier, 0 or 1 for harder. No view or screen says which.
    level: int | None = None

    @property
    def changes_puzzle(self) -> bool:
        return self.witnesses is not None or self.search is not None


def changes_time_limit(case: CaseFile, seconds: int | None) -> bool:
    """Without searching there is no clock, so any limit only makes the case harder."""
    return seconds is not None and seconds != case.seconds and case.search


class Card(NamedTuple):
    slug: str
    traits: tuple[str, ...]


class Hidden(NamedTuple):
    shape: Shape
    variant: int
    spot: int


class Room(NamedTuple):
    slug: str
    areas: bytes  # The area of each hiding spot.
    drawn_in: tuple[Hidden, ...]  # Empty unless its symbols are part of the picture.
    # For each shape, the spots to draw lots among. Empty if any spot takes any shape.
    candidates: tuple[bytes, ...] = ()


class Deal(Struct, frozen=True):
    """Everything that is decided before the first move."""

    seed: str
    case: CaseFile
    options: Options
    cards: tuple[Card, ...]
    culprits: tuple[Card, ...]
    decks: tuple[tuple[str, ...], ...]  # One for each colour, top tile first.
    barcodes: dict[str, str]
    tiles: tuple[tuple[str, ...], ...]  # Each culprit's four barcodes.
    rooms: tuple[Room, ...]
    team_agrees_hints: bool = False  # False in the logs of games where any seat could take one.
    rooms_are_in_order: bool = False  # False in the logs of games that shuffled them again.
    statements: tuple[Statement, ...] = ()  # With witnesses, in place of decks and tiles.


class Scene(NamedTuple):
    """What may be known of a scene while it is being searched."""

    number: int
    room: str
    areas: int  # How many parts of it can be explored.
    key: str  # Cannot be guessed, and so guards its picture.


class Codex(Struct, frozen=True):
    square: int = 0
    triangle: int = 0
    circle: int = 0
    cross: int = 0
    star: int = 0

    def __getitem__(self, shape: Shape) -> int:
        return int(getattr(self, shape))


class Member(Struct, frozen=True, cache_hash=True):
    seat: int
    heads: int
    is_bot: bool
    hand: tuple[str, ...] = ()
    is_open: bool = False


class Operator(NamedTuple):
    seat: int
    head: int  # Which of the people who share that seat.


class Reveal(NamedTuple):
    scene: Scene
    hidden: tuple[Hidden, ...]
    codex: Codex
    earned: bool


class Drawn(NamedTuple):
    clue: str
    colour: Colour
    barcode: str
    matches: tuple[bool, ...]  # For each culprit. Empty for a red herring.
    is_free: bool


class CallOut(NamedTuple):
    seat: int
    shape: Shape
    variant: int


class Search(NamedTuple):
    seat: int
    area: int
    until: float | None  # None once it is done.


class Pointing(NamedTuple):
    """A hint: first an area, then the very spot."""

    shape: Shape
    area: int
    spot: int | None


class Proposal(NamedTuple):
    seat: int
    suspect: str


class HintRequest(NamedTuple):
    agreed: tuple[int, ...] = ()  # The seat that asked comes first.
    declined_by: int | None = None

    @property
    def was_made(self) -> bool:
        return bool(self.agreed) or self.declined_by is not None


class Held(NamedTuple):
    """A statement that only one seat can read, until it is laid on the table."""

    id: str
    witness: str
    seat: int


class NextStep(NamedTuple):
    """A hint in a case with witnesses."""

    action: Literal["rule_out", "restore", "arrest"]
    suspect: str
    because: tuple[str, ...] = ()


class Slip(NamedTuple):
    """A suspect ruled out for an unsound reason."""

    seat: int
    suspect: str
    because: tuple[str, ...]
    mistake: Mistake | Literal[""]


class Turns(Struct, frozen=True, omit_defaults=True):
    """Which team is next in a whole-room game, and which did what."""

    searcher: int = 0
    reasoner: int = 0
    is_weighing: bool = False  # New evidence is out, and the search waits for the reasoner.
    dials: dict[Shape, int] = {}  # The team that last set each from blank.
    symbols: tuple[int, ...] = ()  # The team that dialled each right symbol.
    clues: tuple[int, ...] = ()  # The team that picked each.
    rulings: dict[str, int] = {}  # The team that last ruled out each suspect.


class State(Struct, frozen=True, omit_defaults=True):
    deal: Deal
    crew: tuple[Member, ...]
    operator: Operator
    scene: Scene
    hidden: tuple[Hidden, ...]
    ends_at: float | None
    phase: Phase = Phase.SEARCHING
    codex: Codex = Codex()
    flips_at: float | None = None
    reveal: Reveal | None = None
    call_outs: tuple[CallOut, ...] = ()
    searches: tuple[Search, ...] = ()
    hints: tuple[Pointing, ...] = ()
    suggestions: tuple[tuple[int, Colour], ...] = ()
    drawn: tuple[Drawn, ...] = ()
    ruled_out: tuple[str, ...] = ()
    put_away: tuple[str, ...] = ()  # Those already ruled out when the latest clue came.
    proposal: Proposal | None = None
    caught: tuple[str, ...] = ()
    last_line_up: tuple[str, ...] = ()
    wrongly_arrested: str = ""
    ending: Ending | None = None
    was_helped: bool = False
    was_described: bool = False
    hint_request: HintRequest = HintRequest()
    was_hinted: bool = False
    ended_by: int | None = None  # The seat that gave the case up.
    heard: int = 0  # How many of the deal's statements.
    held: tuple[Held, ...] = ()
    step: NextStep | None = None
    reasons: tuple[tuple[str, tuple[str, ...]], ...] = ()  # By suspect, where one was given.
    slips: tuple[Slip, ...] = ()  # The latest for each suspect.
    spotted: tuple[tuple[int, bytes], ...] = ()  # By seat, a byte for each symbol.
    solved_rooms: bytes = b""  # Their places among the deal's rooms, each once.
    arrested_by: tuple[int, ...] = ()  # For each culprit caught, the seat that proposed it.
    aids: tuple[tuple[int, Aid], ...] = ()  # Each with its seat.
    missed: tuple[Shape, ...] = ()  # The wrong dials, once this scene has had its second try.
    was_aided: bool = False  # An aid has made the case easier.
    turns: Turns | None = None

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.deal.statements[: self.heard]

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that are not bots."""
        return tuple([member.seat for member in self.crew if not member.is_bot])

    @property
    def unranked(self) -> tuple[Unranked, ...]:
        has_partner = len(self.people) < len(self.crew)
        deal = self.deal
        return _unranked(deal.case, deal.options, has_partner, self.was_hinted, self.was_helped)

    @property
    def is_solo(self) -> bool:
        return len(self.crew) == 1 and self.crew[0].heads == 1

    @property
    def dials_needed(self) -> int:
        return 4 if self.is_solo else 5

    @property
    def is_silent(self) -> bool:
        return self.deal.case.silence and not self.is_solo

    @property
    def is_blind(self) -> bool:
        return self.deal.case.blind_operator and len(self.crew) > 1

    def seats_with(self, aid: Aid) -> list[int]:
        return [seat for seat, each in self.aids if each is aid]

    def sees_scene(self, seat: int | None) -> bool:
        return not (self.is_blind and seat in (None, self.operator.seat))

    def area_of(self, spot: int) -> int:
        return self.room.areas[spot]

    @property
    def room(self) -> Room:
        return next(room for room in self.deal.rooms if room.slug == self.scene.room)


@lru_cache(maxsize=1024)  # It is asked at every move.
def _unranked(
    case: CaseFile, options: Options, has_partner: bool, was_hinted: bool, was_helped: bool
) -> tuple[Unranked, ...]:
    if options.guided:
        return (Unranked.GUIDED,)
    reasons = {
        Unranked.TIME_LIMIT: changes_time_limit(case, options.seconds),
        Unranked.RULES: options.changes_puzzle and not options.puzzle,
        Unranked.ASSIST: options.assist,
        Unranked.PARTNER: has_partner,
        Unranked.HINT: was_hinted,
    }
    known = tuple([reason for reason, holds in reasons.items() if holds])
    return known or ((Unranked.OTHER_HELP,) if was_helped else ())
