"""Every mystery of a board, indexed so that a set of mysteries is one integer.

Bit `n` of a set stands for `Board.mysteries[n]`. Narrowing a set is then one `&`, and
measuring it one `bit_count()`, which is what lets us weigh every guess at every step.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import log2
from typing import TypeAlias

Sizes: TypeAlias = tuple[int, ...]
"""How many cards each category holds."""

Cards: TypeAlias = tuple[int, ...]
"""A mystery or a guess: the index of one card from each category."""

Evidence: TypeAlias = Sequence[tuple[Cards, int]]
"""The guesses so far, each with how many of its cards were right."""

MysterySet: TypeAlias = int


class Board:
    """The lookup tables for one shape of deck. `board_of` shares them between callers."""

    def __init__(self, sizes: Sizes) -> None:
        self.mysteries: tuple[Cards, ...] = tuple(product(*map(range, sizes)))
        self.everything: MysterySet = (1 << len(self.mysteries)) - 1
        self._holders = [[0] * size for size in sizes]  # The mysteries that hold each card.
        for bit, mystery in enumerate(self.mysteries):
            for holders, card in zip(self._holders, mystery, strict=True):
                holders[card] |= 1 << bit
        self._by_count = dict(zip(self.mysteries, self._tabulate_counts(), strict=True))
        # Whole millionths of a bit, so that equal guesses tie exactly on every platform.
        self._n_log_n = [round(1e6 * n * log2(n or 1)) for n in range(len(self.mysteries) + 1)]

    def members(self, mysteries: MysterySet) -> list[Cards]:
        return [cards for bit, cards in enumerate(self.mysteries) if mysteries >> bit & 1]

    def partition(self, mysteries: MysterySet, guess: Cards) -> list[MysterySet]:
        """Divide `mysteries` by how many cards of `guess` they share, from none to all."""
        return [mysteries & part for part in self._parts(guess)]

    def fitting(self, evidence: Evidence) -> MysterySet:
        mysteries = self.everything
        for guess, correct in evidence:
            parts = self._parts(guess)
            if correct not in range(len(parts)):
                raise ValueError(f"The guess {guess} cannot have {correct} cards right.")
            mysteries &= parts[correct]
        return mysteries

    def best_guesses(self, mysteries: MysterySet, limit: int) -> list[Cards]:
        """The guesses whose counts say most about `mysteries` (by entropy), best first.

        Among equals, one that could be the answer leads. Guesses that cut parts of the same
        sizes are nearly always mirror images, so only the first of them is offered.
        """
        if not mysteries:
            raise ValueError("No mystery fits the evidence.")
        by_shape: dict[tuple[int, ...], Cards] = {}
        for guess in product(*[_unlike_cards(mysteries, holders) for holders in self._holders]):
            parts = self._by_count[guess]
            by_shape.setdefault(tuple([(mysteries & part).bit_count() for part in parts]), guess)
        shapes = sorted(by_shape, key=self._rank)
        return [by_shape[shape] for shape in shapes[:limit]]

    def _parts(self, guess: Cards) -> tuple[MysterySet, ...]:
        if guess not in self._by_count:
            raise ValueError(f"The guess {guess} is not on this board.")
        return self._by_count[guess]

    def _rank(self, shape: tuple[int, ...]) -> tuple[int, bool]:
        cannot_win = shape[-1] == 0
        return sum([self._n_log_n[size] for size in shape]), cannot_win

    def _tabulate_counts(self) -> list[tuple[MysterySet, ...]]:
        """For each guess in order, the mysteries that would answer it with 0, 1, 2 and so on.

        Guesses grow a category at a time: a mystery that holds the added card moves up one
        count, and every other stays where it was.
        """
        rows: list[tuple[MysterySet, ...]] = [(self.everything,)]
        for holders in self._holders:
            rows = [
                tuple(
                    (same & ~holding) | (one_fewer & holding)
                    for same, one_fewer in zip((*row, 0), (0, *row), strict=True)
                )
                for row in rows
                for holding in holders
            ]
        return rows


def _unlike_cards(mysteries: MysterySet, holders: Sequence[MysterySet]) -> list[int]:
    """One category's cards, less any that go with just the same other cards as an earlier one.

    Two such cards cut parts of the same sizes, so only the first need be tried.
    """
    first: dict[MysterySet, int] = {}
    for card, holding in enumerate(holders):
        offset = holding.bit_length() - holders[0].bit_length()
        first.setdefault((mysteries & holding) >> offset, card)
    return list(first.values())


@lru_cache(maxsize=16)
def board_of(sizes: Sizes) -> Board:
    return Board(sizes)
