"""A report as rows, and as CSV that Excel opens as it is, with every name kept as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from classroom.reports.building import Report, ReportLine
from classroom.reports.measures import all_measures
from classroom.reports.plays import titles_of
from classroom.selectors import Status

Rows = Iterable[Sequence[object]]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def pupil_rows(report: Report) -> Iterator[Sequence[object]]:
    # Translators: A column’s heading. %(measure)s is a statistic, such as "Joining in".
    changes = [_("%(measure)s, change") % {"measure": measure.title} for measure in all_measures()]
    status = [_("Status")] if any(person.status for person in report.people) else []
    headings = [
        _("Given name"),
        _("Family name"),
        *status,
        _("Games"),
        pgettext("number of games", "Won"),
    ]
    yield [*headings, *_percentages(), *changes]
    for person, line in zip(report.people, report.by_person, strict=True):
        status = [str(person.status.label)] if person.status else []
        yield [*person.name, *status, *_numbers(line), *(figure.change for figure in line.figures)]


def assignment_rows(report: Report) -> Iterator[Sequence[object]]:
    yield [
        _("Date"),
        _("Lesson or homework"),
        _("Games"),
        pgettext("number of games", "Won"),
        *_percentages(),
        _("Due"),
    ]
    for assignment, line in zip(report.played, report.by_assignment, strict=True):
        yield [assignment.day, assignment.title, *_numbers(line), assignment.due]


def game_rows(report: Report) -> Iterator[Sequence[object]]:
    headings = [_("Date"), _("Lesson or homework"), _("Game"), _("Outcome")]
    yield [_("Given name"), _("Family name"), *headings, *_percentages(), _("Due"), _("Status")]
    labels = {status: str(status.label) for status in Status}
    titles = titles_of(report.plays)
    for person, assignment, play in report.games:
        title = titles.get(play.uuid, play.title)
        game = [report.day_of(play), assignment.title, title, play.outcome]
        figures = [measure.of(play.tally) for measure in all_measures()]
        status = report.statuses.get((play.series, play.player))
        yield [*person.name, *game, *figures, assignment.due, labels[status] if status else None]


def as_csv(rows: Rows) -> bytes:
    def defused(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    text = io.StringIO()
    # Quoted throughout, since an Excel that splits on semicolons would cut an unquoted name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel mangles accents.


def _percentages() -> list[str]:
    # Translators: The heading of a column of percentages, such as "Joining in %".
    return [_("%(measure)s %%") % {"measure": measure.title} for measure in all_measures()]


def _numbers(line: ReportLine) -> list[int | None]:
    counts = [round(line.tally.games), round(line.tally.won)]
    return [*counts, *(figure.value for figure in line.figures)]
