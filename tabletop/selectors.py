"""Reading tables and their games."""

from contextlib import suppress
from uuid import UUID

from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.devices import Visitor
from accounts.selectors import owned_by
from packs.releases import load_release
from tabletop.core.codec import UnreadableTable, decode_table
from tabletop.core.engine import Refused
from tabletop.core.rules import seating
from tabletop.core.table import Table
from tabletop.live import loop, tables, upkeep
from tabletop.models import GameRecord, Membership, TableRecord
from tabletop.storage import StoreUnavailable
from tabletop.storage.idle import evicted_table

RECENT_TABLES = 12


def open_tables(visitor: Visitor) -> list[Table]:
    """The visitor's recent tables that have a game, or more of a playlist, still to play."""
    user = visitor.user.pk if visitor.user else None
    return [
        table
        for table in _recent_tables(visitor, RECENT_TABLES)
        if (seat := table.seat_of(visitor.device) or seating.seat_of_user(table, user))
        and (seat.is_admitted or seating.is_awaited(table, seat))
        and (table.running or (table.history and table.has_unplayed))
    ]


def guests_name(visitor: Visitor) -> str:
    """The one that a guest had at their last table, or nothing. A lesson's is not carried out."""
    for table in () if visitor.user else _recent_tables(visitor, 1):
        if (seat := table.seat_of(visitor.device)) and not (seat.is_stage or seat.has_account):
            return "" if table.playlist.whole_room else str(seat.people[0].name)
    return ""


def _recent_tables(visitor: Visitor, count: int) -> list[Table]:
    mine = Membership.objects.filter(owned_by(visitor), table__door="")
    latest = mine.values("table").annotate(joined=Max("pk")).order_by("-joined")
    codes = list(latest.values_list("table", flat=True)[:count])
    records = TableRecord.objects.in_bulk(codes)
    try:
        return [table for code in codes if code in records and (table := peek(records[code]))]
    except StoreUnavailable:
        return []


def peek(record: TableRecord) -> Table | None:
    """As it was last stored, or None if it is lost. No rule runs, and nothing is restored."""
    if (stored := loop.run(tables.store().load(record.code))) is None:
        return evicted_table(record)
    with suppress(UnreadableTable):
        return decode_table(stored.table, stored.deal)
    return None


def latest_record(table: Table) -> GameRecord:
    """The record of the table's latest game, once that is over."""
    if table.running or not table.history:
        raise Refused("not_over")
    loop.run(upkeep.settle(table.code))
    record = GameRecord.objects.get(id=table.history[-1].game_id)
    if record.is_sealed(timezone.now()):
        raise Refused("sealed")
    return record


def shown_titles(games: QuerySet[GameRecord]) -> dict[UUID, str]:
    """By the games' ids, in the reader's language."""
    return {
        game_id: load_release(release).translated.translate_title(title)
        for game_id, release, title in games.values_list("id", "release", "title")
    }
