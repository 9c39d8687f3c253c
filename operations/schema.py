"""Spares a start the work of `migrate`, which builds every model again."""

from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def create_if_new() -> None:
    """Makes an embedded database from today's models.

    Every migration counts as applied, so none may add rows to an empty database.
    """
    if connection.vendor != "sqlite" or connection.introspection.table_names():
        return
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    with connection.schema_editor() as editor:  # One transaction.
        editor.create_model(executor.recorder.Migration)
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        for migration, _is_backwards in plan:
            executor.record_migration(migration)
