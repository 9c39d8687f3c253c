"""Each guess of a match, weighed by what its team knew when they made it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mansion.engine.board import Cards, Sizes
from mansion.engine.deduction import Split, most_informative_guess, split
from mansion.engine.state import Guess, Mystery, Row, State, evidence_of
from mansion.engine.view import step_against


class Appraisal(NamedTuple):
    guess: Guess
    split: Split
    contradicts: int | None  # The number of the first step that rules it out.
    best: Cards
    best_split: Split

    @property
    def before(self) -> int:
        return self.split.total

    @property
    def after(self) -> int:
        return self.split.parts[self.guess.correct]

    @property
    def solves(self) -> bool:
        return self.guess.correct == len(self.guess.cards)

    @property
    def quality(self) -> float:
        """Its share of the most that could be learned. With nothing to learn, only a win counts."""
        if self.before == 1:
            return float(self.solves)
        return min(1.0, self.split.bits / self.best_split.bits)


class PlayedGuess(NamedTuple):
    """A guess, and where it falls among the states of a replay."""

    position: int
    mystery: Mystery  # As it stood afterwards.
    seats: tuple[int, ...]
    by_people: bool
    appraisal: Appraisal


@lru_cache(maxsize=4096)
def appraise(sizes: Sizes, earlier: tuple[Row, ...], guess: Guess) -> Appraisal:
    evidence = evidence_of(earlier)
    best = most_informative_guess(sizes, evidence)
    return Appraisal(
        guess=guess,
        split=split(sizes, evidence, guess.cards),
        contradicts=step_against(earlier, guess.cards),
        best=best,
        best_split=split(sizes, evidence, best),
    )


def changes(before: State, after: State) -> Iterator[tuple[Mystery, Mystery]]:
    """Each mystery that was open before a move, and what the move made of it."""
    for mystery in before.open_mysteries:
        yield mystery, after.mysteries[mystery.number - 1]


def played_guesses(states: Sequence[State]) -> Iterator[PlayedGuess]:
    for position in range(1, len(states)):
        before = states[position - 1]
        for was, now in changes(before, states[position]):
            if len(now.rows) > len(was.rows) and (guess := now.rows[-1]):
                team = before.team(now.solver)
                yield PlayedGuess(
                    position=position,
                    mystery=now,
                    seats=tuple(member.seat for member in team),
                    by_people=not all(member.is_bot for member in team),
                    appraisal=appraise(before.deal.sizes, was.rows, guess),
                )
