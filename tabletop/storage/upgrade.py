"""Version 0.1.0 stored most moves as a log entry alone, and so left a table up to seven behind."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tabletop.core.engine import Refused
from tabletop.core.logs import read_entries, replayed
from tabletop.core.table import Table


def bring_up_to(table: Table, revision: int, log: Sequence[bytes]) -> Table:
    """If the rules now refuse one of those moves, the game goes on from just before it."""
    assert table.game
    behind, state = revision - table.revision, table.game.state
    with suppress(Refused):
        entries = read_entries(table.spec.game, b"[%b]" % b",".join(log[-behind:]))
        for step in replayed(table.spec.game, state, entries):
            state = step.state
    game = replace(table.game, state=state, moves=table.game.moves + behind)
    return replace(table, game=game, revision=revision, version=table.version + behind)
