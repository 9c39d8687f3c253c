from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from accounts.first_admin import first_admin_path
from operations import schema
from operations.backups import expire_automatic_backups
from operations.static_files import collect_static_files
from packs.starters import load_starter_packs


def prepare_database() -> None:
    expire_automatic_backups(timezone.now())
    schema.create_if_new()
    if schema.has_pending_migrations():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    else:
        emit_post_migrate_signal(verbosity=0, interactive=False, db=DEFAULT_DB_ALIAS)


class Command(BaseCommand):
    help = "Migrate, and load the starter packs and static files. Run it once for each upgrade."
    requires_system_checks = []

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        prepare_database()
        load_starter_packs()
        collect_static_files()
        if verbosity and (path := first_admin_path()):
            link = settings.PUBLIC_URL + path
            self.stdout.write(f"Create the admin account with this one-time link: {link}")
