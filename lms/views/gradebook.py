"""What a class has had from its course, and what it has sent back."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.models import SchoolClass
from classroom.permissions import TeacherRequest, active_class_view, class_view
from lms import catalogue, selectors, tasks
from lms.models import Course, Mark
from lms.services import marks, rosters

PAGE_SIZE = 5


@require_safe
@class_view
def overview(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    course = get_object_or_404(Course, school_class=school_class)
    page = Paginator(selectors.assignments_of(course), PAGE_SIZE).get_page(request.GET.get("page"))
    given, offered = selectors.marks_of(list(page)), catalogue.work_for(request.user)
    context = {
        "school_class": school_class,
        "tab": "gradebook",
        "course": course,
        "is_connected": selectors.connected_courses().filter(pk=course.pk).exists(),
        "deleted_pupils": selectors.deleted_pupils(course),
        "identity": selectors.identity_of(request.user),
        "has_own_sign_in": selectors.has_own_sign_in(request.user),
        "page": page,
        "assignments": [(each, offered.get(each.work), given[each.pk]) for each in page],
    }
    return render(request, "lms/gradebook.html", context)


@require_POST
@active_class_view
def sync(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    course, now = get_object_or_404(Course, school_class=school_class), timezone.now()
    rosters.retry_now(course, now)
    marks.retry_now(Mark.objects.filter(assignment__course=course), now)
    return _queued(request, course)


@require_POST
@class_view
def send_again(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    course = get_object_or_404(Course, school_class=school_class)
    if not (wanted := request.POST.get("mark", "")).isdecimal():
        raise Http404
    mark = get_object_or_404(Mark, assignment__course=course, pk=wanted[:20])
    marks.send_again(mark, timezone.now())
    return _queued(request, course)


def _queued(request: TeacherRequest, course: Course) -> HttpResponse:
    tasks.queue_due()
    messages.success(request, _("The platform is being asked. Reload this page in a moment."))
    return redirect(course)
