from collections import Counter
from itertools import product
from math import log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mansion.engine.deduction import (
    Split,
    count_correct,
    count_fitting,
    first_contradiction,
    fitting_mysteries,
    most_informative_guess,
    split,
)

FULL = (6, 6, 6, 6)
IMPOSSIBLE = [((0, 0, 0, 0), 0), ((0, 0, 0, 1), 3)]

seeded = settings(derandomize=True, deadline=None, max_examples=40)


def every_mystery(sizes):
    return list(product(*map(range, sizes)))


def shared_cards(one, other):
    return len(set(enumerate(one)) & set(enumerate(other)))


def brute_force(sizes, evidence):
    return [
        mystery
        for mystery in every_mystery(sizes)
        if all(shared_cards(guess, mystery) == correct for guess, correct in evidence)
    ]


@st.composite
def positions(draw):
    """A board, honest evidence about one of its mysteries, and a further guess."""
    sizes = tuple(draw(st.lists(st.integers(3, 6), min_size=3, max_size=4)))
    cards = st.sampled_from(every_mystery(sizes))
    mystery = draw(cards)
    guesses = draw(st.lists(cards, max_size=6))
    return sizes, [(guess, shared_cards(guess, mystery)) for guess in guesses], draw(cards)


def test_a_card_counts_only_in_its_own_category():
    assert count_correct((0, 1, 2, 3), (1, 0, 3, 2)) == 0
    assert count_correct((0, 1, 2, 3), (0, 2, 1, 3)) == 2


def test_the_count_is_right_for_every_mystery():
    guess = (4, 0, 5, 0)
    for mystery in every_mystery(FULL):
        assert count_correct(guess, mystery) == shared_cards(guess, mystery)


def test_every_first_guess_splits_the_full_board_alike():
    splits = {split(FULL, [], guess).parts for guess in every_mystery(FULL)}
    assert splits == {(625, 500, 150, 20, 1)}


def test_a_split_measures_itself():
    halves_and_quarters = Split((4, 2, 0, 1, 1))
    assert halves_and_quarters.total == 8
    assert halves_and_quarters.expected_left == 2.75
    assert halves_and_quarters.bits == 1.75


@seeded
@given(positions())
def test_the_mysteries_that_fit_match_brute_force(position):
    sizes, evidence, _ = position
    expected = brute_force(sizes, evidence)
    assert fitting_mysteries(sizes, evidence) == expected
    assert count_fitting(sizes, evidence) == len(expected)


@seeded
@given(positions())
def test_a_split_matches_brute_force(position):
    sizes, evidence, guess = position
    counts = Counter(shared_cards(guess, mystery) for mystery in brute_force(sizes, evidence))
    assert split(sizes, evidence, guess).parts == tuple(counts[n] for n in range(len(sizes) + 1))


@seeded
@given(positions())
def test_no_guess_reveals_more_than_the_most_informative(position):
    sizes, evidence, _ = position
    most = max(split(sizes, evidence, guess).bits for guess in every_mystery(sizes))
    chosen = most_informative_guess(sizes, evidence)
    assert split(sizes, evidence, chosen).bits == pytest.approx(most)


@seeded
@given(positions())
def test_the_first_of_equal_guesses_is_chosen_so_that_old_logs_replay(position):
    sizes, evidence, _ = position
    chosen = most_informative_guess(sizes, evidence)
    best = split(sizes, evidence, chosen)
    assert chosen == next(g for g in every_mystery(sizes) if split(sizes, evidence, g) == best)


def test_the_most_informative_guess_need_not_fit():
    evidence = [((0, 0, 0, 0), 3)]
    fitting = brute_force(FULL, evidence)
    chosen = most_informative_guess(FULL, evidence)
    assert split(FULL, evidence, chosen).bits > max(split(FULL, evidence, g).bits for g in fitting)


def test_a_guess_that_could_win_is_preferred_among_equals():
    evidence = [((5, 5, 5, card), 3) for card in range(4)]
    chosen = most_informative_guess(FULL, evidence)
    assert chosen in {(5, 5, 5, 4), (5, 5, 5, 5)}
    assert split(FULL, evidence, chosen).bits == log2(2)


def test_the_earliest_contradicted_step_is_named():
    evidence = [((0, 0, 0, 0), 1), ((1, 1, 1, 1), 0), ((2, 2, 2, 2), 2)]
    assert first_contradiction(evidence, (3, 3, 3, 3)) == 0
    assert first_contradiction(evidence, (0, 1, 3, 3)) == 1
    assert first_contradiction(evidence, (0, 2, 3, 3)) == 2
    assert first_contradiction(evidence, (0, 2, 2, 3)) is None


def test_impossible_evidence_leaves_nothing_to_weigh():
    assert count_fitting(FULL, IMPOSSIBLE) == 0
    with pytest.raises(ValueError, match="No mystery fits"):
        split(FULL, IMPOSSIBLE, (1, 1, 1, 1))
    with pytest.raises(ValueError, match="No mystery fits"):
        most_informative_guess(FULL, IMPOSSIBLE)


@pytest.mark.parametrize("guess", [(0, 0, 0), (0, 0, 0, 6), (0, 0, 0, -1)])
def test_a_guess_must_be_on_the_board(guess):
    with pytest.raises(ValueError, match="not on this board"):
        count_fitting(FULL, [(guess, 0)])


@pytest.mark.parametrize("correct", [-1, 5])
def test_a_count_must_be_possible(correct):
    with pytest.raises(ValueError, match="cannot have"):
        count_fitting(FULL, [((0, 0, 0, 0), correct)])
