"""Idle tables are evicted to SQL, and restored to the live store when somebody returns."""

import time

from django.utils import timezone
from msgspec.structs import replace

from tabletop.core.codec import UnreadableTable, deal_of, decode_table, encode, encode_table
from tabletop.core.engine import Refused
from tabletop.core.rules import timing
from tabletop.core.table import Table
from tabletop.models import TableRecord
from tabletop.storage import History, Write


def evict(code: str, table: bytes, deal: bytes, history: History) -> None:
    snapshot = {
        "table": table.decode(errors="replace"),
        "deal": deal.decode(errors="replace"),
        "entries": [entry.decode() for entry in history.entries],
        "receipts": history.idempotency_keys,
    }
    TableRecord.objects.filter(code=code).update(snapshot=snapshot, updated_at=timezone.now())


def evicted_table(record: TableRecord) -> Table | None:
    """None also if it cannot be read. Its snapshot stays, for a later version that can."""
    if (snapshot := record.snapshot) is None:
        return None
    try:
        return decode_table(snapshot["table"].encode(), snapshot["deal"].encode())
    except UnreadableTable:
        return None


def restore(code: str) -> Write | None:
    """The write that would put an evicted table back in the live store."""
    if (record := TableRecord.objects.filter(code=code).first()) is None:
        raise Refused("no_table")
    if (table := evicted_table(record)) is None or record.snapshot is None:
        return None
    table = timing.schedule(replace(table, revision=table.revision + 1), time.time())
    return Write(
        code=code,
        expected=0,
        revision=table.revision,
        table=encode_table(table),
        deal=encode(deal_of(table)),
        due=timing.due(table),
        entries=[entry.encode() for entry in record.snapshot["entries"]],
        idempotency_keys=record.snapshot["receipts"],
    )


def clear(code: str) -> None:
    TableRecord.objects.filter(code=code).update(snapshot=None, updated_at=timezone.now())
