"""Plays a case many times over with the game's engine, to tell a curator how hard it is.

The team reasons perfectly and always draws from the most telling colour. Its searching is not
played: how long that takes is an assumption, written down in `cases.design.pace`.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb, prod
from statistics import fmean

from msgspec.structs import replace

from cases.content import COLOURS, SHAPES, CaseFile, Colour, Difficulty, Museum, Scene, Spot
from cases.design import pace
from games.engine import dealing, evidence
from games.engine.deduction import expected_left, fits
from games.engine.state import Card, Options, State
from tabletop.core.engine import Player

MOST_DEALS, FEWEST_DEALS = 200, 15
WORK = 11_500  # For one forecast, in the units of `_deals_for`: about an eighth of a second.
TIMINGS = 1000  # Runs of the clock for each team, shared among the deals.

_PLAYERS = (Player(0), Player(1))
# A draft may have no scenes yet, and the deal needs one.
_SCENE = Scene("any", "any", "any", (Spot(0, 0, 10),) * len(SHAPES))

Candidates = Sequence[tuple[Card, ...]]  # For each culprit, the suspects who still fit.


@dataclass(frozen=True)
class Forecast:
    deals: int
    clues: dict[int, float]  # The share of deals that need this many clues, free ones aside.
    mean_clues: float
    wins: dict[str, float]  # By team.
    seconds: dict[str, float]  # That each team needs on average, were there no clock.
    difficulty: Difficulty


def simulate(museum: Museum, case: CaseFile, *, deals: int | None = None) -> Forecast:
    """The same case always gets the same forecast, so a change in it is a change in the rules."""
    deals = deals or _deals_for(museum, case)
    museum, options = replace(museum, scenes=(_SCENE,), cases=(case,)), Options(case.slug)
    games = [_play(dealing.start(museum, options, _PLAYERS, str(seed))) for seed in range(deals)]

    needed = Counter(len(odds) - 1 for odds in games)
    mean_clues = fmean(needed.elements())
    teams = pace.TEAMS.items()
    return Forecast(
        deals=deals,
        clues={clues: needed[clues] / deals for clues in range(min(needed), max(needed) + 1)},
        mean_clues=mean_clues,
        wins={name: _chance(case, team, games) for name, team in teams},
        seconds={name: mean_clues * pace.seconds_a_clue(case, team) for name, team in teams},
        difficulty=pace.suggested_difficulty(case, mean_clues),
    )


def _deals_for(museum: Museum, case: CaseFile) -> int:
    """A large case gets fewer deals, so that it is answered as quickly."""
    pool = sum(not suspect.extra for suspect in museum.suspects)
    to_shuffle, to_narrow = 20 + pool // 3, min(case.line_up or pool, pool) * case.culprits
    return max(FEWEST_DEALS, min(MOST_DEALS, WORK // (to_shuffle + to_narrow)))


def _play(state: State) -> list[float]:
    """The chance of winning if time ran out after 0, 1, 2... clues, until it is certain."""
    to_arrest = 0 if state.deal.case.named_culprits else len(state.deal.culprits)
    candidates, odds, new = [state.deal.cards] * to_arrest, [], state.drawn
    while True:
        candidates = [
            tuple([card for card in cards if fits(card, new, culprit)])
            for culprit, cards in enumerate(candidates)
        ]
        wanted = set(evidence.missing_clues(state))
        odds.append(0 if wanted else _odds_of_guessing(candidates))
        decks = {colour: deck for colour in COLOURS if (deck := evidence.deck(state, colour))}
        if odds[-1] == 1 or not decks:
            return odds
        colour = _best_colour(decks, wanted, candidates)
        state = evidence.take(state, decks[colour][0], colour, is_free=False)
        new = state.drawn[-1:]


def _odds_of_guessing(candidates: Candidates) -> float:
    """Culprits whom the clues cannot tell apart may be arrested in any order."""
    return 1 / prod(comb(len(cards), guilty) for cards, guilty in Counter(candidates).items())


def _best_colour(
    decks: dict[Colour, tuple[str, ...]], wanted: set[str], candidates: Candidates
) -> Colour:
    """Wanted clues first; then the fewest suspects left, on average, after the top tile."""

    def left_after(colour: Colour) -> float:
        # The candidates fit every clue so far, so none need be checked again.
        return sum(expected_left(cards, (), 0, colour, len(decks[colour])) for cards in unsettled)

    unsettled = [cards for cards in candidates if len(cards) > 1]
    return min([c for c in decks if not wanted.isdisjoint(decks[c])] or decks, key=left_after)


def _chance(case: CaseFile, team: pace.Team, games: list[list[float]]) -> float:
    rng = random.Random(0)
    runs = games * max(1, TIMINGS // len(games))
    return fmean(odds[min(pace.clues_in_time(case, team, rng), len(odds) - 1)] for odds in runs)
