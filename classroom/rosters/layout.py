"""Where a sheet's headings are, and whether its commas separate columns at all."""

import re
from collections.abc import Sequence
from dataclasses import replace

from classroom.rosters import exclusions, splitting
from classroom.rosters.columns import NAME_HEADINGS, could_be_name
from classroom.rosters.headings import Heading, heading_of
from classroom.rosters.sheets import Row, Sheet

HEADINGS_WITHIN = 30  # Rows from the top.


def likeliest(sheets: Sequence[Sheet]) -> list[Sheet]:
    """The sheets whose headings say most plainly that they list people. Often there is one."""

    def plainness(sheet: Sheet) -> int:
        if exclusions.is_staff_title(sheet.title):
            return -1
        row = heading_row(sheet)
        return _heads_names(row) + _heads_both_halves(row) if row else 0

    scores = [plainness(sheet) for sheet in sheets]
    return [sheet for sheet, score in zip(sheets, scores, strict=True) if score == max(scores)]


def regrouped(sheet: Sheet) -> Sheet:
    """A typed list as one name to a row: "Parr, Mia" is one pupil, and "Mia, Bo, Zoë" three."""
    heading = heading_row(sheet)
    if not sheet.delimiter or (heading and len(heading.filled) > 1):
        return sheet
    parts = [[cell for cell in row.filled if not splitting.is_suffix(cell)] for row in sheet.rows]
    if len(parts) == 1 and all(map(could_be_name, parts[0])):
        are_whole = all(" " in cell for cell in parts[0])
        if (sheet.is_typed or are_whole) and len(parts[0]) > (2 if sheet.delimiter == "," else 1):
            return replace(sheet, rows=_one_to_a_row(sheet.rows[0]))
    seconds = [cells[1] for cells in parts if len(cells) > 1]
    are_halves = 2 * sum(map(could_be_name, seconds)) >= len(seconds)
    if sheet.is_typed and are_halves and 2 * sum(len(cells) > 2 for cells in parts) < len(parts):
        return replace(sheet, rows=[Row(row.line, [", ".join(row.filled)]) for row in sheet.rows])
    return sheet


def _one_to_a_row(row: Row) -> list[Row]:
    names: list[str] = []
    for cell in row.filled:
        if names and splitting.is_suffix(cell):
            names[-1] += f", {cell}"
        else:
            names.append(cell)
    return [Row(line, [name]) for line, name in enumerate(names, 1)]


def heading_row(sheet: Sheet) -> Row | None:
    """The fullest row that heads names: a title such as "Students" may stand above it."""
    top = sheet.rows[:HEADINGS_WITHIN]
    found = [row for row in top if is_plainly_headings(row) or _may_head(row, top, sheet.is_typed)]
    return max(
        found,
        key=lambda row: (_heads_both_halves(row), min(len(row.filled), 3)),
        default=None,
    ) or _heading_by_shape(top)


def headings_in(sheet: Sheet, row: Row) -> list[str]:
    """Where headings take two rows, the upper one fills the gaps in the lower."""
    upper = next((each for each in sheet.rows if each.line == row.line - 1), None)
    if upper is None or len(upper.filled) < 2 or not _heads_both_halves(row):
        return list(row.cells)
    headings, group = [], ""
    for column in range(sheet.width):
        group = upper.at(column) or group
        # "First name" under "Parent" is not the pupil's.
        is_adults = heading_of(group) is Heading.OTHER and exclusions.is_staff_role(group)
        headings.append(group if is_adults and column else row.at(column) or upper.at(column))
    return headings if _heads_both_halves(Row(row.line, headings)) else list(row.cells)


def is_plainly_headings(row: Row) -> bool:
    """One telling word may be chance: pupils are called Child, and their role is "student"."""
    cells = row.filled[:12]
    telling = sum(bool(heading_of(cell)) for cell in cells if not re.search(r"\d", cell))
    says_name = not _headings(row).isdisjoint(NAME_HEADINGS - {Heading.PUPIL})
    return len(cells) > 1 and telling >= min(len(cells), 3) and says_name


def _headings(row: Row) -> set[Heading | None]:
    return set(map(heading_of, row.filled))


def _heads_names(row: Row) -> bool:
    return not _headings(row).isdisjoint(NAME_HEADINGS)


def _heads_both_halves(row: Row) -> bool:
    return len(_headings(row) & {Heading.GIVEN, Heading.FAMILY, Heading.NAME}) > 1


def _may_head(row: Row, top: Sequence[Row], is_typed: bool) -> bool:
    if _heads_both_halves(row):
        return True
    if not _heads_names(row) or (is_typed and len(row.cells) == 2):
        return False
    column = next(at for at, cell in enumerate(row.cells) if heading_of(cell) in NAME_HEADINGS)
    if exclusions.are_roles(other.at(column) for other in top):  # "Student", above "Teacher".
        return False
    is_repeated = any(o.at(column) == row.at(column) and o.cells != row.cells for o in top)
    rows_alike = sum(
        len(other.filled) >= len(row.filled) and not exclusions.is_marker(other.filled[0])
        for other in top
        if other.line < row.line
    )
    # One such row may hold the names of groups of columns.
    could_have_groups = len(row.filled) > 2 and not any(map(_is_data, row.filled))
    return not (is_repeated or rows_alike > could_have_groups or _is_data(row.filled[0]))


def _heading_by_shape(top: Sequence[Row]) -> Row | None:
    """In any language, headings are words even above a column of numbers or addresses."""
    width = max(len(row.filled) for row in top)
    row = next(
        row for row in top if len(row.filled) >= min(width, 2) and 2 * len(row.filled) > width
    )
    below = [other for other in top if other.line > row.line and len(other.filled) > 1]
    if not below or any(map(_is_data, row.filled)):
        return None
    for column, cell in enumerate(row.cells):
        if cell and 5 * sum(_is_data(other.at(column)) for other in below) >= 4 * len(below):
            return row
    return None


def _is_data(cell: str) -> bool:
    return "@" in cell or bool(re.fullmatch(r"\S{0,3}\d[\d\W]*\S{0,2}", cell))
