"""Shifts and the ranks they earn: four cases of five at the first try, in one run of a shift."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts.devices import Visitor
from accounts.models import Result, User
from accounts.ranks import Rank, wins_needed
from accounts.selectors import results_of
from accounts.services import promote
from accounts.signals import results_claimed
from tabletop.core.table import Table
from tabletop.models import GameRecord
from tabletop.results.archive import game_archived

_SHIFTS = {f"shift:{rank.value}": rank for rank in Rank}


class Standing(NamedTuple):
    """How near one run of a shift has brought a player to their next rank."""

    wins: int
    needed: int
    cases_left: int
    prize: Rank | None  # None if the shift is below the player's rank, or that is the highest.
    is_awarded: bool

    @property
    def is_passed(self) -> bool:
        return self.wins >= self.needed

    @property
    def is_within_reach(self) -> bool:
        return self.wins + self.cases_left >= self.needed

    @property
    def is_settled(self) -> bool:
        """Whether the cases that are left can no longer change the player's rank."""
        return self.is_awarded or self.prize is None or not self.is_within_reach

    @property
    def pips(self) -> list[bool]:
        return [number < self.wins for number in range(self.needed)]


def standing_after(record: GameRecord, visitor: Visitor) -> Standing | None:
    return _standing(visitor, record.series, record.run, record.length)


def standing_at(table: Table, visitor: Visitor) -> Standing | None:
    return _standing(visitor, table.playlist.series, table.run, len(table.playlist.specs))


@receiver(game_archived)
def promote_players(record: GameRecord, results: Sequence[Result], **kwargs: Any) -> None:
    if record.series in _SHIFTS:
        # In order of id, so that two archives never wait for each other's locks.
        for user_id in sorted(result.user_id for result in results if result.user_id):
            _review(user_id, record)


@receiver(results_claimed)
def promote_former_guest(user: User, game_ids: Sequence[UUID], **kwargs: Any) -> None:
    records = GameRecord.objects.filter(id__in=game_ids, series__in=_SHIFTS).defer("log")
    # Oldest first: each shift is judged by the rank that the ones before it earned.
    for record in records.order_by("finished_at"):
        _review(user.pk, record)


def _review(user_id: int, record: GameRecord) -> None:
    wins = _first_try_wins(Result.objects.filter(user=user_id), record.run)
    if wins.count() >= wins_needed(record.length):
        promote(user_id, shift=_SHIFTS[record.series], run=record.run, at=record.finished_at)


def _first_tries(run: str) -> QuerySet[GameRecord]:
    return GameRecord.objects.filter(run=run, attempt=1)


def _first_try_wins(results: QuerySet[Result], run: str) -> QuerySet[Result]:
    games = _first_tries(run).values("id")
    return results.filter(game_id__in=games, verdict=Result.Verdict.WON, ranked=True)


def _standing(visitor: Visitor, series: str, run: str, length: int) -> Standing | None:
    if (shift := _SHIFTS.get(series)) is None:
        return None
    rank = visitor.user.rank_enum if visitor.user else Rank.ROOKIE
    awarded = visitor.user.promotions.filter(run=run).first() if visitor.user else None
    return Standing(
        wins=_first_try_wins(results_of(visitor), run).count(),
        needed=wins_needed(length),
        cases_left=length - _first_tries(run).count(),
        prize=awarded.rank_enum if awarded else rank.next if shift.level >= rank.level else None,
        is_awarded=awarded is not None,
    )
