"""Time in which no server ran, or by which its clock was set back, is not time in play."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tabletop.core.rules import managed, playing
from tabletop.core.table import Pause, Table


class Gap(Struct, frozen=True):
    number: int  # Higher for each gap, whatever the clock has done.
    start: float
    end: float  # Before the start, if the clock was set back.


def allow_for(table: Table, gaps: Sequence[Gap], content: Any) -> Table:
    """Settle what was due before each gap, and put everything else off until after it."""
    if not gaps or gaps[-1].number <= table.last_gap:
        return table
    for gap in gaps:
        if gap.number > table.last_gap:
            table = _put_off(managed.catch_up(table, content, gap.start), gap.end - gap.start)
            table = interrupt(table, gap.end) if gap.end > gap.start else table
    version = table.version + bool(table.running)
    return replace(table, last_gap=gaps[-1].number, version=version)


def interrupt(table: Table, now: float) -> Table:
    """Pause a table where time matters, since its players may not be watching. It stays ranked."""
    if table.managed:
        is_timed = bool(table.players and (table.game or table.goes_on_at))
    else:
        is_timed = playing.deadline(table) is not None
    if table.pause or not is_timed:
        return table
    return replace(table, pause=Pause(now, by_teacher=table.managed is not None, is_outage=True))


def _put_off(table: Table, seconds: float) -> Table:
    if game := table.running:
        table = replace(table, game=replace(game, paused_for=game.paused_for + seconds))
    return replace(
        table,
        pause=table.pause and replace(table.pause, since=table.pause.since + seconds),
        goes_on_at=table.goes_on_at and table.goes_on_at + seconds,
        bots_due={seat: due + seconds for seat, due in table.bots_due.items()},
        leases={
            seat: replace(lease, until=lease.until and lease.until + seconds)
            for seat, lease in table.leases.items()
        },
        notice=table.notice and replace(table.notice, at=table.notice.at + seconds),
        pointers=(),
    )
