"""When a table next needs attention, though nobody has made a move."""

from msgspec.structs import replace

from tabletop.core.registry import BotSeat, kind_of
from tabletop.core.rules import managed
from tabletop.core.rules.playing import deadline
from tabletop.core.table import Game, Seat, Table

IDLE_SECONDS = 3600


def bot_seat(table: Table, game: Game, seat: Seat) -> BotSeat:
    view = kind_of(table.spec.game).engine.view(game.state, seat.number, False)
    return BotSeat(
        seat.number, seat.bot, view, table.spec.options, f"{game.bot_seed}:{seat.number}"
    )


def schedule(table: Table, now: float) -> Table:
    """Note when each bot will move, and when the table will count as idle."""
    # Putting this off in large steps spares the store's index a write for every move.
    if table.idle_at - now < IDLE_SECONDS / 2:
        table = replace(table, idle_at=now + IDLE_SECONDS)
    if not table.spec.bots:
        return replace(table, bots_due={}) if table.bots_due else table
    bots_due = {}
    if (game := table.running) and not table.pause:
        bots = kind_of(table.spec.game).bots
        for seat in table.players:
            if seat.bot and (pause := bots.pause(bot_seat(table, game, seat))) is not None:
                bots_due[seat.number] = table.bots_due.get(seat.number, now + pause)
    return replace(table, bots_due=bots_due)


def due(table: Table) -> float:
    if table.unarchived:
        return table.unarchived[0].game.finished_at or 0
    timers = [*table.bots_due.values(), *filter(None, [deadline(table), managed.due(table)])]
    return min(timers, default=table.idle_at)
