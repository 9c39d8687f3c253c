"""What each row of a sheet is taken for. No row is dropped: one that is no pupil says why."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.names import MAX_NAME, Name
from classroom.rosters import exclusions, layout, splitting
from classroom.rosters.columns import (
    NAME_HEADINGS,
    Block,
    Columns,
    Meaning,
    Meanings,
    guess_columns,
)
from classroom.rosters.headings import heading_of, vocabulary, words_in
from classroom.rosters.sheets import MAX_PUPILS, MAX_ROWS, Row, Sheet, too_many_rows
from classroom.rosters.splitting import Order

NEVER_A_NAME = vocabulary("name names student students pupil pupils")
MAX_SECTIONS = 50


class Choice(NamedTuple):
    """The teacher's word, in place of a guess."""

    meanings: Meanings | None = None
    order: Order | None = None
    skip_first_row: bool = False


@dataclass
class Entry:
    """A row, or one list's part of a row."""

    row: Row
    columns: Sequence[int] = ()  # Where its name is.
    splits: list[Name] = field(default_factory=list)  # The likeliest first.
    left_out: str = ""  # Why it is not taken for a pupil.
    doubt: str = ""
    is_heading: bool = False

    @property
    def name(self) -> Name:
        return self.splits[0] if self.splits else Name("")

    @property
    def text(self) -> str:
        return " ".join(filter(None, map(self.row.at, self.columns)))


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
    columns = sections[0].columns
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
    """A lone "Imie" may be a pupil after all, so it is reported like any row that is left out."""
    is_sure = len(row.filled) > 1 or _is_never_a_name(row.filled[0])
    return replace(_left_out(row, columns, _("Headings")), is_heading=is_sure)


def _left_out(row: Row, columns: Columns, reason: str) -> Entry:
    block = next(iter(columns.blocks()), Block({}))
    return Entry(row, list(block.meanings), _splits(row, block, columns.order), reason)


def _entries(section: Section, seen: set[tuple[str, ...]], *, is_last: bool) -> list[Entry]:
    heading, rows, columns = section
    blocks = columns.blocks()
    if not blocks:
        return [Entry(row, left_out=_("No name")) for row in rows]
    entries = []
    for block in blocks:
        judge = _Judge(rows, block, columns, seen)
        for row in rows:
            is_blank = not any(map(row.at, block.meanings))
            if is_blank and (block is not blocks[0] or any(map(row.at, columns.meanings))):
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


def _cells(row: Row, block: Block) -> dict[Meaning, str]:
    found = defaultdict(list)
    for column, meaning in block.meanings.items():
        found[meaning].append(row.at(column))
    return {meaning: " ".join(filter(None, found[meaning])) for meaning in Meaning}


def _splits(row: Row, block: Block, order: Order) -> list[Name]:
    cells = _cells(row, block)
    given, family = cells[Meaning.GIVEN], f"{cells[Meaning.PREFIX]} {cells[Meaning.FAMILY]}".strip()
    if given and family:
        return [Name(given, family)]
    text = splitting.bare(cells[Meaning.WHOLE] or given or family)
    if title := exclusions.ADULTS_TITLE.match(text):
        text = text[title.end() :]
    return splitting.splits(text, order) if cells[Meaning.WHOLE] or "," in text else [Name(text)]


class _Judge:
    """Decides about the rows of one list, each in the light of the others."""

    def __init__(
        self, rows: Sequence[Row], block: Block, columns: Columns, seen: set[tuple[str, ...]]
    ) -> None:
        self.block, self.columns, self.seen = block, columns, seen
        self.has_halves = Meaning.FAMILY in block.meanings.values()
        # Where a column calls some people students, those whom it calls anything else are not.
        self.strict_roles = [
            column
            for column in block.roles
            if any(map(exclusions.is_pupil_role, {row.at(column) for row in rows}))
        ]
        self.titles_mark_adults = 2 * sum(map(self._has_title, rows)) <= len(rows)

    def entry(self, row: Row) -> Entry:
        entry = Entry(row, list(self.block.meanings), _splits(row, self.block, self.columns.order))
        entry.splits[1:] = filter(_fits, entry.splits[1:])
        entry.left_out = self._not_a_name(entry) or self._not_a_pupil(entry) or self._repeat(entry)
        entry.doubt = "" if entry.left_out else self._doubt(entry)
        return entry

    def _has_title(self, row: Row) -> bool:
        cells = (splitting.bare(row.at(column)) for column in self.block.meanings)
        return any(map(exclusions.ADULTS_TITLE.match, cells))

    def _not_a_name(self, entry: Entry) -> str:
        if not entry.text:
            return _("No name")
        cells, text = _cells(entry.row, self.block), splitting.bare(entry.text)
        given, family = cells[Meaning.GIVEN], cells[Meaning.FAMILY]
        if given and family:
            is_marker = exclusions.is_all_markers(text) or any(
                exclusions.is_marker(label) and (label.endswith(":") or value.isdigit())
                for label, value in ((given, family), (family, given))
            )
        else:
            is_alone = len(entry.row.filled) == 1
            is_marker = (
                exclusions.is_marker(text)
                or _is_never_a_name(text)
                or (exclusions.is_all_markers(text) and (self.has_halves or not is_alone))
                or (self.has_halves and is_alone and len(text.split()) > 2)  # A remark.
            )
        if is_marker or not any(map(str.isalpha, entry.name.key)):
            return _("Not a name")
        return "" if _fits(entry.name) else _("Longer than 60 characters")

    def _not_a_pupil(self, entry: Entry) -> str:
        row = entry.row
        if exclusions.is_test_student(entry.name.key):
            return _("A test account")
        asides = re.findall(r"[(\[]([^()\[\]]+)[)\]]", entry.text)
        if (
            any(map(exclusions.is_staff_role, [*map(row.at, self.block.roles), *asides]))
            or any(row.at(c) and not exclusions.is_pupil_role(row.at(c)) for c in self.strict_roles)
            or (self.titles_mark_adults and self._has_title(row))
        ):
            return _("Staff or family")
        if any(exclusions.has_left(row.at(column)) for column in self.block.statuses):
            return _("No longer enrolled")
        return ""

    def _repeat(self, entry: Entry) -> str:
        """Two rows with one name are two pupils, unless the file shows that they are one."""
        marks = {entry.row.at(column).casefold() for column in self.block.identities} - {""}
        identity = (entry.name.key, *sorted(marks, key=lambda mark: ("@" not in mark, mark)))
        identity = identity[:2] if self.columns.is_log else identity
        if identity in self.seen and (self.columns.is_log or marks):
            return _("Listed already")
        self.seen.add(identity)
        return ""

    def _doubt(self, entry: Entry) -> str:
        name, cells = entry.name, _cells(entry.row, self.block)
        if not all(map(_belongs_in_a_name, name.key)) or exclusions.mentions_a_marker(name.key):
            return _("This may not be a name.")
        if self.has_halves and not cells[Meaning.GIVEN] and not name.family:
            return _("There is no given name, so tables would show the family name.")
        if len(entry.splits) > 1:
            return _("This name can be split in more than one way.")
        if not cells[Meaning.WHOLE]:
            return ""
        if not name.family and len(name.given) > 2 and splitting.is_east_asian(name.given):
            return _("Tables would show all of this name.")
        if "," in entry.text and all(len(half.split()) > 1 and "," not in half for half in name):
            return _("This may be two pupils.")
        if heading_of(name.key) in NAME_HEADINGS:
            return _("This may be a heading.")
        return ""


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


def _is_never_a_name(text: str) -> bool:
    return heading_of(text) in NAME_HEADINGS and not NEVER_A_NAME.isdisjoint(words_in(text))


def _belongs_in_a_name(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" or character in " '\u2018.,-\u2010–·・\u200c"


def _fits(name: Name) -> bool:
    return max(map(len, name)) <= MAX_NAME
