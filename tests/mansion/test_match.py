from collections import Counter
from itertools import product

import pytest

from mansion.engine import moves
from mansion.engine.state import Ending, Mode, Phase
from tabletop.core.engine import End, Player
from tests.support.matches import SECRET, WRONG, Match, starter_deck

SCORE_TABLE = {1: 14, 2: 12, 3: 10, 4: 9, 5: 8, 6: 7, 7: 6, 8: 5, 9: 4, 10: 3, 11: 2, 12: 0, 13: 0}


@pytest.mark.parametrize(("step", "holes"), SCORE_TABLE.items())
def test_the_score_table(step, holes):
    match = Match()
    match.turns(step)
    assert match.state.pegs == (0, holes)
    assert match.state.mysteries[0].is_solved == (step <= 12)
    assert match.view(1).task == "set"


def test_the_count_of_every_mystery():
    counts = Counter()
    for secret in product(range(6), repeat=4):
        match = Match()
        match.set(0, secret)
        match.guess(1, SECRET)
        [row] = match.view(None).mysteries[0].rows
        assert row.correct == len(set(enumerate(secret)) & set(enumerate(SECRET)))
        counts[row.correct] += 1
    assert counts == {0: 625, 1: 500, 2: 150, 3: 20, 4: 1}


def test_moves_out_of_turn_are_refused():
    match = Match()
    row = match.slugs(SECRET)
    assert match.refusal(1, moves.SetMystery(row)) == "not_your_turn"
    assert match.refusal(0, moves.MakeGuess(row)) == "not_set"
    match.set(0)
    assert match.refusal(0, moves.MakeGuess(row)) == "not_your_turn"
    assert match.refusal(1, moves.SetMystery(row)) == "already_set"
    match.guess(1, WRONG)
    assert match.refusal(1, moves.MakeGuess(row, step=1)) == "stale"
    assert match.refusal(1, moves.MakeGuess(row, mystery=2)) == "stale"


def test_both_teams_get_the_same_number_of_turns():
    match = Match()
    match.turns(1)
    assert match.outcome is None
    match.turns(2)
    assert match.outcome.verdicts == {0: "lost", 1: "won"}
    assert (match.outcome.subject, match.outcome.ranked) == ("people", True)


def test_the_higher_total_wins_when_both_pegs_arrive():
    match = Match()
    match.turns(6, 6, 6, 5)
    assert (match.state.pegs, match.state.winner) == ((15, 14), 0)


def test_a_tie_at_the_mansion_plays_another_round():
    match = Match()
    match.turns(1, 1)
    assert (match.outcome, match.state.round) == (None, 2)
    match.turns(13, 11)
    assert match.state.winner == 0


def test_first_to_arrive_wins_at_once():
    match = Match(first_to_arrive=True, track=10)
    match.turns(3)
    assert (match.state.ending, match.state.winner) == (Ending.ARRIVED, 1)


@pytest.mark.parametrize(("steps", "verdict"), [((7, 6), "won"), ((7, 7), "drawn")])
def test_a_round_limit(steps, verdict):
    match = Match(rounds=1)
    match.turns(*steps)
    assert match.outcome.verdicts[0] == verdict


def test_ending_early_counts_only_full_rounds_and_reveals_the_secret():
    match = Match(track=28)
    match.turns(7, 6, 1)
    match.set(1)
    match.do(None, End())
    assert (match.state.pegs, match.state.winner) == ((7, 20), 0)
    assert match.view(0).reveal.secret == SECRET


def test_both_teams_can_solve_at_once():
    match = Match(simultaneous=True)
    match.set(1, WRONG)
    assert match.state.phase is Phase.SETTING
    assert match.refusal(1, moves.MakeGuess(match.slugs(WRONG))) == "not_your_turn"
    match.set(0)
    assert [mystery.secret for mystery in match.view(0).mysteries] == [SECRET, None]
    match.guess(0, WRONG)
    assert (match.state.pegs, match.outcome) == ((14, 0), None)
    assert match.view(0).reveal.number == 2
    assert match.view(1).reveal is None
    match.guess(1, WRONG)
    match.guess(1)
    assert (match.state.pegs, match.state.winner) == ((14, 12), 0)


def test_the_beginner_board():
    match = Match(beginner=True)
    assert match.state.deal.sizes == (4, 4, 4)
    match.set(0, (3, 3, 3))
    match.solve(1, 2)
    assert match.state.pegs == (0, 12)
    assert "{" not in starter_deck().deck.tell((3, 3, 3))


def test_a_lone_player_solves_the_computers_mysteries():
    match = Match(1)
    assert (match.state.deal.mode, match.state.phase) == (Mode.SOLO, Phase.GUESSING)
    assert match.view(0).shown.secret is None
    match.solve(0, 6)
    match.solve(0, 6)
    assert (match.outcome.verdicts, match.outcome.subject) == ({0: "won"}, "solo")


@pytest.mark.parametrize(("step", "verdict"), [(12, "won"), (13, "lost")])
def test_one_mystery_alone_is_won_by_solving_it(step, verdict):
    match = Match(1, rounds=1)
    match.solve(0, step)
    assert match.outcome.verdicts == {0: verdict}


def test_the_computers_mystery_comes_from_the_seed():
    secrets = [Match(1, seed=seed).state.mysteries[0].secret for seed in "aabcd"]
    assert secrets[0] == secrets[1] and len(set(secrets)) == 4


@pytest.mark.parametrize(("heads", "shared"), [(2, False), (1, True)])
def test_a_shared_device_plays_both_teams_and_keeps_the_secret(heads, shared):
    match = Match([Player(0, heads)], shared=shared, simultaneous=True)
    match.do(0, moves.SuggestCards(match.slugs(SECRET)))
    match.set(0)
    view = match.view(0)
    assert (view.shown.secret, view.picks) == (None, (None,) * 4)
    match.solve(0, 1)
    match.set(0)
    match.solve(0, 2)
    assert (match.state.winner, match.outcome.ranked) == (1, False)
