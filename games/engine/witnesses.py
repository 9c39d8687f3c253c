"""Hearing statements, and sharing them out among the players."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from cases.witnesses.solver import Solver
from cases.witnesses.statements import Statement, holds, lies_at
from games.engine import moves
from games.engine.state import Card, Deal, Held, Phase, State
from tabletop.core.engine import Moment, require


def solver_of(deal: Deal) -> Solver:
    return solver_for(deal.cards, deal.case.culprits, lies_at(deal.case.witnesses))


@lru_cache(maxsize=256)
def solver_for(cards: tuple[Card, ...], culprits: int, lies: int) -> Solver:
    return Solver(dict(cards), culprits, lies)


def readable(state: State, seat: int | None) -> tuple[Statement, ...]:
    """Those on the table, and this seat's own."""
    face_down = {held.id for held in state.held if held.seat != seat}
    return tuple([statement for statement in state.statements if statement.id not in face_down])


def open_answers(state: State, *, keeping: str) -> int:
    """Those that a reason must refute: it may pass over anyone who was rightly ruled out."""
    solver = solver_of(state.deal)
    gone = {*solver.cleared(state.statements, state.caught)}.intersection(state.ruled_out)
    return solver.among(without=gone - {keeping}, caught=state.caught)


def lie_in(deal: Deal) -> Statement | None:
    culprits = [card.traits for card in deal.culprits]
    return next((each for each in deal.statements if not holds(each, *culprits)), None)


def hear(state: State, count: int) -> State:
    """The next statements of the deal. After the last there is nothing more to search for."""
    new = state.deal.statements[state.heard : state.heard + count]
    state = replace(state, heard=state.heard + len(new), put_away=state.ruled_out, step=None)
    if state.heard == len(state.deal.statements):
        state = replace(state, phase=Phase.REASONING)
    return _hand_out(state, [(statement.id, statement.witness) for statement in new])


def show(state: State, seat: int, move: moves.ShowStatement, moment: Moment) -> State:
    require(any(each.id == move.statement for each in readable(state, seat)), "not_your_statement")
    return lay_down(state, {move.statement})


def lay_down(state: State, ids: set[str]) -> State:
    return _assisted(replace(state, held=tuple(h for h in state.held if h.id not in ids)))


def after_arrival(state: State, seat: int) -> State:
    """A newcomer is given a statement by whoever has most, if they can spare one."""
    [(giver, count)] = Counter(held.seat for held in state.held).most_common(1)
    if count == 1 or seat not in state.people:
        return state
    given = [held for held in state.held if held.seat == giver][-1]
    held = (each._replace(seat=seat) if each == given else each for each in state.held)
    return replace(state, held=tuple(held))


def after_departure(state: State) -> State:
    """A leaver's statements go to the others, and a last player's all go on the table."""
    holders = state.people if len(state.people) > 1 else ()
    kept = tuple(held for held in state.held if held.seat in holders)
    loose = [(held.id, held.witness) for held in state.held if held not in kept]
    return _hand_out(replace(state, held=kept), loose)


def _hand_out(state: State, statements: list[tuple[str, str]]) -> State:
    """By their numbers, round the table. Bots hold none: they could not read them out."""
    people, held = state.people, list(state.held)
    if state.deal.case.share_statements and len(people) > 1:
        ids = [statement.id for statement in state.deal.statements]
        held += [
            Held(id, witness, people[ids.index(id) % len(people)]) for id, witness in statements
        ]
    return _assisted(replace(state, held=tuple(held)))


def _assisted(state: State) -> State:
    deal = state.deal
    if not deal.options.assist:
        return state
    # With every statement out at once there would be no game, so one is left to the players.
    left = None if deal.case.search else deal.statements[-1]
    cleared = solver_of(deal).cleared(each for each in readable(state, None) if each != left)
    return replace(state, ruled_out=tuple(dict.fromkeys([*state.ruled_out, *cleared])))
