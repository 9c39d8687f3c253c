from typing import NamedTuple

from django_stubs_ext import StrOrPromise


class Measure(NamedTuple):
    """A skill that a class's reports show: one sum of `Result.metrics` over another.

    Metrics of the same name add up, whichever game they come from.
    """

    key: str
    title: StrOrPromise
    meaning: StrOrPromise
    good: str
    chances: str

    def of(self, sums: object) -> int | None:
        """Per cent, or None without a chance to show it. `sums` has an attribute a metric."""
        chances = getattr(sums, self.chances)
        return round(100 * getattr(sums, self.good) / chances) if chances else None
