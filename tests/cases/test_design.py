import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cases.content import COLOURS
from cases.design.barcodes import confusable, difference, generate_barcodes
from cases.design.line_ups import NoLineUp, Role, generate_line_up

DECKS = tuple([f"{colour}{n}" for n in range(4)] for colour in COLOURS)


def spread(line_up):
    worn = Counter(trait for traits in line_up for trait in traits)
    return max(max(worn[c] for c in deck) - min(worn[c] for c in deck) for deck in DECKS)


@given(st.integers())
def test_generated_barcodes_differ_in_half_their_stripes(seed):
    barcodes = generate_barcodes(random.Random(seed))

    assert len(barcodes) == 4
    assert min(difference(*pair) for pair in combinations(barcodes, 2)) >= 6


def test_barcodes_three_stripes_apart_are_confusable_and_four_are_not():
    assert list(confusable(["111100000000", "100000000000", "111111110000"])) == [(0, 1)]


@pytest.mark.parametrize(("regulars", "extras"), [(6, 0), (13, 2), (28, 8), (60, 7), (256, 0)])
def test_a_line_up_is_balanced_with_and_without_its_extras(regulars, extras):
    roles = [Role(DECKS)] * regulars + [Role(DECKS, extra=True)] * extras

    line_up = generate_line_up(roles, random.Random(1))

    assert len(set(line_up)) == regulars + extras
    assert max(spread(line_up), spread(line_up[:regulars])) <= 1


def test_traits_without_a_choice_are_kept():
    portrait = Role(tuple([deck[0]] for deck in DECKS))
    roles = [Role(([DECKS[0][n % 4]], *DECKS[1:])) for n in range(1, 28)]

    first, *others = generate_line_up([portrait, *roles], random.Random(1))

    assert first == tuple(deck[0] for deck in DECKS)
    assert [traits[0] for traits in others] == [role.choices[0][0] for role in roles]
    assert spread([first, *others]) == 0


@pytest.mark.parametrize(("fixed", "count"), [(4, 2), (3, 5)])
def test_choices_that_force_twins_are_refused(fixed, count):
    role = Role(tuple(deck[:1] if at < fixed else deck for at, deck in enumerate(DECKS)))

    with pytest.raises(NoLineUp):
        generate_line_up([role] * count, random.Random(1))
