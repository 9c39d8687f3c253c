"""Reading tables and their games."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.devices import Visitor
from tabletop import tails
from tabletop.engine import Refused
from tabletop.live import loop, tables, upkeep
from tabletop.models import GameRecord, Membership, TableRecord
from tabletop.rules import seating
from tabletop.shelf import shelved_table
from tabletop.stores import StoreUnavailable
from tabletop.table import Table

RECENT_TABLES = 12


def open_tables(visitor: Visitor) -> list[Table]:
    """The visitor's recent tables that have a game, or more of a programme, still to play."""
    mine = (
        Q(device=visitor.device) | Q(user=visitor.user)
        if visitor.user
        else Q(device=visitor.device)
    )
    recent = Membership.objects.filter(mine).select_related("table").order_by("-pk")
    records = dict.fromkeys(membership.table for membership in recent[:RECENT_TABLES])
    try:
        found = [table for table in map(peek, records) if table]
    except StoreUnavailable:
        return []
    user = visitor.user.pk if visitor.user else None
    return [
        table
        for table in found
        if (seat := table.seat_of(visitor.device) or seating.seat_of_user(table, user))
        and seat.is_admitted
        and (table.running or (table.history and (table.has_next or not table.game)))
    ]


def peek(record: TableRecord) -> Table | None:
    """A table, without taking it down from the shelf."""
    stored = loop.run(tables.store().load(record.code))
    return tails.restore(stored) if stored else shelved_table(record)


def latest_log(table: Table) -> list[Any]:
    """The log of the table's latest game, once that is over."""
    if table.running or not table.history:
        raise Refused("not_over")
    loop.run(upkeep.settle(table.code))
    record = GameRecord.objects.get(id=table.history[-1].game_id)
    if record.is_sealed(timezone.now()):
        raise Refused("sealed")
    return list(record.log)
