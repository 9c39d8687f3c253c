"""Parting pupils from the tables they sat at."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from classroom.lessons.models import LessonTable, Participant
from tabletop.engine import Refused
from tabletop.live import loop, streams, tables
from tabletop.models import Membership, TableRecord
from tabletop.rules import seating
from tabletop.selectors import peek
from tabletop.table import Lease, Table


def part_devices(users: Collection[int]) -> None:
    """Their seats wait for them, but whoever next picks up the device cannot sit in one."""

    def part(table: Table) -> Table:
        for seat in table.seats:
            if seat.device and any(person.user in users for person in seat.people):
                table = seating.update(table, seat, device="")
                table = replace(table, leases={**table.leases, seat.number: Lease(0)})
        return table

    Participant.objects.filter(pupil__in=users, lesson__ended_at=None).update(device="")
    for record in tables_of(users):
        # Looking first leaves on the shelf the many old tables that need nothing.
        if (table := peek(record)) and part(table) is not table:
            with suppress(Refused):  # It has gone since.
                loop.run(tables.change(record.code, lambda table, content, now: part(table)))


def tables_of(users: Collection[int]) -> QuerySet[TableRecord]:
    joined = Membership.objects.filter(user__in=users).values("table")
    taught = LessonTable.objects.filter(lesson__participants__pupil__in=users).values("code")
    return TableRecord.objects.filter(Q(code__in=joined) | Q(code__in=taught))


def destroy(records: QuerySet[TableRecord]) -> None:
    """Do away with tables, and with any game at them that is not archived yet."""
    codes = list(records.values_list("code", flat=True))
    TableRecord.objects.filter(code__in=codes).delete()
    for code in codes:
        loop.run(_drop(code))


async def _drop(code: str) -> None:
    store = tables.store()
    while stored := await store.load(code):
        await store.drop(code, stored.revision)
    streams.end_for(code)
