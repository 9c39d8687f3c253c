"""A seat's view as the API gives it. Pairs list the host's team first."""

from msgspec import UNSET, Struct, UnsetType

from mansion.content import Mansion
from mansion.engine.state import TEAM_SLUGS, Column, Row, slugs_of
from mansion.engine.view import Desk, Flight, View

Slugs = dict[str, str]  # From a category to a card.


class Guess(Struct):
    """Both fields are null for a step that was lost to the timer."""

    cards: Slugs | None
    correct: int | None


class Mystery(Struct):
    number: int
    round: int
    solver: str
    guesses: list[Guess]
    over: bool
    solved: bool
    holes: int
    set_by_timer: bool
    secret: Slugs | UnsetType = UNSET
    story: str | UnsetType = UNSET


class Team(Struct):
    colour: str
    seats: list[int]


class Offer(Struct):
    seat: int
    cards: Slugs


class Note(Struct):
    category: str
    card: str
    mark: str


class Turn(Struct):
    move: str
    mystery: int
    step: int
    picks: Slugs
    suggestions: list[Offer]
    proposal: Offer | None
    notebook: list[Note]
    fitting: int | None
    contradicts: int | None
    hint: Slugs | None


class SeatView(Struct):
    way: str
    categories: dict[str, tuple[str, ...]]
    team: str | None
    teams: list[Team]
    pegs: list[int]
    track: int
    round: int
    mysteries: list[Mystery]
    turn: Turn | None
    seconds_left: float | None
    ending: str | None
    winner: str | None
    forfeited_by: str | None
    unranked: tuple[str, ...]


def present(mansion: Mansion, view: View, code: str, elapsed: float) -> SeatView:
    order = (view.first, 1 - view.first)
    return SeatView(
        way=view.way,
        categories=dict(view.columns),
        team=None if view.team is None else TEAM_SLUGS[view.team],
        teams=[Team(TEAM_SLUGS[t], [m.seat for m in view.members if m.team == t]) for t in order],
        pegs=[view.pegs[team] for team in order],
        track=view.options.track,
        round=view.round,
        mysteries=[_mystery(mansion, view.columns, f) for f in view.flights if f.is_set],
        turn=_turn(view.columns, view.desk) if view.desk else None,
        seconds_left=view.ends_at and round(max(0, view.ends_at - elapsed), 1),
        ending=view.ending,
        winner=None if view.winner is None else TEAM_SLUGS[view.winner],
        forfeited_by=None if view.forfeited_by is None else TEAM_SLUGS[view.forfeited_by],
        unranked=view.unranked,
    )


def _mystery(mansion: Mansion, columns: tuple[Column, ...], flight: Flight) -> Mystery:
    def guess(row: Row) -> Guess:
        return Guess(slugs_of(columns, row.cards), row.correct) if row else Guess(None, None)

    return Mystery(
        number=flight.number,
        round=flight.round,
        solver=TEAM_SLUGS[flight.solver],
        guesses=list(map(guess, flight.rows)),
        over=not flight.is_open,
        solved=flight.is_solved,
        holes=flight.holes,
        set_by_timer=flight.set_by_timer,
        secret=slugs_of(columns, flight.secret) if flight.secret else UNSET,
        story=mansion.deck.tell(flight.secret) if flight.secret and not flight.is_open else UNSET,
    )


def _turn(columns: tuple[Column, ...], desk: Desk) -> Turn:
    proposal = desk.proposal
    return Turn(
        move="set" if desk.is_setting else "guess",
        mystery=desk.mystery,
        step=desk.step,
        picks=slugs_of(columns, desk.picks),
        suggestions=[Offer(seat, slugs_of(columns, picks)) for seat, picks in desk.suggestions],
        proposal=Offer(proposal.seat, slugs_of(columns, proposal.cards)) if proposal else None,
        notebook=[
            Note(columns[column].slug, columns[column].cards[card], mark)
            for column, card, mark in desk.notebook
        ],
        fitting=desk.fitting,
        contradicts=desk.contradicts,
        hint=slugs_of(columns, desk.hint) if desk.hint else None,
    )
