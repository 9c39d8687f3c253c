"""Most moves are stored as their log entry alone, and the whole table only now and then.

The entries since a table was last written are its tail. Loading plays them again.
"""

from typing import Any

from msgspec.structs import replace

from tabletop.core.codec import decode_table
from tabletop.core.logs import read_entries, replayed
from tabletop.core.table import Game, Table
from tabletop.storage import MAX_TAIL, Stored


def is_tail(before: Table, after: Table, entries: int) -> bool:
    """Whether the one new entry says all that has changed."""
    if entries != 1 or not before.game or not after.game or after.revision % (MAX_TAIL + 1) == 0:
        return False
    return _moved(before, before.game, after.game.state, 1) == after


def restore(stored: Stored, earlier: Table | None = None) -> Table:
    table = decode_table(stored.table, stored.deal, earlier)
    if table.game is None or not (length := stored.revision - table.revision):
        return table
    tail = read_entries(table.spec.game, b"[%b]" % b",".join(stored.latest[-length:]))
    *_, last = replayed(table.spec.game, table.game.state, tail)
    return _moved(table, table.game, last.state, length)


def _moved(table: Table, game: Game, state: Any, moves: int) -> Table:
    game = replace(game, state=state, moves=game.moves + moves)
    return replace(table, game=game, revision=table.revision + moves, version=table.version + moves)
