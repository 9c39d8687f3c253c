"""What a table needs though nobody asked: deadlines, bots' turns, archiving and eviction.

Each step is safe to run twice, or in two processes at once.
"""

import asyncio
import logging
import math
import time
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tabletop.core.codec import deal_of, encode, encode_table
from tabletop.core.engine import Refused
from tabletop.core.registry import kind_of
from tabletop.core.rules import gaps, timing
from tabletop.core.table import Finished, Table
from tabletop.live import alarms, streams, tables
from tabletop.live.cache import announce_timed_changes, cached_tables
from tabletop.live.dispatch import Bot, dispatch
from tabletop.live.loop import in_thread, spawn
from tabletop.results import archive
from tabletop.storage import StoreUnavailable, idle

logger = logging.getLogger(__name__)
_settling: set[str] = set()


async def settle(code: str) -> None:
    table = await tables.read(code)
    while table.unarchived:
        table = await _archive(table.code, table.unarchived[0])
    for number, due in table.bots_due.items():
        if due <= time.time():
            await _play_bot(table, Bot(number, due))
    if timing.due(table) == table.idle_at <= time.time():
        await evict(table)


async def sweep_forever() -> None:
    """Hand deadlines that are near to Celery, and settle any that it has missed."""
    uptime, last_gap = tables.uptime(), 0
    while True:
        with suppress(StoreUnavailable):
            await uptime.beat()
            # After a gap, no table's place in the index of deadlines can be trusted.
            is_after_gap, newest, now = uptime.last_gap != last_gap, uptime.last_gap, time.time()
            horizon = math.inf if is_after_gap else now + alarms.SWEEP_SECONDS
            for code, due in await tables.store().due(horizon):
                if due > now and not is_after_gap:
                    alarms.set_if_near(code, due, now)
                elif code not in _settling:
                    _settling.add(code)
                    spawn(_settle_once(code))
            last_gap = newest
        announce_timed_changes(time.time())
        await asyncio.sleep(alarms.SWEEP_SECONDS)


async def follow_other_processes() -> None:
    async for changed in tables.store().changes():
        for code in [changed] if changed else list(cached_tables):
            if code in cached_tables:
                spawn(_refresh(code))


async def _refresh(code: str) -> None:
    try:
        await tables.refresh(code)
    except Refused:
        streams.end_for(code)


async def _settle_once(code: str) -> None:
    try:
        with suppress(Refused):  # It has gone.
            await settle(code)
    finally:
        _settling.discard(code)


async def _archive(code: str, finished: Finished) -> Table:
    game = finished.game
    # If another process has archived it since, these lines are not its log, and go unread.
    history = await tables.store().history(code)
    await in_thread(archive.archive, code, finished, history.entries)
    logger.info("Archived %s game %s, of %d moves", finished.spec.game, game.id, game.moves)

    def let_go(table: Table, content: Any, now: float) -> Table:
        rest = tuple(f for f in table.unarchived if f.game.id != game.id)
        return table if rest == table.unarchived else replace(table, unarchived=rest)

    return await tables.change(code, let_go)


async def _play_bot(table: Table, bot: Bot) -> None:
    if (game := table.running) and (seat := table.seat(bot.seat)):
        bots = kind_of(table.spec.game).bots
        move = await in_thread(bots.move, timing.bot_seat(table, game, seat))
        # The game may move on while a bot thinks. If it still has a turn, the sweep will ask again.
        with suppress(Refused):
            await dispatch(table.code, bot, move)


async def evict(table: Table) -> None:
    """An export evicts running games too. They are paused, since no server will be watching."""
    history, paused = await tables.store().history(table.code), gaps.interrupt(table, time.time())
    if await tables.store().load(table.code) is not None:
        await in_thread(
            idle.evict, table.code, encode_table(paused), encode(deal_of(table)), history
        )
        await tables.store().drop(table.code, table.revision)
