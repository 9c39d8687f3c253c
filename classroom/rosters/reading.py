"""Which rows of a sheet are pupils, and what they are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.names import MAX_NAME, Name
from classroom.rosters import splitting
from classroom.rosters.columns import Columns, columns_under, meaning_of, vocabulary, words_in
from classroom.rosters.sheets import MAX_PUPILS, Row, Sheet, Unreadable, too_many_rows

HEADINGS_WITHIN = 30  # Rows from the top.
# How titles, totals and gradebooks' marker rows begin.
MARKERS = vocabulary("""
    average class count date exported generated grade group mean note notes number points printed
    report roster source sum teacher total totals year
    clase curso fecha grupo lista media promedio puntos classe liste moyenne
    anzahl datum durchschnitt gesamt klasse klassenliste mittelwert punkte summe
""")
STAFF = re.compile(
    r"teach|instructor|admin|staff|aide|assistant|^ta$|guardian|parent|relative|proctor|observer"
    r"|designer|organi[sz]|owner|manager|tutor|profes|docente|maestr|enseignant|lehr|trainer|eltern"
)
GONE = vocabulary("tobedeleted deleted inactive withdrawn dropped false baja inactif inaktiv")
TEST_STUDENTS = {
    frozenset(words.split())
    for words in ("test student", "estudiante de prueba", "etudiant test", "testteilnehmer")
}


class Ambiguous(Unreadable):
    """Somebody has to say which column is which."""


class NotAPupil(Exception):
    pass


class Skipped(NamedTuple):
    line: int
    text: str
    reason: str


class Choice(NamedTuple):
    """The teacher's word on the columns. Without `family`, `given` holds whole names."""

    given: int
    family: int | None = None
    skip_first_row: bool = False


@dataclass
class Roster:
    # For each pupil, the ways to split their name, the likeliest first.
    splits: list[list[Name]] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def names(self) -> list[Name]:
        return [likeliest for likeliest, *_others in self.splits]


def likeliest(sheets: Sequence[Sheet]) -> Sheet:
    return next((sheet for sheet in sheets if heading_row(sheet)), sheets[0])


def heading_row(sheet: Sheet) -> Row | None:
    """The widest row that heads names: a title such as "Students" may stand above it."""
    top = sheet.rows[:HEADINGS_WITHIN]
    found = [row for row in top if _plainly_heads(row) or _may_head(row, top, sheet.is_typed)]
    return max(found, key=lambda row: min(len(row.filled), 3), default=None)


def _plainly_heads(row: Row) -> bool:
    """One telling word may be chance: pupils are called Child, and their role is "student"."""
    telling = sum(bool(meaning_of(cell)) for cell in row.filled[:12] if "@" not in cell)
    return telling >= min(len(row.filled), 3) > 1 and columns_under(row.cells) is not None


def _may_head(row: Row, top: Sequence[Row], is_typed: bool) -> bool:
    if (columns := columns_under(row.cells)) is None:
        return False
    if columns.family:
        return True
    column = columns.full or columns.given or 0
    is_repeated = any(o.at(column) == row.at(column) and o.cells != row.cells for o in top)
    follows_pupils = any(
        len(other.filled) >= len(row.filled) and not _is_marker(other.filled[0])
        for other in top
        if other.line < row.line and len(row.filled) == 2
    )
    return not (is_repeated or follows_pupils or (is_typed and len(row.cells) == 2))


def read(sheet: Sheet, choice: Choice | None = None) -> Roster:
    heading = heading_row(sheet)
    rows = list(sheet.rows)
    if heading:  # A printed list repeats its headings on every page.
        rows = [row for row in rows if row.line > heading.line and row.cells != heading.cells]
    columns = columns_under(heading.cells) if heading else None
    if choice:
        columns = _chosen(choice, columns or Columns())
        rows = rows[1:] if choice.skip_first_row and not heading else rows
    elif heading and columns:
        if len(heading.cells) == 1 and columns.full == 0 and sheet.is_typed:
            rows = _rejoined(rows)
    elif sheet.is_typed and len(rows) == 1 and sheet.width > 2:  # "Mia, Bo, Zoë"
        rows, columns = [Row(rows[0].line, [cell]) for cell in rows[0].filled], Columns(full=0)
    elif sheet.is_typed and sheet.width <= 2:
        rows, columns = _rejoined(rows), Columns(full=0)
    roster = _collect(rows, columns or _by_contents(rows))
    if len(roster.splits) > MAX_PUPILS:
        raise too_many_rows()
    if not roster.splits:
        raise Unreadable(_("There are no pupils’ names in that list."))
    return roster


def _rejoined(rows: Sequence[Row]) -> list[Row]:
    return [Row(row.line, [", ".join(row.filled)]) for row in rows]


def _chosen(choice: Choice, columns: Columns) -> Columns:
    if choice.family is None:
        return replace(columns, full=choice.given, given=None, family=())
    return replace(columns, full=None, given=choice.given, family=(choice.family,))


def _by_contents(rows: Sequence[Row]) -> Columns:
    """With no headings to go by, there must be just one column that could be names."""
    candidates, addresses = [], []
    for column in range(max(len(row.cells) for row in rows)):
        cells = [cell for row in rows if (cell := row.at(column))]
        wordy = [cell for cell in cells if re.fullmatch(r"[^\d@]+", splitting.bare(cell))]
        if 2 * len(wordy) > len(rows):
            candidates.append(column)
        elif any("@" in cell for cell in cells):
            addresses.append(column)
    if len(candidates) == 1 or all(len(row.cells) == 1 for row in rows):
        return Columns(full=candidates[0] if candidates else 0, identities=tuple(addresses))
    raise Ambiguous(
        _("No heading says which column holds given names, and which family names.")
        + " "
        + _("Line %(line)d reads: %(cells)s")
        % {"line": rows[0].line, "cells": " | ".join(rows[0].cells[:6])[:120]}
    )


def _collect(rows: Sequence[Row], columns: Columns) -> Roster:
    roster, seen = Roster(), set[tuple[str, ...]]()
    # An attendance report comes in sections, each with a title and headings of its own.
    headings = [columns.is_log and _plainly_heads(row) for row in rows]
    for row, is_heading, is_above_one in zip(rows, headings, [*headings[1:], False], strict=False):
        if is_heading:
            columns = replace(columns_under(row.cells) or columns, is_log=True)
        if is_heading or (is_above_one and len(row.filled) == 1):
            continue
        try:
            name, *others = _names_in(row, columns)
            _require_pupil(row, name, columns)
            # Two lines with one name are two pupils, unless the file shows that they are one.
            marks = [row.at(column).casefold() for column in columns.identities]
            identity = (name.key, *sorted(set(filter(None, marks)), key=lambda m: "@" not in m))
            identity = identity[:2] if columns.is_log else identity
            if identity in seen and (columns.is_log or any(marks)):
                raise NotAPupil(_("Listed already"))
        except NotAPupil as reason:
            if text := " ".join(_name_cells(row, columns)).strip():
                roster.skipped.append(Skipped(row.line, text[: 2 * MAX_NAME], str(reason)))
        else:
            seen.add(identity)
            roster.splits.append([name, *filter(_fits, others)])
    return roster


def _name_cells(row: Row, columns: Columns) -> list[str]:
    first = columns.given if columns.full is None else columns.full
    return [row.at(column) for column in (first or 0, *columns.family)]


def _names_in(row: Row, columns: Columns) -> list[Name]:
    first, *rest = _name_cells(row, columns)
    family = " ".join(filter(None, rest))
    if first and family and not (family.isdigit() and _is_marker(first)):
        names = [Name(first, family)]
    else:
        text = splitting.bare(first or family)
        is_remark = columns.family and len(row.filled) == 1 and len(text.split()) > 2
        if is_remark or _is_marker(text):
            raise NotAPupil(_("Not a name"))
        is_whole = columns.full is not None or "," in text
        names = (
            splitting.splits(text, family_first=columns.family_first) if is_whole else [Name(text)]
        )
    if not any(letter.isalpha() for letter in names[0].key) or _is_total(names[0]):
        raise NotAPupil(_("Not a name"))
    if not _fits(names[0]):
        raise NotAPupil(_("Longer than 60 characters"))
    return names


def _fits(name: Name) -> bool:
    return max(map(len, name)) <= MAX_NAME


def _is_marker(text: str) -> bool:
    words = words_in(text)
    if not words or text.startswith(("#", "sep=")) or re.search(r":|\d{4}|\d/\d", text):
        return True
    # "Date, Masamune" is a pupil, and "Class 5B, autumn term" is not.
    return words[0] in MARKERS and ("," not in text or any(c.isdigit() for c in text))


def _is_total(name: Name) -> bool:
    return all(word in MARKERS or word.isdigit() for word in words_in(name.key))


def _is_test_student(text: str) -> bool:
    return frozenset(words_in(text)) in TEST_STUDENTS


def _require_pupil(row: Row, name: Name, columns: Columns) -> None:
    if _is_test_student(name.key):
        raise NotAPupil(_("A test account"))
    if any(STAFF.search("".join(words_in(row.at(column)))) for column in columns.roles):
        raise NotAPupil(_("Staff or family"))
    if any("".join(words_in(row.at(column))) in GONE for column in columns.statuses):
        raise NotAPupil(_("No longer enrolled"))
