"""Who took part in a finished game. Engines and logs know only the numbers of seats."""

from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from tabletop.core.engine import Verdict
from tabletop.core.table import Finished, Owner
from tabletop.results.coaching import Metrics


class LastSeat(NamedTuple):
    number: int
    verdict: Verdict | None  # None if they had left it before the end.


class Participation:
    def __init__(self, finished: Finished) -> None:
        self._former = finished.game.former_owners
        self._final = {seat.number: seat.owners for seat in finished.seats}
        self._verdicts = finished.outcome.verdicts

    def owners_at(self, step: int, seat: int) -> tuple[Owner, ...]:
        """Who sat in a seat when this entry of the log was made."""
        for former in self._former:
            if former.seat == seat and step < former.until:
                return former.owners
        return self._final.get(seat, ())

    @cached_property
    def last_seats(self) -> dict[Owner, LastSeat]:
        """Everyone once, however many seats they have had."""
        seats = {o: LastSeat(former.seat, None) for former in self._former for o in former.owners}
        for number in sorted(self._final, key=lambda number: (number in self._verdicts, number)):
            last = LastSeat(number, self._verdicts.get(number))
            seats |= dict.fromkeys(self._final[number], last)
        return seats

    def with_shares(self, metrics: Metrics) -> Metrics:
        """Add each person's `part` of an even share of the moves, if there were others to share."""
        actions = {owner: metrics.get(owner, {}).get("actions", 0) for owner in self.last_seats}
        # People who shared one seat throughout made the same moves, and count once.
        parties = {(self.last_seats[owner].number, count) for owner, count in actions.items()}
        if len(parties) < 2 or not (even_share := fmean(count for _, count in parties)):
            return metrics
        return {
            owner: {**metrics.get(owner, {}), "team_games": 1, "part": min(1, count / even_share)}
            for owner, count in actions.items()
        }
