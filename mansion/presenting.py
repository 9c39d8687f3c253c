"""A seat's view as the API gives it. Pairs list the host's team first."""

from msgspec import UNSET, Struct, UnsetType

from mansion.content import Mansion
from mansion.engine.state import TEAM_SLUGS, Column, Row, slugs_of
from mansion.engine.view import MysteryView, View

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
        way=view.mode,
        categories=dict(view.columns),
        team=None if view.team is None else TEAM_SLUGS[view.team],
        teams=[Team(TEAM_SLUGS[t], [m.seat for m in view.members if m.team == t]) for t in order],
        pegs=[view.pegs[team] for team in order],
        track=view.options.track,
        round=view.round,
        mysteries=[_mystery(mansion, view.columns, m) for m in view.mysteries if m.is_set],
        turn=_turn(view) if view.task else None,
        seconds_left=view.ends_at and round(max(0, view.ends_at - elapsed), 1),
        ending=view.ending,
        winner=None if view.winner is None else TEAM_SLUGS[view.winner],
        forfeited_by=None if view.forfeited_by is None else TEAM_SLUGS[view.forfeited_by],
        unranked=view.unranked,
    )


def _mystery(mansion: Mansion, columns: tuple[Column, ...], mystery: MysteryView) -> Mystery:
    def guess(row: Row) -> Guess:
        return Guess(slugs_of(columns, row.cards), row.correct) if row else Guess(None, None)

    return Mystery(
        number=mystery.number,
        round=mystery.round,
        solver=TEAM_SLUGS[mystery.solver],
        guesses=list(map(guess, mystery.rows)),
        over=not mystery.is_open,
        solved=mystery.is_solved,
        holes=mystery.holes,
        set_by_timer=mystery.set_by_timer,
        secret=slugs_of(columns, mystery.secret) if mystery.secret else UNSET,
        story=mansion.deck.tell(mystery.secret)
        if mystery.secret and not mystery.is_open
        else UNSET,
    )


def _turn(view: View) -> Turn:
    columns, proposal = view.columns, view.proposal
    return Turn(
        move="guess" if view.shown.is_set else "set",
        mystery=view.shown.number,
        step=view.shown.step,
        picks=slugs_of(columns, view.picks),
        suggestions=[Offer(seat, slugs_of(columns, picks)) for seat, picks in view.suggestions],
        proposal=Offer(proposal.seat, slugs_of(columns, proposal.cards)) if proposal else None,
        notebook=[
            Note(columns[column].slug, columns[column].cards[card], mark)
            for column, card, mark in view.notebook
        ],
        fitting=view.fitting,
        contradicts=view.contradicts,
        hint=slugs_of(columns, view.hint) if view.hint else None,
    )
