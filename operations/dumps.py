"""The whole database as one file, for moving between SQLite and PostgreSQL.

The first line is a header, and the rest are Django's JSON Lines. A dump is loaded into the schema
that it came from and then migrated, so one made before an upgrade is as good as the database was.
"""

import itertools
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, cast

import msgspec
from django.apps import apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.serializers import jsonl
from django.core.serializers.base import DeserializationError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from operations import sequences
from operations.data_folder import put_in_place
from packs.models import Release

# These are made by `migrate`, and are matched by name.
REBUILT = ["contenttypes", "auth.permission"]
# A dump with no header has this schema. It does not say which ids were used, so many are skipped.
HEADERLESS_MIGRATIONS = {
    "account": "0009_emailaddress_unique_primary_email",
    "accounts": "0003_tallies",
    "admin": "0003_logentry_add_action_flag_choices",
    "auth": "0012_alter_user_first_name_max_length",
    "cases": "0001_initial",
    "classroom": "0001_initial",
    "contenttypes": "0002_remove_content_type_name",
    "mansion": "0002_plain_deck_fields",
    "packs": "0001_initial",
    "sessions": "0001_initial",
    "tabletop": "0001_initial",
}
SKIPPED_IDS = 1_000_000


class DumpError(Exception):
    pass


class Header(msgspec.Struct):
    migrations: dict[str, str]  # Each app's latest.
    last_ids: dict[str, int] | None = None


def write(file: Path) -> None:
    header = Header(dict(MigrationLoader(None).graph.leaf_nodes()), sequences.last_ids())
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as dump:
            dump.write(f"{msgspec.json.encode(header).decode()}\n")
            call_command(
                "dumpdata", format="jsonl", natural_foreign=True, exclude=REBUILT, stdout=dump
            )
        put_in_place(draft, file)


def load(file: Path) -> int:
    """Fill an empty database, all or nothing, and return the number of rows."""
    tables = connection.introspection.table_names()
    if any(each._meta.db_table in tables and each.objects.exists() for each in (User, Release)):
        raise DumpError("This database is in use. Import into an empty one.")
    try:
        with file.open(encoding="utf-8") as dump:
            header, rows = _split(dump)
            models = _migrate_to(header.migrations)
            with transaction.atomic():
                count = _insert(rows, models)
                highest = sequences.last_ids()
                skipping = {table: last + SKIPPED_IDS for table, last in highest.items()}
                sequences.continue_after(skipping if header.last_ids is None else header.last_ids)
    except (DatabaseError, DeserializationError, UnicodeError, msgspec.DecodeError) as error:
        reason = str(error) or "the file is damaged."
        raise DumpError(f"Nothing was imported: {reason}") from error
    call_command("migrate", interactive=False, verbosity=0)
    return count


def _split(lines: Iterator[str]) -> tuple[Header, Iterable[str]]:
    first = next(lines, "")
    if "model" in msgspec.json.decode(first, type=dict):
        return Header(HEADERLESS_MIGRATIONS), itertools.chain([first], lines)
    return msgspec.json.decode(first, type=Header), lines


def _migrate_to(latest: dict[str, str]) -> Apps:
    """Give the empty database that schema, from either side, and return its models."""
    executor = MigrationExecutor(connection)
    graph, targets = executor.loader.graph, list(latest.items())
    if any(target not in graph.nodes for target in targets):
        raise DumpError("This file is from a newer MacGuffin. Upgrade, then import it.")
    wanted = {key for target in targets for key in graph.forwards_plan(target)}
    unwanted = executor.loader.applied_migrations.keys() - wanted
    in_order = [each for each, _ in executor.migration_plan(graph.leaf_nodes(), clean_start=True)]
    extra = [each for each in in_order if (each.app_label, each.name) in unwanted]
    if not all(operation.reversible for each in extra for operation in each.operations):
        raise DumpError("This database has newer tables than the file. Import into a new one.")
    executor.migrate(targets, plan=[(migration, True) for migration in reversed(extra)])
    MigrationExecutor(connection).migrate(targets)
    # Built afresh, since the executor's own models have relations to outdated classes.
    models = executor.loader.project_state(targets).apps
    for app_config in apps.get_app_configs():
        create_permissions(app_config, verbosity=0, apps=models)
    return models


def _insert(rows: Iterable[str], models: Apps) -> int:
    class Deserializer(jsonl.Deserializer):
        @staticmethod
        def _get_model_from_node(model_identifier: str) -> Any:
            return models.get_model(model_identifier)

        def _handle_m2m_field_node(self, field: Any, field_value: Any) -> Any:
            if field.related_model._meta.label == Permission._meta.label:
                # Its manager finds a name only with the real model.
                return [Permission.objects.get_by_natural_key(*key).pk for key in field_value]
            return super()._handle_m2m_field_node(field, field_value)  # type: ignore[misc]

    # Rows name accounts by this field, and a migration's models keep no such attribute.
    models.get_model(User._meta.label).USERNAME_FIELD = User.USERNAME_FIELD
    models.get_model("auth.Group").objects.all().delete()  # Migrating may have made some.
    count, unfinished = 0, []
    for row in Deserializer(cast(Any, rows), handle_forward_references=True):
        row.save()
        count += 1
        if row.deferred_fields:
            unfinished.append(row)
    for row in unfinished:
        row.save_deferred_fields()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.get_models())):
            cursor.execute(statement)
    return count
