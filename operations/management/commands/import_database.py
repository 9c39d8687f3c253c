from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from operations import dumps, housekeeping


class Command(BaseCommand):
    help = "Fill an empty database from `export_database`'s file, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            count = dumps.load(file)
        except dumps.DumpError as error:
            raise CommandError(error) from error
        housekeeping.archive_evicted_games()
        self.stdout.write(f"Imported {count} rows from {file}.")
