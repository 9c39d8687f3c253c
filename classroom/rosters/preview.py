"""A class list as its preview shows it. The browser draws the rows, a page at a time."""

from collections import Counter
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from classroom.models import SchoolClass
from classroom.names import Name
from classroom.rosters.reading import Roster
from classroom.services import enrolment

SAMPLES = 3
CHARACTERS_SHOWN = 80


class Column(NamedTuple):
    number: int
    meaning: str
    sample: str


def columns_of(roster: Roster) -> list[Column]:
    """With each one's heading and first few cells, so that a teacher can tell which is which."""
    headings = [entry for entry in roster.entries if entry.is_heading][:1]
    rows = [entry.row for entry in headings + (roster.pupils or list(roster.entries))]
    rows = list({row.line: row for row in rows}.values())
    return [
        Column(
            column + 1,
            roster.columns.meanings.get(column, ""),
            " · ".join(islice(filter(None, (row.at(column) for row in rows)), SAMPLES)),
        )
        for column in range(roster.sheet.width)
    ]


def rows_of(roster: Roster, school_class: SchoolClass) -> dict[str, Any]:
    pupils = roster.pupils
    names = enrolment.as_enrolled(school_class, [entry.splits for entry in pupils])
    verdicts = zip(names, enrolment.already_enrolled(school_class, names), strict=True)
    counts, parts, rows = Counter(name.key for name in names), Counter[int](), []
    for entry in roster.entries:
        name, is_known = (entry.name, False) if entry.left_out else next(verdicts)
        twin = _("Same name as another row") if counts[name.key] > 1 else ""
        parts[entry.row.line] += 1
        rows.append(
            {
                "key": f"{entry.row.line}-{parts[entry.row.line]}",
                "line": entry.row.line,
                "cells": [cell[:CHARACTERS_SHOWN] for cell in entry.row.cells],
                "used": entry.columns,
                "name": name,
                "splits": entry.splits,
                "ticked": not (entry.left_out or is_known),
                "note": _("Here already") if is_known else entry.left_out or entry.doubt or twin,
                "isDoubtful": bool(entry.doubt) and not is_known,
                "isKnown": is_known,
                "isHeading": entry.is_heading,
            }
        )
    # These go back with the ticked names, so that a ticked namesake counts as one more.
    enrolled = map(Name._make, school_class.pupils.values_list("given_name", "family_name"))
    return {"rows": rows, "enrolled": [name for name in enrolled if name.key in counts]}
