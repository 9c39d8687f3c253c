"""A report as an Excel workbook. openpyxl is slow to import, so this is loaded only when needed."""

import io

from django.utils.translation import get_language_bidi, pgettext
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.workbook.child import INVALID_TITLE_REGEX

from classroom.reports.building import Report
from classroom.reports.exports import Rows, assignment_rows, game_rows, pupil_rows
from classroom.reports.measures import all_measures

COLUMN_WIDTH = 20
MAX_SHEET_TITLE = 31  # Excel's limit.


def as_xlsx(report: Report) -> bytes:
    book = Workbook(write_only=True)
    # Translators: Also the name of a spreadsheet’s tab, so at most 31 characters.
    _add_sheet(book, _("Pupils"), pupil_rows(report))
    _add_sheet(book, _("Lessons"), assignment_rows(report))
    _add_sheet(book, _("Games"), game_rows(report))
    meanings = ([str(measure.title), str(measure.meaning)] for measure in all_measures())
    _add_sheet(
        book,
        pgettext("sheet that explains a report", "Key"),
        [[pgettext("a statistic", "Figure"), _("Meaning")], *meanings],
    )
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _add_sheet(book: Workbook, title: str, rows: Rows) -> None:
    sheet = book.create_sheet(INVALID_TITLE_REGEX.sub(" ", title)[:MAX_SHEET_TITLE])
    sheet.sheet_view.rightToLeft = get_language_bidi()

    def text(value: object, font: Font | None = None) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        cell.data_type = "s"  # Or one that starts with = would be stored as a formula.
        if font:
            cell.font = font
        return cell

    headings, *body = rows
    sheet.freeze_panes = "A2"
    for column in range(len(headings)):
        sheet.column_dimensions[get_column_letter(column + 1)].width = COLUMN_WIDTH
    sheet.append([text(heading, Font(bold=True)) for heading in headings])
    for row in body:
        sheet.append([text(cell) for cell in row])
