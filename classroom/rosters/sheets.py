"""From a file, or pasted text, to rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import charset_normalizer
import openpyxl
from django.utils.translation import gettext as _

from classroom.rosters.alphabets import Spelling, spellings_of
from tabletop.names import tidy

MAX_BYTES = 5 * 2**20
MAX_PUPILS = 2000
MAX_ROWS = MAX_PUPILS + 50  # With room for titles, headings and totals.
MAX_COLUMNS = 200
MAX_CELL = 200  # Characters. Anything so long is not a name.
MAX_SHEETS = 20
MAX_UNPACKED_BYTES = 50 * 2**20
DELIMITERS = "\t;,|"


class Unreadable(Exception):
    """Says what is wrong with a roster, and what to do about it."""


class UnknownAlphabet(Unreadable):
    """Somebody has to say which spelling is right."""

    def __init__(self, spellings: Sequence[Spelling]) -> None:
        super().__init__(_("This file is not Unicode, so it does not say which alphabet it uses."))
        self.spellings = spellings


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
    rows: Sequence[Row]
    title: str = ""
    is_typed: bool = False  # Spaces follow its commas, as when a person writes "Parr, Mia".

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)


def sheets_in(data: bytes, encoding: str = "") -> list[Sheet]:
    """Every sheet with anything on it. What a file is called does not matter.

    `encoding` is one of `ALPHABETS`, for text that is not Unicode.
    """
    if len(data) > MAX_BYTES:
        raise Unreadable(_("That file is larger than 5 MB. Keep only the columns of names."))
    is_workbook = data.startswith(b"PK\x03\x04")
    sheets = _workbook(data) if is_workbook else [_delimited(_decoded(data, encoding))]
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise Unreadable(_("There is nothing in that list."))
    return filled


def too_many_rows() -> Unreadable:
    return Unreadable(_("That list has more than 2,000 rows. Split it into classes."))


def _wrong_kind() -> Unreadable:
    return Unreadable(
        _("That is not a CSV, TSV or xlsx file. Save it as one of those, or paste the names.")
    )


def _workbook(data: bytes) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(_("That workbook holds too much. Save the names alone as CSV."))
        with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        with closing(book):
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [
                Sheet(_rows(sheet.iter_rows(1, 5 * MAX_ROWS, 1, MAX_COLUMNS, True)), sheet.title)
                for sheet in shown[:MAX_SHEETS]
            ]
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib and XML raise.
        raise _wrong_kind() from error


def _decoded(data: bytes, encoding: str) -> str:
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16"], threshold=1
    ).best()
    text = str(match) if match else data.decode(encoding or "ascii", "replace")
    if data.startswith((b"%PDF", b"\xd0\xcf\x11\xe0")) or "\0" in text:
        raise _wrong_kind()
    if match or "\ufffd" not in text:
        return text
    if not (spellings := spellings_of(data)):
        raise _wrong_kind()
    raise UnknownAlphabet(spellings)


def _delimited(text: str) -> Sheet:
    text = text.removeprefix("\ufeff")
    # The delimiter is whichever splits the most lines, outside quotes. Sniffing the first few
    # fails on a title, and on the comma inside "Parr, Mia".
    unquoted = re.sub(r'"[^"]*"', "", text)
    lines = unquoted.splitlines()[:MAX_ROWS]
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line.strip() for line in lines))
    if not any(delimiter in line for line in lines):
        delimiter = ","
    if text.count('"') % 2 and re.search(r'(?m)(^|[\t;,|])"', unquoted):
        line = text.count("\n", 0, _unclosed_quote(text)) + 1
        raise Unreadable(_("A quotation mark on line %(line)d is never closed.") % {"line": line})
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = _rows(reader)
    except csv.Error as error:
        raise _wrong_kind() from error
    return Sheet(
        rows, is_typed=delimiter == "," and 2 * unquoted.count(", ") >= unquoted.count(",")
    )


def _unclosed_quote(text: str) -> int:
    return next(line.start() for line in re.finditer(".+", text) if line[0].count('"') % 2)


def _text(cell: object) -> str:
    return "" if cell in (None, "") else tidy(str(cell).strip()[:MAX_CELL])


def _rows(records: Iterable[Sequence[object]]) -> list[Row]:
    def filled() -> Iterator[Row]:
        for line, record in enumerate(records, 1):
            cells = [_text(cell) for cell in record[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, cells)

    rows = list(islice(filled(), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    return rows
