import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from classroom.models import SchoolClass
from classroom.names import Name
from classroom.rosters import layout, reading, sheets
from classroom.rosters.columns import Meaning
from classroom.rosters.splitting import Order
from classroom.services import Declined, enrolment

NUMBER_THE_COLUMNS = "Number the columns with --given and --family."


class Command(BaseCommand):
    help = "Add the pupils in a spreadsheet or text file to a class, and list them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--class", type=int, metavar="ID", help="the number in its address")
        parser.add_argument("--dry-run", action="store_true", help="list them, and save nothing")
        parser.add_argument("--encoding", help="for text that is not Unicode, such as cp1250")
        parser.add_argument("--sheet", help="the worksheet's name, or a file's in a zip")
        parser.add_argument(
            "--family-first", action="store_true", help="whole names begin with the family name"
        )
        column: dict[str, Any] = {"type": int, "metavar": "N", "action": "append", "default": []}
        parser.add_argument("--given", **column, help="a column of given (or whole) names, from 1")
        parser.add_argument("--family", **column, help="a column of family names")
        parser.add_argument("--skip-first-row", action="store_true", help="it holds headings")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["class"] is None and not options["dry_run"]:
            raise CommandError("Name a class with --class, or use --dry-run.")
        if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe's own encoding may lack a letter.
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            with options["file"].open("rb") as file:
                found = sheets.sheets_in(file.read(sheets.MAX_BYTES + 1), options["encoding"] or "")
            roster = _read(found, options)
            self._ask(found, roster, options)
            self._report_rows(roster)
            if not roster.pupils:
                raise CommandError("There are no pupils’ names in that list.")
            names = roster.names if options["class"] is None else _enrol(roster, options)
        except SchoolClass.DoesNotExist as error:
            raise CommandError("There is no such class, or it is archived.") from error
        except (OSError, sheets.Unreadable, Declined) as error:
            raise CommandError(error) from error
        for name in names:
            self.stdout.write(f"{name.given}\t{name.family}")

    def _ask(
        self, found: list[sheets.Sheet], roster: reading.Roster, options: dict[str, Any]
    ) -> None:
        """A dry run goes on with its guess, but nothing is saved on one."""
        sheet, columns, questions = roster.sheet, roster.columns, []
        if sheet.is_cut:
            self.stderr.write(f"Only the first {sheets.MAX_COLUMNS} columns are read.")
        if len(found) > 1 and not options["sheet"]:
            note = f"Only {sheet.title} is read. {_choose_a_sheet(found)}"
            if sum(bool(layout.heading_row(each)) for each in found) > 1:
                questions.append(note)
            else:
                self.stderr.write(note)
        if sheet.readings and not options["encoding"]:
            ways = "".join(f"\n  {way.encoding}: {way.sample}" for way in sheet.readings)
            questions.append(
                "This file is not Unicode, so it does not say which alphabet it uses. "
                f"Choose with --encoding. The guess is the first of these:{ways}"
            )
        if columns.question:
            row = next(entry.row for entry in roster.pupils or roster.entries[-1:])
            guess = ", ".join(f"{at + 1} for {it} names" for at, it in columns.meanings.items())
            questions.append(
                f"{columns.question} Line {row.line} reads: {' | '.join(row.cells[:8])[:160]}\n"
                + (f"The guess is column {guess}. " if guess else "")
                + NUMBER_THE_COLUMNS
            )
        if questions and not (options["dry_run"] and columns.meanings):
            raise CommandError("\n".join(questions))
        for question in questions:
            self.stderr.write(question)

    def _report_rows(self, roster: reading.Roster) -> None:
        for entry in roster.entries:
            line, text = entry.row.line, entry.text or entry.row.filled[0]
            if entry.left_out and not entry.is_heading:
                self.stderr.write(f"Line {line}, “{text}”, is left out: {entry.left_out}.")
            elif entry.doubt:
                self.stderr.write(f"Line {line}, “{text}”: {entry.doubt}")


def _read(found: list[sheets.Sheet], options: dict[str, Any]) -> reading.Roster:
    title = options["sheet"]
    chosen = [each for each in found if each.title == title] if title else layout.likeliest(found)
    if len(chosen) != 1:
        raise CommandError(_choose_a_sheet(found))
    [sheet], choice = chosen, _choice(options)
    is_one_column = set(choice.meanings or ()) <= {0}
    return reading.read(layout.regrouped(sheet) if is_one_column else sheet, choice)


def _choose_a_sheet(found: list[sheets.Sheet]) -> str:
    return f"Choose a worksheet with --sheet: {', '.join(sheet.title for sheet in found)}"


def _choice(options: dict[str, Any]) -> reading.Choice:
    given, family = options["given"], options["family"]
    if min(given + family, default=1) < 1 or (family and not given) or set(given) & set(family):
        raise CommandError("Columns are numbered from 1, and --family needs another as --given.")
    meanings = {number - 1: Meaning.GIVEN if family else Meaning.WHOLE for number in given}
    meanings |= {number - 1: Meaning.FAMILY for number in family}
    order = Order.FAMILY_FIRST if options["family_first"] else None
    return reading.Choice(meanings or None, order, options["skip_first_row"])


def _enrol(roster: reading.Roster, options: dict[str, Any]) -> list[Name]:
    """Returns those who are new to the class."""
    school_class = SchoolClass.objects.get(pk=options["class"], archived_at=None)
    names = enrolment.as_enrolled(school_class, [entry.splits for entry in roster.pupils])
    new = enrolment.newcomers(school_class, names)
    if not options["dry_run"]:
        enrolment.enrol(school_class, names)
    return new
