"""Empties the database after a test that commits, in a tenth of the time that `flush` takes.

That truncates every table, and then makes the permissions again. Most tables are empty already.
"""

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase


def _with_rows(cursor, tables):
    tests = (f"SELECT '{table}' WHERE EXISTS (SELECT 1 FROM {table})" for table in tables)
    cursor.execute(" UNION ALL ".join(tests))
    return [table for (table,) in cursor.fetchall()]


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        tables = connection.introspection.django_table_names(only_existing=True)
        filled = _with_rows(cursor, tables)
        for table in filled:
            cursor.execute(f"CREATE TABLE pristine_{table} AS SELECT * FROM {table}")

    def flush(test):
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":  # It would check each deleted row's references.
                cursor.execute("SET LOCAL session_replication_role = replica")
            for table in _with_rows(cursor, tables):
                cursor.execute(f"DELETE FROM {table}")
            for table in filled:
                cursor.execute(f"INSERT INTO {table} SELECT * FROM pristine_{table}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush)
        yield
