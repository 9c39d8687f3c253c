"""A new embedded database, made from the models, beside one that has had every migration."""

import sqlite3
from contextlib import closing

import pytest

from operations import schema
from operations.management.commands.prepare import prepare_database
from packs.curators import curator_group
from tests.support.servers import macguffin

CREATE = "from operations import schema; schema.create_if_new()"


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    created, migrated = tmp_path_factory.mktemp("created"), tmp_path_factory.mktemp("migrated")
    macguffin(created, "shell", "--no-imports", "--command", CREATE)
    assert "No migrations to apply" in macguffin(created, "migrate", "--skip-checks")
    assert "Applying packs.0001" in macguffin(migrated, "migrate", "--skip-checks")
    with (
        closing(sqlite3.connect(created / "macguffin.sqlite3")) as first,
        closing(sqlite3.connect(migrated / "macguffin.sqlite3")) as second,
    ):
        yield first, second


def described(database):
    """Each table's columns, keys, indexes and number of rows, in no order."""

    def rows(sql, *values):
        return set(database.execute(sql, values))

    indexes = """
        SELECT list."unique", list.partial, group_concat(info.name)
        FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info GROUP BY list.name
    """
    return {
        table: (
            rows('SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_info(?)', table),
            rows('SELECT "from", "table", "to" FROM pragma_foreign_key_list(?)', table),
            rows(indexes, table),
            definition.count("CHECK"),
            rows(f'SELECT count(*) FROM "{table}"'),
        )
        for table, definition in rows(
            "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
    }


def test_they_are_alike(databases):
    created, migrated = map(described, databases)
    assert "packs_release" in created
    assert created == migrated


def test_a_releases_content_is_its_last_column(databases):
    for database in databases:
        columns = database.execute("SELECT name FROM pragma_table_info('packs_release')")
        assert columns.fetchall()[-1] == ("content",)


def test_a_start_with_nothing_to_migrate_still_makes_the_rows_that_every_site_needs(db):
    assert not schema.has_pending_migrations()
    curator_group().permissions.clear()
    prepare_database()
    assert curator_group().permissions.exists()
