import math
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from config.serving import using_home
from tabletop.live import loop, tables, upkeep

# These are made by `migrate`, and are matched by name.
REBUILT = ["contenttypes", "auth.permission"]


class Command(BaseCommand):
    help = "Write everything, running games included, to a file for `import_database`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="its name must end in .jsonl")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.suffix != ".jsonl":
            raise CommandError("Give a name that ends in .jsonl.")
        with using_home(alone=True):
            call_command("migrate", interactive=False, verbosity=0)
            loop.run(_shelve_every_table())
            file.touch(mode=0o600)
            with file.open("w", encoding="utf-8") as dump:
                call_command(
                    "dumpdata", format="jsonl", natural_foreign=True, exclude=REBUILT, stdout=dump
                )
        self.stdout.write(f"Saved {file}. It holds password hashes, so keep it private.")


async def _shelve_every_table() -> None:
    for code, _ in await tables.store().due(math.inf):
        await upkeep.shelve(await tables.read(code))
