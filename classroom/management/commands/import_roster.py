import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from classroom.models import SchoolClass
from classroom.rosters import reading, sheets
from classroom.rosters.alphabets import ALPHABETS
from classroom.services import Declined, enrolment


class Command(BaseCommand):
    help = "Add the pupils in a CSV, TSV, xlsx or text file to a class, and list them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--class", type=int, metavar="ID", help="the number in its address")
        parser.add_argument("--dry-run", action="store_true", help="list them, and save nothing")
        parser.add_argument("--encoding", choices=ALPHABETS, help="for text that is not Unicode")
        parser.add_argument("--sheet", help="the worksheet's name")
        parser.add_argument(
            "--given", type=int, metavar="N", help="the column of given (or whole) names, from 1"
        )
        parser.add_argument("--family", type=int, metavar="N", help="the column of family names")
        parser.add_argument("--skip-first-row", action="store_true", help="with --given")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["class"] is None and not options["dry_run"]:
            raise CommandError("Name a class with --class, or use --dry-run.")
        try:
            roster = reading.read(_sheet(self._sheets(options), options["sheet"]), _choice(options))
            names = roster.names
            if options["class"] is not None:
                school_class = SchoolClass.objects.get(pk=options["class"], archived_at=None)
                names = enrolment.as_enrolled(school_class, roster.splits)
                new = enrolment.newcomers(school_class, names)
                if not options["dry_run"]:
                    enrolment.enrol(school_class, names)
                names = new
        except reading.Ambiguous as error:
            raise CommandError(f"{error}\nNumber them with --given and --family.") from error
        except SchoolClass.DoesNotExist as error:
            raise CommandError("There is no such class, or it is archived.") from error
        except (OSError, sheets.Unreadable, Declined) as error:
            raise CommandError(error) from error
        if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe's own encoding may lack a letter.
            sys.stdout.reconfigure(encoding="utf-8")
        for name in names:
            self.stdout.write(f"{name.given}\t{name.family}")

    def _sheets(self, options: dict[str, Any]) -> list[sheets.Sheet]:
        with options["file"].open("rb") as file:
            data = file.read(sheets.MAX_BYTES + 1)
        try:
            return sheets.sheets_in(data, options["encoding"] or "")
        except sheets.UnknownAlphabet as unknown:
            ways = "".join(f"\n  {way.encoding}: {way.sample}" for way in unknown.spellings)
            question = f"{unknown} Choose with --encoding:{ways}"
            if not options["dry_run"]:
                raise CommandError(question) from unknown
            first = unknown.spellings[0].encoding
            self.stderr.write(f"{question}\nThis dry run reads it as {first}.")
            return sheets.sheets_in(data, first)


def _sheet(found: list[sheets.Sheet], title: str | None) -> sheets.Sheet:
    titles = ", ".join(sheet.title for sheet in found)
    if title:
        found = [sheet for sheet in found if sheet.title == title]
    if not found or sum(bool(reading.heading_row(sheet)) for sheet in found) > 1:
        raise CommandError(f"Choose a worksheet with --sheet: {titles}")
    return reading.likeliest(found)


def _choice(options: dict[str, Any]) -> reading.Choice | None:
    given, family = options["given"], options["family"]
    if given is None and family is None:
        return None
    if given is None or given < 1 or (family is not None and family < 1):
        raise CommandError("Columns are numbered from 1, and --family needs --given.")
    return reading.Choice(given - 1, family and family - 1, options["skip_first_row"])
