"""The cells of xlsx, xls and ods files.

The library holds a sheet as a full grid, so one stray cell in a small file can take gigabytes.
This module therefore runs in a sandbox, and imports little so that the sandbox starts quickly.
"""

import io
from itertools import islice

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

Records = list[tuple[int, list[str]]]  # Each row that is not empty, with its number.


def read_workbook(
    data: bytes, *, sheets: int, rows: int, columns: int, characters: int
) -> dict[str, Records]:
    """Each visible sheet by its title, up to these limits."""
    book, found = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}
    titles = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    for title in titles[:sheets]:
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        if sheet.start is None:
            continue
        margin = [""] * sheet.start[1]  # The library starts at row 1, but at the first used column.
        filled = ((line, row) for line, row in enumerate(sheet.iter_rows(), 1) if any(row))
        found[title] = [
            (line, [_text(cell)[:characters] for cell in [*margin, *row][:columns]])
            for line, row in islice(filled, rows)
        ]
    return found


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()
