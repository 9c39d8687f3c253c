from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from packs.errors import PackError
from packs.models import Pack
from packs.starters import store_starter_packs
from packs.transfer import export_pack


class Command(BaseCommand):
    help = "Write a pack's current release, with its pictures, to a zip file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, slug: str, file: Path, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        store_starter_packs()
        try:
            export_pack(Pack.objects.get(slug=slug), file)
        except Pack.DoesNotExist as error:
            known = ", ".join(Pack.objects.values_list("slug", flat=True))
            raise CommandError(f"There is no pack “{slug}”. The packs are: {known}.") from error
        except (PackError, OSError) as error:
            raise CommandError(error) from error
