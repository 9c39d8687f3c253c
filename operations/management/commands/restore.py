from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from operations.backups import BackupError, record_restored_backup, restore
from operations.server.serving import using_home
from privacy.audit.services import record_command
from privacy.models import AuditEntry


class Command(BaseCommand):
    help = "Replace the embedded installation with a backup. What was there is backed up first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with using_home(alone=True):
                previous = restore(file)
                record_restored_backup(file)
                record_command(AuditEntry.Action.RESTORE, "restore")
        except BackupError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored {file}.")
        if previous:
            self.stdout.write(f"What was here before is in {previous}.")
