from itertools import product

import pytest

from mansion.bots import BOTS
from mansion.content import Card, Category, Deck, Mansion
from tabletop.core.engine import Player
from tabletop.core.registry import BotSeat
from tests.support.matches import Match

TWO_BOTS = [Player(0, is_bot=True), Player(1, is_bot=True)]


def bot_seat(match, seat, level="mastermind", seed="bots"):
    return BotSeat(seat, level, match.view(seat), match.state.deal.options, f"{seed}:{seat}")


def play_out(match, level):
    while not match.outcome:
        bots = [bot_seat(match, seat, level) for seat in (0, 1)]
        bot = next(bot for bot in bots if BOTS.pause(bot) is not None)
        match.do(bot.seat, BOTS.move(bot))


@pytest.mark.parametrize(("level", "simultaneous"), list(product(BOTS.levels, [False, True])))
def test_two_bots_finish_a_match(level, simultaneous):
    match = Match(TWO_BOTS, opponent=level, simultaneous=simultaneous)
    play_out(match, level)
    assert sorted(match.outcome.verdicts.values()) == ["lost", "won"]
    assert match.outcome.subject == level
    assert len({mystery.secret for mystery in match.state.mysteries}) > 1


@pytest.mark.parametrize("sizes", [(3, 3, 3), (6, 3, 5), (3, 6, 4, 5), (6, 6, 6, 6)])
def test_the_mastermind_solves_any_deck_within_nine_steps(sizes):
    categories = tuple(
        Category(f"c{index}", "", tuple(Card(f"k{card}", "", "") for card in range(size)))
        for index, size in enumerate(sizes)
    )
    match = Match(TWO_BOTS, Mansion(Deck("", categories)), track=1000, rounds=4)
    play_out(match, "mastermind")
    assert all(mystery.is_solved and len(mystery.rows) <= 9 for mystery in match.state.mysteries)


def test_the_mastermind_varies_its_opening():
    match = Match([Player(0), Player(1, is_bot=True)])
    match.set(0)
    openings = {str(BOTS.move(bot_seat(match, 1, seed=seed)).cards) for seed in range(5)}
    assert len(openings) == 5


def test_a_bot_leaves_the_cards_to_the_people_in_its_team():
    match = Match([Player(2), *TWO_BOTS])
    assert BOTS.pause(bot_seat(match, 1)) is None
    match.set(2)
    assert BOTS.pause(bot_seat(match, 0)) == 2
