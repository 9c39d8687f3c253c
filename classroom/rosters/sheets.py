"""From a file, or pasted text, to rows of cells."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.rosters import markup
from classroom.rosters.decoding import Reading, readings_of
from classroom.rosters.workbooks import read_workbook
from packs import sandbox
from tabletop.supervision import tidy

MAX_BYTES = 5 * 2**20
MAX_PUPILS = 2000
MAX_ROWS = MAX_PUPILS + 50  # With room for titles, headings and totals.
MAX_COLUMNS = 200
MAX_CELL = 200  # Characters. Anything so long is not a name.
MAX_SHEETS = 100
MAX_UNPACKED_BYTES = 50 * 2**20
SECONDS_TO_READ = 20
DELIMITERS = "\t;,|"
XLS = b"\xd0\xcf\x11\xe0"
ZIP = b"PK\x03\x04"
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
AFTER_AN_ADDRESS = re.compile(r"(@[^\s<>@]+>) *[,;]")


class Unreadable(Exception):
    """Says what is wrong with a roster, and what to do about it."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Row]  # One more than `MAX_ROWS` if it is too long.
    title: str = ""
    is_cut: bool = False  # It had more than `MAX_COLUMNS`.
    delimiter: str = ""
    is_typed: bool = False  # Spaces follow its commas, as when a person writes "Parr, Mia".
    encoding: str = ""
    readings: Sequence[Reading] = ()  # To choose from, if it is text but not Unicode.

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)


def sheets_in(data: bytes, encoding: str = "") -> list[Sheet]:
    """Every sheet with anything on it. What a file is called does not matter.

    `encoding` is for text that is not Unicode, in place of the likeliest.
    """
    if len(data) > MAX_BYTES:
        raise Unreadable(_("That list is larger than 5 MB. Keep only the columns of names."))
    if data.startswith(ZIP):
        sheets = _zipped(data, encoding)
    elif data.startswith(XLS):
        sheets = _workbook(data)
    else:
        sheets = [_text_file(data, encoding, _table_or_delimited)]
    if len(sheets) > MAX_SHEETS:
        raise _too_much()
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise Unreadable(_("There is nothing in that list."))
    return filled


def too_many_rows() -> Unreadable:
    return Unreadable(_("That list has more than 2,000 rows. Split it into classes."))


def _too_much() -> Unreadable:
    return Unreadable(_("That file holds too much. Save the names alone as CSV."))


def _wrong_kind() -> Unreadable:
    return Unreadable(
        _(
            "That is not a CSV, xlsx, xls or ods file, or it is damaged or has a password. "
            "Save it as one of those, or paste the names."
        )
    )


def _zipped(data: bytes, encoding: str) -> list[Sheet]:
    """A zip of CSV files, such as OneRoster's, has a sheet for each. Any other is a workbook."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            lists = [m for m in members if re.fullmatch(r"(?i)(?!__MACOSX).*\.[ct]sv", m.filename)]
            if sum(m.file_size for m in members) > MAX_UNPACKED_BYTES or len(lists) > MAX_SHEETS:
                raise _too_much()
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in lists
            ):
                raise _wrong_kind()
            # A member can lie about its size, so the read has a bound of its own.
            files = {m.filename: archive.open(m).read(m.file_size) for m in lists}
    except BROKEN_ZIP as error:
        raise _wrong_kind() from error
    sheets = [
        replace(_text_file(file, encoding, _delimited), title=tidy(name))
        for name, file in files.items()
    ]
    return sheets or _workbook(data)


def _workbook(data: bytes) -> list[Sheet]:
    read = partial(
        read_workbook,
        sheets=MAX_SHEETS + 1,
        rows=MAX_ROWS + 1,
        columns=MAX_COLUMNS + 1,
        characters=MAX_CELL,
    )
    book = _sandboxed(read, data)
    return [replace(_sheet(records), title=tidy(title)) for title, records in book.items()]


def _sandboxed(read: Callable[[bytes], sandbox.Result], data: bytes) -> sandbox.Result:
    try:
        [result] = sandbox.run_each(read, [data], seconds=SECONDS_TO_READ)
    except sandbox.OverLimit as error:
        raise _too_much() from error
    except sandbox.Failed as error:
        raise _wrong_kind() from error
    return result


def _text_file(data: bytes, encoding: str, parse: Callable[[str], Sheet]) -> Sheet:
    readings = readings_of(data)
    if not readings or data.startswith((b"%PDF", b"{\\rtf")):
        raise _wrong_kind()
    if readings[0].is_certain:
        encoding, readings = readings[0].encoding, []
    encoding = encoding or readings[0].encoding
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        message = _("That file cannot be read as %(encoding)s.")
        raise Unreadable(message % {"encoding": encoding}) from error
    if "\0" in text and re.search(r"[\x01-\x08\x0e-\x1a]", text):  # Nulls alone are padding.
        raise _wrong_kind()
    return replace(parse(text.replace("\0", "")), encoding=encoding, readings=readings)


def _table_or_delimited(text: str) -> Sheet:
    if not markup.is_markup(text):
        return _delimited(text)
    return _sheet(_sandboxed(partial(markup.read_tables, rows=MAX_ROWS + 1), text.encode()))


def _delimited(text: str) -> Sheet:
    if _is_address_list(text):
        # Copied from an email's "To", where a comma may also stand inside a name.
        people = AFTER_AN_ADDRESS.sub("\\1\n", text).replace('"', "").splitlines()
        return _sheet(enumerate(([person] for person in people), 1))
    # The delimiter is whichever splits the most lines, outside quotes. Sniffing the first few
    # fails on a title, and on the comma inside "Parr, Mia".
    unquoted = re.sub(r'"[^"]*"', "", text)
    lines = _top(unquoted)
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line.strip() for line in lines))
    if not any(delimiter in line for line in lines):
        delimiter = ","
    if text.count('"') % 2 and re.search(r'(?m)(^|[\t;,|])"', unquoted):
        line = text.count("\n", 0, _unclosed_quote(text)) + 1
        raise Unreadable(_("A quotation mark on line %(line)d is never closed.") % {"line": line})
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        sheet = _sheet(enumerate(reader, 1))
    except csv.Error as error:
        raise _wrong_kind() from error
    is_typed = delimiter == "," and 2 * unquoted.count(", ") >= unquoted.count(",")
    return replace(sheet, delimiter=delimiter, is_typed=is_typed)


def _is_address_list(text: str) -> bool:
    """Whether every line is one or more of "Mia Parr <mia@school.example>;"."""
    lines = [line.strip() for line in _top(text) if line.strip()]
    return bool(AFTER_AN_ADDRESS.search(text)) and all(
        "<" in line and "@" in re.split("[,;]", line.rstrip(",;"))[-1] for line in lines
    )


def _top(text: str) -> list[str]:
    return list(islice(io.StringIO(text, newline=None), MAX_ROWS))


def _unclosed_quote(text: str) -> int:
    return next(line.start() for line in re.finditer(".+", text) if line[0].count('"') % 2)


def _sheet(records: Iterable[tuple[int, Sequence[str]]]) -> Sheet:
    rows, is_cut = list[Row](), False
    for line, record in records:
        if not any(record):
            continue
        cells = [cell and tidy(cell.strip()[:MAX_CELL]) for cell in record[:MAX_COLUMNS]]
        is_cut = is_cut or any(record[MAX_COLUMNS:])
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
        if len(rows) > MAX_ROWS:
            break
    return Sheet(rows, is_cut=is_cut)
