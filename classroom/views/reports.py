from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from classroom.forms import PeriodForm
from classroom.lessons.models import Lesson
from classroom.lessons.permissions import lesson_view
from classroom.models import SchoolClass
from classroom.permissions import TeacherRequest, class_view, pupil_in
from classroom.reports import building, exports, plays

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
RECENT_GAMES = 20


@require_safe
@class_view
def of_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    period = PeriodForm(request.GET)
    report = building.class_report(school_class, **_dates(period))
    context = {"school_class": school_class, "period": period}
    return _answer(request, "class", school_class.name, report, context)


@require_safe
@class_view
def of_pupil(request: TeacherRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    pupil, period = pupil_in(school_class, pupil_id), PeriodForm(request.GET)
    report = building.class_report(school_class, pupil=pupil, **_dates(period))
    context = {
        "school_class": school_class,
        "period": period,
        "pupil": pupil,
        "recent": plays.dated(report.plays[::-1][:RECENT_GAMES]),
    }
    return _answer(request, "pupil", pupil.full_name, report, context)


@require_safe
@class_view
def of_homework(
    request: TeacherRequest, school_class: SchoolClass, homework_id: int
) -> HttpResponse:
    homework = get_object_or_404(school_class.homework, pk=homework_id)
    report = building.homework_report(homework)
    context = {"school_class": school_class, "homework": homework}
    return _answer(request, "assignment", homework.title, report, context)


@require_safe
@lesson_view
def of_lesson(request: TeacherRequest, lesson: Lesson) -> HttpResponse:
    context = {"school_class": lesson.school_class, "lesson": lesson}
    with timezone.override(lesson.school_class.zone if lesson.school_class else settings.TIME_ZONE):
        return _answer(
            request, "assignment", lesson.shown_title, building.lesson_report(lesson), context
        )


def _dates(period: PeriodForm) -> dict[str, Any]:
    return period.cleaned_data if period.is_valid() else {}


def _answer(
    request: HttpRequest, page: str, title: str, report: building.Report, context: dict[str, Any]
) -> HttpResponse:
    """The report's page, or with `?export=` a file of the same figures."""
    match request.GET.get("export"):
        case "xlsx":
            from classroom.reports.workbooks import as_xlsx  # noqa: PLC0415

            return _download(as_xlsx(report), XLSX, title, "report.xlsx")
        case "pupils.csv":
            return _download(exports.as_csv(exports.pupil_rows(report)), CSV, title, "pupils.csv")
        case "games.csv":
            return _download(exports.as_csv(exports.game_rows(report)), CSV, title, "games.csv")
    context = {**context, "tab": "reports", "title": title, "report": report}
    return render(request, f"classroom/reports/{page}.html", context)


def _download(content: bytes, content_type: str, title: str, ending: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True)}-{ending}".lstrip("-")
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
