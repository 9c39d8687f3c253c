"""A mansion match played straight on the engine, with its steps kept for the coach."""

from functools import cache

import pytest

from mansion.engine import ENGINE, moves
from mansion.engine.state import Options, slugs_of
from packs.reading import read_folder
from packs.registry import kind_of
from tabletop.core.engine import Moment, Player, Refused, Tick
from tabletop.core.logs import Step
from tabletop.core.moves import Start

SECRET, WRONG = (0, 1, 2, 3), (5, 5, 5, 5)


@cache
def starter_deck(index=0):
    return read_folder(kind_of("mansion").starters[index]).content


class Match:
    def __init__(self, players=2, content=None, seed="seed", **options):
        if isinstance(players, int):
            players = [Player(seat) for seat in range(players)]
        state = ENGINE.start(content or starter_deck(), Options(**options), players, seed)
        self.steps = [Step(0, None, Start(), state)]

    @property
    def state(self):
        return self.steps[-1].state

    @property
    def outcome(self):
        return ENGINE.outcome(self.state)

    def view(self, seat, paused=False):
        return ENGINE.view(self.state, seat, paused)

    def do(self, seat, move, at=0, absent=()):
        state = ENGINE.apply(self.state, seat, move, Moment(at, absent))
        self.steps.append(Step(at, seat, move, state))

    def refusal(self, seat, move):
        with pytest.raises(Refused) as refused:
            self.do(seat, move)
        return refused.value.reason

    def slugs(self, cards):
        return slugs_of(self.state.deal.columns, cards)

    def set(self, seat, cards=SECRET, **moment):
        self.do(seat, moves.SetMystery(self.slugs(cards)), **moment)

    def guess(self, seat, cards=SECRET, **moment):
        self.do(seat, moves.MakeGuess(self.slugs(cards)), **moment)

    def solve(self, seat, step):
        """Solve the seat's mystery on this step. Step 13 fails to."""
        secret = self.state.task_of(self.state.member(seat)).secret
        wrong = ((secret[0] + 1) % self.state.deal.sizes[0], *secret[1:])
        for cards in ([wrong] * (step - 1) + [secret])[:12]:
            self.guess(seat, cards)

    def turns(self, *steps):
        """Seats 1 and 0 solve in turn, on these steps."""
        for step in steps:
            solver = self.state.active[0].solver
            self.set(1 - solver)
            self.solve(solver, step)

    def tick(self):
        self.do(None, Tick(), at=ENGINE.deadline(self.state))
