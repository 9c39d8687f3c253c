"""Finding and destroying the tables that pupils sat at."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from classroom.lessons.models import LessonTable
from tabletop.live import loop, streams, tables
from tabletop.models import Membership, TableRecord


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
