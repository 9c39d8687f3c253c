"""The bots over every mystery, and the coach on a long match, in CPU time.

Run it with `python -m benchmarks.mansion`.
"""

import time
from collections import Counter
from itertools import product
from statistics import mean

from mansion.bots import BOTS
from mansion.coaching import COACH
from mansion.engine import ENGINE
from mansion.engine.moves import SetMystery
from mansion.engine.state import Options, slugs_of
from packs.reading import read_folder
from packs.registry import kind_of
from tabletop.core.engine import Moment, Player
from tabletop.core.logs import Step
from tabletop.core.moves import Start
from tabletop.core.registry import BotSeat

DECK = read_folder(kind_of("mansion").starters[0]).content
PLAYERS = [Player(0), Player(1)]


def bot_move(state, seat, level):
    view = ENGINE.view(state, seat, False)
    return BOTS.move(BotSeat(seat, level, view, state.deal.options, f"bench:{seat}"))


def measure_bot(level):
    steps, slowest = Counter(), 0
    start = ENGINE.start(DECK, Options(), PLAYERS, "bench")
    for secret in product(*map(range, start.deal.sizes)):
        state = ENGINE.apply(start, 0, SetMystery(slugs_of(start.deal.columns, secret)), Moment(0))
        while state.mysteries[0].is_open:
            began = time.process_time()
            move = bot_move(state, 1, level)
            slowest = max(slowest, time.process_time() - began)
            state = ENGINE.apply(state, 1, move, Moment(0))
        mystery = state.mysteries[0]
        steps[len(mystery.rows) if mystery.is_solved else None] += 1
    unsolved = steps.pop(None, 0)
    print(
        f"{level}: mean {mean(steps.elements()):.3f} when solved, worst {max(steps)}, "
        f"unsolved {unsolved}, slowest move {slowest * 1000:.0f} ms"
    )


def measure_coach():
    state = ENGINE.start(DECK, Options(track=1000, rounds=3), PLAYERS, "bench")
    steps = [Step(0, None, Start(), state)]
    while not state.ending:
        seat = state.active[0].active_team
        move = bot_move(state, seat, "novice")
        state = ENGINE.apply(state, seat, move, Moment(0))
        steps.append(Step(0, seat, move, state))
    began = time.process_time()
    COACH.review(DECK, steps)
    guesses = sum(len(mystery.rows) for mystery in state.mysteries)
    print(f"coach: {guesses} guesses in {(time.process_time() - began) * 1000:.0f} ms")


if __name__ == "__main__":
    for level in reversed(BOTS.levels):
        measure_bot(level)
    measure_coach()
