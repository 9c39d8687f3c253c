"""What each row of a sheet is taken for. No row is dropped: one that is no pupil says why."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.names import Name
from classroom.rosters import layout
from classroom.rosters.columns import Block, Columns, Meanings, guess_columns
from classroom.rosters.entries import Entry, Judge, is_never_a_name, names_in
from classroom.rosters.headings import heading_of
from classroom.rosters.sheets import MAX_PUPILS, MAX_ROWS, Row, Sheet, too_many_rows
from classroom.rosters.splitting import Order

MAX_SECTIONS = 50


class Choice(NamedTuple):
    """What the teacher has chosen, in place of a guess."""

    meanings: Meanings | None = None
    order: Order | None = None
    skip_first_row: bool = False


@dataclass(frozen=True)
class Roster:
    sheet: Sheet
    columns: Columns
    entries: Sequence[Entry]

    @property
    def pupils(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out]

    @property
    def names(self) -> list[Name]:
        return [entry.name for entry in self.pupils]


class Section(NamedTuple):
    """The rows under one row of headings."""

    heading: Row | None
    rows: Sequence[Row]
    columns: Columns


def read(sheet: Sheet, choice: Choice | None = None) -> Roster:
    if len(sheet.rows) > MAX_ROWS:
        raise too_many_rows()
    choice = choice or Choice()
    heading = layout.heading_row(sheet) or (sheet.rows[0] if choice.skip_first_row else None)
    sections = list(_sections(sheet, heading, choice))
    questions = (section.columns.question for section in sections if section.rows)
    columns = replace(sections[0].columns, question=next(filter(None, questions), ""))
    above = [row for row in sheet.rows if heading and row.line < heading.line]
    entries = [_left_out(row, columns, _("Above the headings")) for row in above]
    seen = set[tuple[str, ...]]()
    for section in sections:
        if section.heading:
            entries.append(_heading(section.heading, section.columns))
        entries += _entries(section, seen, is_last=section is sections[-1])
    roster = Roster(sheet, columns, entries)
    if heading is None:
        _doubt_first_row(roster)
    if len(roster.pupils) > MAX_PUPILS:
        raise too_many_rows()
    return roster


def _sections(sheet: Sheet, heading: Row | None, choice: Choice) -> Iterator[Section]:
    """An attendance report comes in sections, each with headings and columns of its own."""
    groups: list[tuple[Row | None, list[Row]]] = [(heading, [])]
    for row in sheet.rows:
        if heading and row.line <= heading.line:
            continue
        is_new = heading and row.cells != heading.cells and len(groups) < MAX_SECTIONS
        if is_new and layout.is_plainly_headings(row):
            groups.append((row, []))
        else:
            groups[-1][1].append(row)
    is_log = False
    for top, rows in groups:
        columns = guess_columns(layout.headings_in(sheet, top) if top else [], rows)
        is_log = is_log or columns.is_log
        if choice.meanings is not None:
            columns = replace(columns, meanings=choice.meanings, question="")
        order = columns.order if choice.order is None else choice.order
        yield Section(top, rows, replace(columns, order=order, is_log=is_log))


def _heading(row: Row, columns: Columns) -> Entry:
    """Unknown words, or a lone "Imie", may be a pupil after all, so such a row is reported."""
    is_sure = any(map(heading_of, row.filled)) and (
        len(row.filled) > 1 or is_never_a_name(row.filled[0])
    )
    return replace(_left_out(row, columns, _("Headings")), is_heading=is_sure)


def _left_out(row: Row, columns: Columns, reason: str) -> Entry:
    block = next(iter(columns.blocks()), Block({}))
    return Entry(row, list(block.meanings), names_in(row, block, columns.order), reason)


def _entries(section: Section, seen: set[tuple[str, ...]], *, is_last: bool) -> list[Entry]:
    heading, rows, columns = section
    blocks = columns.blocks()
    if not blocks:
        return [Entry(row, left_out=_("No name")) for row in rows]
    entries, used = [], [column for block in blocks for column in block.meanings]
    for block in blocks:
        judge = Judge(rows, block, columns, seen)
        for row in rows:
            is_blank = not any(map(row.at, block.meanings))
            if is_blank and (block is not blocks[0] or any(map(row.at, used))):
                continue  # One of the lists side by side is shorter than another.
            if heading and row.cells == heading.cells:  # A printed list repeats them on each page.
                entries += [_heading(row, columns)] * (block is blocks[0])
            elif not is_last and row is rows[-1] and len(row.filled) == 1:  # The next one's title.
                entries.append(_left_out(row, columns, _("Above the headings")))
            else:
                entries.append(judge.entry(row))
        if len(entries) > 2 * MAX_ROWS:
            raise too_many_rows()
    return entries


def _doubt_first_row(roster: Roster) -> None:
    """With no known heading, a first row that is unlike the rest may be one in another language."""
    first, *rest = roster.entries
    if first.left_out or first.doubt or not rest:
        return
    is_all_words = len(first.row.filled) > 1 and not re.search(r"[\d@]", "".join(first.row.cells))
    is_shorter = not first.name.family and all(entry.name.family for entry in rest)
    stands_apart = rest[0].row.line > first.row.line + 1 and len(rest) > 1
    if is_all_words or is_shorter or (stands_apart and rest[1].row.line == rest[0].row.line + 1):
        first.doubt = _("This may be a heading.")
