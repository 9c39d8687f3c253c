from itertools import chain, islice
from typing import Any, NamedTuple, cast

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from cases.witnesses.mistakes import MISTAKES, Mistake
from classroom.lessons.permissions import lesson_view
from classroom.models import Lesson, SchoolClass
from classroom.permissions import TeacherRequest, View, class_view, pupil_in
from classroom.reports import building
from classroom.services import Declined
from curriculum.quizzes.comparison import compare
from curriculum.reports import examples, live, practice
from curriculum.reports.advice import ADVICE
from curriculum.reports.grid import Grid
from curriculum.units.selectors import count_lessons_taught
from games.coaching import reasons

MOST_EXAMPLES = 5


class Scope(NamedTuple):
    """A class's whole record, or one lesson."""

    grid: Grid
    url: str
    school_class: SchoolClass | None
    lesson: Lesson | None = None


def of_class(view: View) -> View:
    def scoped(request: TeacherRequest, school_class: SchoolClass, **kwargs: Any) -> HttpResponse:
        url = reverse("ideas:class", args=[school_class.pk])
        scope = Scope(Grid(building.class_report(school_class)), url, school_class)
        return view(request, scope, **kwargs)

    return class_view(scoped)


def of_lesson(view: View) -> View:
    def scoped(request: TeacherRequest, lesson: Lesson, **kwargs: Any) -> HttpResponse:
        url, school_class = reverse("ideas:lesson", args=[lesson.pk]), lesson.school_class
        with timezone.override(school_class.zone if school_class else settings.TIME_ZONE):
            scope = Scope(Grid(building.lesson_report(lesson)), url, school_class, lesson)
            return view(request, scope, **kwargs)

    return lesson_view(scoped)


@require_safe
def grid(request: TeacherRequest, scope: Scope) -> HttpResponse:
    busy = practice.practising(scope.school_class) if scope.school_class else {}
    needs = [
        (need, busy.get(ADVICE[need.idea].practice, set()) >= {p.player for p in need.people})
        for need in scope.grid.needs
    ]
    context = scope._asdict() | {"tab": "reports", "needs": needs}
    context["title"] = str(scope.lesson or scope.school_class)
    return render(request, "curriculum/reports/grid.html", context)


@require_safe
def example(request: TeacherRequest, scope: Scope, mistake: Mistake) -> HttpResponse:
    if mistake not in MISTAKES:
        raise Http404
    numbers = {str(number): number for number in range(MOST_EXAMPLES)}
    number = numbers.get(request.GET.get("number", ""), 0)
    found = chain(
        examples.examples_in(scope.grid.work_showing(mistake), mistake),
        live.examples_in_play(scope.lesson, mistake) if scope.lesson else (),
    )
    some = list(islice(found, min(number + 2, MOST_EXAMPLES)))
    context = scope._asdict() | {
        "example": some[min(number, len(some) - 1)] if some else None,
        "next_number": (number + 1) % len(some) if len(some) > 1 else None,
        "title": reasons.name_of(mistake),
        "what_to_say": reasons.LESSONS[mistake],
    }
    return render(request, "curriculum/reports/example.html", context)


@require_POST
def practise(request: TeacherRequest, scope: Scope, key: str) -> HttpResponse:
    if scope.school_class is None or scope.school_class.is_archived:
        raise Http404
    try:
        if (need := next((each for each in scope.grid.needs if each.key == key), None)) is None:
            raise Declined(_("Nobody needs that practice any more, so nothing was set."))
        if homework := practice.set_practice(request.user, scope.school_class, need):
            words = {"title": homework.title, "day": date_format(homework.due_at, _("l j F"))}
            messages.success(request, _("“%(title)s” is set for them, due %(day)s.") % words)
    except Declined as declined:
        messages.error(request, str(declined))
    return redirect(scope.url)


@require_safe
def head_teacher(request: TeacherRequest, scope: Scope) -> HttpResponse:
    school_class = cast(SchoolClass, scope.school_class)
    context = scope._asdict() | {
        "tab": "reports",
        "lesson_count": count_lessons_taught(school_class),
        "today": timezone.localdate(),
        "homework_count": len(scope.grid.report.homework),
        "comparison": compare(school_class),
        "mistakes": [need for need in scope.grid.needs if need.mistake][:3],
    }
    return render(request, "curriculum/reports/head_teacher.html", context)


@require_safe
@class_view
def families(
    request: TeacherRequest, school_class: SchoolClass, pupil_id: int | None = None
) -> HttpResponse:
    pupil = None if pupil_id is None else pupil_in(school_class, pupil_id)
    rows = Grid(building.class_report(school_class, pupil=pupil)).rows
    changes = comparison.by_pupil if (comparison := compare(school_class)) else {}
    languages = {each.pk: each.printed_language for each in school_class.sorted_pupils()}
    by_pupil = {cast(int, row.person.player): row for row in rows}
    context = {
        "school_class": school_class,
        "tab": "reports",
        "rows": [(row, changes.get(pk), languages[pk]) for pk, row in by_pupil.items()],
        "pupil": pupil,
        "today": timezone.localdate(),
    }
    return render(request, "curriculum/reports/families.html", context)


@require_safe
@class_view
def before_and_after(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    changes = comparison.by_pupil if (comparison := compare(school_class)) else {}
    context = {
        "school_class": school_class,
        "tab": "reports",
        "comparison": comparison,
        "pupils": [(pupil, changes.get(pupil.pk)) for pupil in school_class.sorted_pupils()],
    }
    return render(request, "curriculum/reports/checks.html", context)


@require_safe
@lesson_view
def common(request: TeacherRequest, lesson: Lesson) -> HttpResponse:
    context = {"lesson": lesson, "common": live.common_mistake(lesson)}
    return render(request, "curriculum/reports/common_mistake.html#live", context)
