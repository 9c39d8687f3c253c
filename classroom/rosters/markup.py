"""Tables in HTML or Excel's 2003 XML, which school systems often send as ".xls".

Broken markup can take the parser minutes, so it runs in a sandbox.
"""

import re
from html.parser import HTMLParser
from itertools import islice

MAX_SPAN = 250


def is_markup(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"(?i)<(ss:)?table[\s>]", text))


def read_tables(data: bytes, *, rows: int) -> list[tuple[int, list[str]]]:
    """The first rows with text, numbered, from one table after another. `data` is UTF-8."""
    parser = _Tables()
    parser.feed(data.decode())
    parser.close()
    texts = (["".join(parts).strip() for parts in row] for row in parser.rows)
    return list(islice(((line, row) for line, row in enumerate(texts, 1) if any(row)), rows))


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self.cell: list[str] | None = None
        self.next_column = 0
        self.covered_until: dict[int, int] = {}  # For each column, by a cell of a row above.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        match tag.removeprefix("ss:"):
            case "tr" | "row":
                self.rows.append([])
                self.cell, self.next_column = None, 0
            case "td" | "th" | "cell" if self.rows:
                self._start_cell(
                    {
                        name.removeprefix("ss:"): min(int(value), MAX_SPAN)
                        for name, value in attrs
                        if value and re.fullmatch("[0-9]{1,5}", value)
                    }
                )
            case "br" | "p" | "div":
                self.handle_data(" ")
            case "script" | "style" | "comment":
                self.cell = None

    def handle_endtag(self, tag: str) -> None:
        if tag.removeprefix("ss:") in ("td", "th", "cell", "table"):
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            self.cell.append(data)

    def _start_cell(self, numbers: dict[str, int]) -> None:
        row, line = self.rows[-1], len(self.rows)
        column = max(self.next_column, numbers.get("index", 1) - 1)
        while self.covered_until.get(column, 0) >= line:
            column += 1
        self.cell = []
        if column > MAX_SPAN:
            return
        row += [[]] * (column - len(row)) + [self.cell]
        self.next_column = column + max(
            numbers.get("colspan", 1), numbers.get("mergeacross", 0) + 1
        )
        if numbers.get("rowspan", 1) > 1:
            last_line = line + numbers["rowspan"] - 1
            self.covered_until |= dict.fromkeys(range(column, self.next_column), last_line)
