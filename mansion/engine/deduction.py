"""What follows from the evidence: the questions that the assists, coach and bots ask.

A guess or count that is impossible on the board raises `ValueError`. So does asking about the
next guess when no mystery fits, which honest counts never bring about.
"""

from dataclasses import dataclass
from math import log2
from operator import eq

from mansion.engine.board import Cards, Evidence, Sizes, board_of


@dataclass(frozen=True, slots=True)
class Split:
    """How a guess divides the mysteries that fit: `parts[n]` of them would answer `n` right."""

    parts: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.parts)

    @property
    def expected_left(self) -> float:
        """How many mysteries will still fit afterwards, on average. A win leaves one."""
        return sum(part * part for part in self.parts) / self.total

    @property
    def bits(self) -> float:
        """How much the answer will reveal, on average. Each bit halves the field."""
        return sum(part * log2(self.total / part) for part in self.parts if part) / self.total


def count_correct(guess: Cards, mystery: Cards) -> int:
    return sum(map(eq, guess, mystery))


def fitting_mysteries(sizes: Sizes, evidence: Evidence) -> list[Cards]:
    """The mysteries that would have given every count in `evidence`, in ascending order."""
    board = board_of(sizes)
    return board.members(board.fitting(evidence))


def count_fitting(sizes: Sizes, evidence: Evidence) -> int:
    return board_of(sizes).fitting(evidence).bit_count()


def first_contradiction(evidence: Evidence, guess: Cards) -> int | None:
    """The index of the earliest step which proves that `guess` is not the mystery, if any."""
    for index, (earlier, correct) in enumerate(evidence):
        if count_correct(earlier, guess) != correct:
            return index
    return None


def split(sizes: Sizes, evidence: Evidence, guess: Cards) -> Split:
    board = board_of(sizes)
    mysteries = board.fitting(evidence)
    if not mysteries:
        raise ValueError("No mystery fits the evidence.")
    return Split(tuple(part.bit_count() for part in board.partition(mysteries, guess)))


def most_informative_guess(sizes: Sizes, evidence: Evidence) -> Cards:
    """The guess whose split has the most bits. It need not fit, but wins a tie if it does."""
    board = board_of(sizes)
    return board.best_guesses(board.fitting(evidence), limit=1)[0]
