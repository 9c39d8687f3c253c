"""The last id that each table has given out.

Running games name accounts by id, so a deleted row's id must never go to a new row. Left alone, a
table that is copied, rebuilt or restored would count on from the highest id that is still in it.
"""

from collections.abc import Iterator, Mapping

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper


def last_ids() -> dict[str, int]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
            if cursor.fetchone() is None:
                return {}
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
            return dict(cursor.fetchall())
        found = {}
        for table, sequence in _sequences(cursor):
            cursor.execute(f"SELECT last_value - (NOT is_called)::int FROM {sequence}")
            [found[table]] = cursor.fetchone()
        return found


def continue_after(ids: Mapping[str, int]) -> None:
    """Move each table's count on to its number here. None is ever moved back."""
    current, tables = last_ids(), connection.introspection.table_names()
    ahead = {t: last for t, last in ids.items() if t in tables and last > current.get(t, 0)}
    if not ahead:
        return
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for table, last in ahead.items():
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            for table, sequence in _sequences(cursor):
                if table in ahead:
                    cursor.execute("SELECT setval(%s, %s)", [sequence, ahead[table]])


def _sequences(cursor: CursorWrapper) -> Iterator[tuple[str, str]]:
    for table in connection.introspection.table_names(cursor):
        for sequence in connection.introspection.get_sequences(cursor, table):
            yield table, connection.ops.quote_name(sequence["name"])
