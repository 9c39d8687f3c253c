"""What is measured. Every figure is a ratio of sums, so that long and short games add up fairly."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec import Struct
from msgspec.structs import astuple

LEAST_FOR_CHANGE = 4  # Lessons or pieces of homework.


class Tally(Struct, gc=False):
    """Beyond the first five, these are the names of `Result.metrics`."""

    games: float = 0
    won: float = 0
    team_games: float = 0
    part: float = 0  # For each team game, the share taken of an even share of its moves.
    cut_short: float = 0  # Stopped, or left before the end, and so not among `games`.
    actions: float = 0
    dials: float = 0
    dials_right: float = 0
    rulings: float = 0
    rulings_sound: float = 0
    guesses: float = 0
    guesses_sound: float = 0
    guess_quality: float = 0


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*map(astuple, tallies), strict=True)))


class Measure(NamedTuple):
    key: str
    title: StrOrPromise
    meaning: StrOrPromise
    good: str
    chances: str

    def of(self, tally: Tally) -> int | None:
        """Per cent, or None without a chance to show it."""
        chances = getattr(tally, self.chances)
        return round(100 * getattr(tally, self.good) / chances) if chances else None

    def change(self, history: Sequence[Tally]) -> int | None:
        """Points gained, from the earlier half of the occasions that tested it to the later."""
        tested = [tally for tally in history if getattr(tally, self.chances)]
        if len(tested) < LEAST_FOR_CHANGE:
            return None
        half = len(tested) // 2
        return (self.of(total(tested[-half:])) or 0) - (self.of(total(tested[:half])) or 0)


MEASURES = (
    Measure(
        "observation",
        _("Observation"),
        _("Symbols dialled or called out that were right."),
        "dials_right",
        "dials",
    ),
    Measure(
        "ruling_out",
        _("Ruling out"),
        _("Suspects ruled out whom the clues had really cleared."),
        "rulings_sound",
        "rulings",
    ),
    Measure(
        "sound_guesses",
        _("Sound guesses"),
        _("Mansion guesses that fitted every earlier answer."),
        "guesses_sound",
        "guesses",
    ),
    Measure(
        "guess_quality",
        _("Guess quality"),
        _("How much a guess found out, against the best possible."),
        "guess_quality",
        "guesses",
    ),
    Measure(
        "part_taken",
        _("Part taken"),
        _("Moves made at a shared table, out of an even share."),
        "part",
        "team_games",
    ),
)


class Figure(NamedTuple):
    measure: Measure
    value: int | None
    chances: int
    change: int | None

    @property
    def points(self) -> int:
        """The size of the change, up or down."""
        return abs(self.change or 0)


def figures(history: Sequence[Tally]) -> list[Figure]:
    """Given a tally for each occasion, oldest first."""
    whole = total(history)
    return [
        Figure(each, each.of(whole), round(getattr(whole, each.chances)), each.change(history))
        for each in MEASURES
    ]
