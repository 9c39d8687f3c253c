from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from operations import sequences
from operations.backups import back_up_automatically


class Command(migrate.Command):
    """Django's own, after a backup of an embedded database that is about to change."""

    def handle(self, *args: Any, **options: Any) -> None:
        is_trial = options["plan"] or options["check_unapplied"]
        if connection.vendor == "sqlite" and not is_trial:
            executor = MigrationExecutor(connection)
            pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
            if executor.loader.applied_migrations and (pending or options["migration_name"]):
                self.stderr.write(f"Backed up to {back_up_automatically('migrating')}", str)
        # SQLite alters a table by copying it, which forgets the ids of deleted rows.
        last_ids = sequences.last_ids() if connection.vendor == "sqlite" else {}
        try:
            super().handle(*args, **options)
        finally:
            if last_ids:
                sequences.continue_after(last_ids)
