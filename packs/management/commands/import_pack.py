from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from packs.errors import PackError
from packs.models import Pack
from packs.reading import Manifest, read_zip
from packs.transfer import Imported, import_into, import_pack


class Command(BaseCommand):
    help = "Import a pack from a zip file, as a new release if the pack is already here."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--into", metavar="SLUG", help="add the release to this pack, whatever the file says"
        )

    def handle(self, *args: Any, file: Path, into: str | None, **options: Any) -> None:
        try:
            pack_files = read_zip(file)
            call_command("migrate", interactive=False, verbosity=0)
            if into:
                imported = import_into(_pack(into, pack_files.manifest.game), pack_files)
            else:
                imported = import_pack(pack_files)
        except (PackError, OSError) as error:
            raise CommandError(error) from error
        for line in _report(imported, pack_files.manifest):
            self.stdout.write(line)


def _pack(slug: str, game: str) -> Pack:
    if pack := Pack.objects.filter(slug=slug, game=game).first():
        return pack
    raise CommandError(f"There is no {game} pack “{slug}”.")


def _report(imported: Imported, manifest: Manifest) -> Iterator[str]:
    pack = imported.pack
    if pack.current:
        yield f"{pack.slug} is at release {pack.current.number}."
    else:
        yield f"{pack.slug} is an unfinished draft. Mend it and publish it in the studio."
    if imported.outcome == "unchanged":
        yield "Nothing changed."
    if imported.draft_differs:
        yield "Its draft has edits of its own, and was left alone."
    other = Pack.objects.filter(slug=manifest.slug).exclude(pk=pack.pk).first()
    if other and imported.outcome == "created":
        yield f"The slug {other.slug} belongs to “{other}”, which was left alone."
        if other.game == pack.game and pack.current:
            yield f"If this is a new version of that pack, import it with --into {other.slug}."
