"""Running many tables from synchronous code. Every change is a move, sent through `dispatch`.

Never call these inside a transaction: live code has connections of its own, and would wait for it.
"""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from msgspec.structs import replace

from accounts.models import Result
from tabletop import services
from tabletop.core.engine import Move, Refused
from tabletop.core.managed_moves import GiveExtraTime
from tabletop.core.rules import playing, seating
from tabletop.core.table import ManagedTable, Played, Playlist, Table
from tabletop.live import loop, streams, tables, upkeep
from tabletop.live.cache import cached_tables
from tabletop.live.dispatch import SYSTEM, dispatch
from tabletop.models import GameRecord, TableRecord
from tabletop.storage import StoreUnavailable
from tabletop.supervision.activities import extra_time_in, progress_of

logger = logging.getLogger(__name__)


def read_table(code: str) -> Table:
    return loop.run(tables.read(code))


def read_tables(codes: Sequence[str]) -> list[Table | None]:
    """None for one that is lost or broken, so that the rest can still be shown."""

    async def read(code: str) -> Table | None:
        # One that feeds a stream is kept current, and costs nothing to read.
        if (cached := cached_tables.get(code)) and cached.watchers:
            return cached.table
        await asyncio.sleep(0)  # Reading the embedded store never yields, and moves come first.
        try:
            return await tables.read(code)
        except StoreUnavailable:
            raise
        except Exception as error:
            if not isinstance(error, Refused):
                logger.exception("A table's deadlines could not be settled.")
            return None

    async def read_all() -> list[Table | None]:
        return [await read(code) for code in codes]

    return loop.run(read_all())


def send(codes: Iterable[str], move: Move, key: str = "") -> list[Refused]:
    """Make one move at all these tables at once, and return any refusals.

    A table that has already had this idempotency `key` is left as it is.
    """

    async def attempt(code: str) -> Refused | None:
        try:
            await dispatch(code, SYSTEM, move, idempotency_key=key)
            await upkeep.settle(code)  # Run whatever is now due, such as a deal or archiving.
        except Refused as refusal:
            return refusal
        return None

    async def to_all(codes: list[str]) -> list[Refused | None]:
        return await asyncio.gather(*map(attempt, codes))

    return [refusal for refusal in loop.run(to_all(list(codes))) if refusal]


def give_extra_time(table: Table, factor: float) -> None:
    """Lengthen a running clock, for a pupil who needs longer than it was dealt with."""
    if (game := table.running) is None:
        return
    had, now = max(game.extra_time, extra_time_in(table.spec)), time.time()
    if factor > had and (progress := progress_of(table, now)) and progress.ends_at:
        seconds = round((progress.ends_at - table.elapsed(now)) * (factor / had - 1))
        send([table.code], GiveExtraTime(game.id, factor, seconds))


def reopen_table(code: str, playlist: Playlist, managed: ManagedTable) -> None:
    """Open a table that the store has lost, at the first game that it had not finished."""
    history = tuple(
        map(_played, GameRecord.objects.filter(code=code).defer("log").order_by("finished_at"))
    )
    position = min(history[-1].position + 1, len(playlist.specs) - 1) if history else 0
    table = replace(services.new_table(code, playlist, managed), history=history, position=position)
    loop.run(tables.create(seating.seat_bots(table)))


def destroy_tables(records: QuerySet[TableRecord]) -> None:
    """Any game at them that is not archived yet goes too."""

    async def drop(code: str) -> None:
        while stored := await tables.store().load(code):
            await tables.store().drop(code, stored.revision)
        streams.end_for(code)

    codes = list(records.values_list("code", flat=True))
    TableRecord.objects.filter(code__in=codes).delete()
    for code in codes:
        loop.run(drop(code))


def _played(game: GameRecord) -> Played:
    is_win = Result.objects.filter(game_id=game.id, verdict=Result.Verdict.WON).exists()
    # Seats are numbered afresh, so the verdict is the whole table's.
    verdicts = ((playing.NO_SEAT, "won" if is_win else "lost"),)
    return Played(
        str(game.id), game.position, game.attempt, game.title, verdicts, game.seconds, is_win
    )
