import json
from collections import Counter
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom.models import SchoolClass
from classroom.names import Name
from classroom.permissions import TeacherRequest, active_class_view
from classroom.rosters import reading, sheets
from classroom.rosters.forms import EnrolForm, RosterForm
from classroom.services import Declined, enrolment

SAMPLE_ROWS = 3
MOST_COLUMNS_OFFERED = 40


class Line(NamedTuple):
    """A pupil in the preview."""

    name: Name
    splits: list[Name]
    is_known: bool
    has_twin: bool

    @property
    def is_unsure(self) -> bool:
        return len(self.splits) > 1 and not self.is_known


@require_safe
@active_class_view
def add(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    return render(request, "classroom/roster.html", {"school_class": school_class, "tab": "pupils"})


@require_POST
@active_class_view
def preview(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    """Saves nothing. To read the list another way, the browser sends it again."""
    form = RosterForm(request.POST, request.FILES)
    context: dict[str, Any] = {"school_class": school_class, "form": form}
    if form.is_valid():
        try:
            found = sheets.sheets_in(form.contents(), form.cleaned_data["encoding"])
            chosen = dict(enumerate(found)).get(form.cleaned_data["sheet"])
            sheet = chosen or reading.likeliest(found)
            context |= {"sheets": found, "sheet": sheet, **_columns_of(sheet)}
            context |= _lines_of(school_class, reading.read(sheet, form.choice()))
        except sheets.UnknownAlphabet as unknown:
            context["spellings"] = unknown.spellings
        except reading.Ambiguous:
            context["must_ask"] = True
        except sheets.Unreadable as error:
            form.add_error(None, str(error))
    return render(request, "classroom/roster_preview.html", context)


@require_POST
@active_class_view
def enrol(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = EnrolForm(request.POST)
    try:
        if not form.is_valid():
            raise Declined(*form.errors["names"])
        names, left_out = form.cleaned_data["names"], form.ticked("leave_out")
        added = enrolment.enrol(
            school_class,
            [name for line, name in enumerate(names) if line not in left_out],
            namesakes=[names[line] for line in sorted(form.ticked("namesake"))],
        )
    except Declined as error:
        messages.error(request, str(error))
        return redirect("classroom:roster", school_class.pk)
    report = ngettext(
        "%(count)d pupil added. Print their card next.",
        "%(count)d pupils added. Print their cards next.",
        len(added),
    )
    nobody = _("Everyone on that list is in the class.")
    messages.success(request, report % {"count": len(added)} if added else nobody)
    return redirect(school_class)


def _columns_of(sheet: sheets.Sheet) -> dict[str, Any]:
    """Each column's first few cells, so that a teacher can tell which is which."""
    heading = reading.heading_row(sheet)
    rows = [row for row in sheet.rows if heading is None or row.line >= heading.line]
    samples = [
        ", ".join([cell for row in rows[:20] if (cell := row.at(column))][:SAMPLE_ROWS])
        for column in range(min(sheet.width, MOST_COLUMNS_OFFERED))
    ]
    return {"samples": samples, "has_headings": heading is not None}


def _lines_of(school_class: SchoolClass, roster: reading.Roster) -> dict[str, Any]:
    names = enrolment.as_enrolled(school_class, roster.splits)
    known = enrolment.already_enrolled(school_class, names)
    counts = Counter(name.key for name in names)
    lines = [
        Line(name, splits, is_known, counts[name.key] > 1)
        for name, splits, is_known in zip(names, roster.splits, known, strict=True)
    ]
    return {
        "lines": lines,
        "unsure": sum(line.is_unsure for line in lines),
        "new": known.count(False),
        "known": known.count(True),
        "skipped": roster.skipped,
        "names": json.dumps(names, ensure_ascii=False),
    }
