"""What one seat may know. A secret shows only to the team that set it, until the reveal."""

from collections.abc import Sequence

from msgspec import Struct

from mansion.engine.board import Cards
from mansion.engine.deduction import count_fitting, first_contradiction
from mansion.engine.rules import verdict
from mansion.engine.state import (
    RED,
    Column,
    Ending,
    Member,
    Mystery,
    Note,
    Options,
    Pegs,
    Phase,
    Picks,
    Proposal,
    Row,
    State,
    Suggestion,
    Unranked,
    Way,
)
from tabletop.core.engine import Verdict


class Flight(Struct, frozen=True):
    """One mystery's flight of steps."""

    number: int
    round: int
    solver: int
    is_set: bool
    set_by_timer: bool
    is_open: bool
    is_solved: bool
    holes: int
    rows: tuple[Row, ...]
    secret: Cards | None


class Desk(Struct, frozen=True):
    """What this seat's team is working on, which the other team never sees."""

    is_setting: bool
    mystery: int
    step: int
    rows: tuple[Row, ...]
    picks: Picks
    teammates: tuple[int, ...]
    suggestions: tuple[Suggestion, ...]
    proposal: Proposal | None
    notebook: tuple[Note, ...]
    fitting: int | None
    contradicts: int | None  # The step that rules out the proposal, or else this seat's picks.
    hint: Cards | None
    hint_contradicts: int | None


class View(Struct, frozen=True):
    phase: Phase
    way: Way
    options: Options
    columns: tuple[Column, ...]
    members: tuple[Member, ...]
    team: int | None
    first: int
    round: int
    pegs: Pegs
    standings: Pegs
    flights: tuple[Flight, ...]
    in_hand: tuple[Flight, ...]
    last_revealed: int
    desk: Desk | None
    ends_at: float | None
    ending: Ending | None
    ended_by: int | None
    forfeited_by: int | None
    is_called_off: bool
    unranked: tuple[Unranked, ...]
    winner: int | None
    verdict: Verdict | None  # This seat's, or in solo play the lone team's.

    @property
    def is_at_work(self) -> bool:
        return self.desk is not None

    @property
    def teams_at_work(self) -> list[int]:
        return [flight.solver if flight.is_set else 1 - flight.solver for flight in self.in_hand]

    @property
    def ended(self) -> tuple[Flight, ...]:
        return tuple([flight for flight in self.flights if flight.is_set and not flight.is_open])

    @property
    def on_show(self) -> Flight:
        """The flight to put on the steps: this seat's own, if there is a choice."""
        if self.desk:
            return self.flights[self.desk.mystery - 1]
        return self.in_hand[0] if self.in_hand else self.flights[self.last_revealed - 1]

    @property
    def reveal(self) -> Flight | None:
        """The mystery that has just ended, until the next has a guess worth looking at."""
        if not self.last_revealed:
            return None
        flight, on_show = self.flights[self.last_revealed - 1], self.on_show
        is_racing = self.options.simultaneous and self.way is not Way.SHARED
        if self.desk and is_racing and on_show.round == flight.round:
            return None  # The other team has finished first, which must not interrupt this one.
        has_moved_on = on_show.is_open and on_show.rows
        return None if has_moved_on and (self.desk or flight.solver != self.team) else flight


def view(state: State, seat: int | None, is_paused: bool) -> View:
    deal, member, in_hand = state.deal, state.member(seat), state.in_hand
    task = state.task_of(member) if member else None
    # Both teams look at a shared device, so it is on neither side.
    team = member.team if member and deal.way is not Way.SHARED else None
    judged = RED if deal.way is Way.SOLO else team
    # A pause must not buy thinking time.
    is_covered = is_paused and deal.options.step_seconds > 0
    timed = task or next(iter(in_hand), None)
    flights = tuple([flight_of(mystery, team, is_covered) for mystery in state.mysteries])
    return View(
        phase=state.phase,
        way=deal.way,
        options=deal.options,
        columns=deal.columns,
        members=tuple(state.present),
        team=team,
        first=deal.first,
        round=state.round,
        pegs=state.pegs,
        standings=state.standings,
        flights=flights,
        in_hand=tuple([flights[mystery.number - 1] for mystery in in_hand]),
        last_revealed=state.last_revealed,
        desk=_desk(state, member, task) if member and task and not is_covered else None,
        ends_at=timed.ends_at if timed else None,
        ending=state.ending,
        ended_by=state.ended_by,
        forfeited_by=state.forfeited_by,
        is_called_off=state.is_called_off,
        unranked=state.unranked if state.ending else (),
        winner=state.winner,
        verdict=verdict(state, judged, seat) if state.ending and judged is not None else None,
    )


def flight_of(mystery: Mystery, team: int | None, is_covered: bool = False) -> Flight:
    return Flight(
        number=mystery.number,
        round=mystery.round,
        solver=mystery.solver,
        is_set=mystery.secret is not None,
        set_by_timer=mystery.set_by_timer,
        is_open=mystery.is_open,
        is_solved=mystery.is_solved,
        holes=mystery.holes,
        rows=(None,) * len(mystery.rows) if is_covered and mystery.is_open else mystery.rows,
        secret=mystery.secret if team == mystery.setter or not mystery.is_open else None,
    )


def step_against(rows: tuple[Row, ...], picks: Picks) -> int | None:
    """The number of the first step which shows that a whole row cannot be the answer."""
    cards = tuple(card for card in picks if card is not None)
    if len(cards) == len(picks):
        for step, row in enumerate(rows, 1):
            if row and first_contradiction([row], cards) is not None:
                return step
    return None


def _desk(state: State, member: Member, mystery: Mystery) -> Desk:
    deal, rows, teammates = state.deal, mystery.rows, state.teammates(member)
    picks = dict(mystery.suggestions).get(member.seat, (None,) * len(deal.columns))
    in_question = mystery.proposal.cards if mystery.proposal else picks
    is_counting = deal.options.show_count and mystery.secret is not None
    return Desk(
        is_setting=mystery.secret is None,
        mystery=mystery.number,
        step=len(rows) + 1,
        rows=rows,
        picks=picks,
        teammates=tuple(teammates),
        suggestions=tuple([each for each in mystery.suggestions if each.seat in teammates]),
        proposal=mystery.proposal,
        notebook=mystery.notebook,
        fitting=count_fitting(deal.sizes, mystery.evidence) if is_counting else None,
        contradicts=step_against(rows, in_question) if deal.options.warnings else None,
        hint=mystery.hint,
        hint_contradicts=step_against(rows, mystery.hint) if mystery.hint else None,
    )


def views(state: State, seats: Sequence[int | None], is_paused: bool) -> list[View]:
    return [view(state, seat, is_paused) for seat in seats]
