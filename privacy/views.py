from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from classroom.models import Pupil, SchoolClass
from classroom.permissions import (
    TeacherRequest,
    class_view,
    classes_taught_by,
    pupil_in,
    teacher_required,
)
from privacy import exports, installation
from privacy.models import Policy
from privacy.retention import selectors, services


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/notice.html", installation.facts())


@require_safe
def accessibility(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy/accessibility.html", {"policy": Policy.current()})


@require_http_methods(["GET", "POST"])
@teacher_required
def unused(request: TeacherRequest) -> HttpResponse:
    """What will soon be deleted, and the form that keeps it."""
    clocks = list(selectors.notices_for(request.user).select_related("user", "lesson"))
    now = timezone.now()
    if request.method == "POST":
        ticked = set(request.POST.getlist("listed" if "all" in request.POST else "clock"))
        if chosen := [clock for clock in clocks if str(clock.pk) in ticked]:
            services.keep(chosen, now)
            messages.success(request, _("Kept. Their time starts again from today."))
        else:
            messages.error(request, _("Tick at least one from this list."))
        return redirect("privacy:unused")
    clocks = list(filter(selectors.is_still_unused, clocks))
    own = Pupil.objects.filter(school_class__in=classes_taught_by(request.user))
    own = own.filter(user__in=[clock.user_id for clock in clocks]).select_related("school_class")
    pupils, policy = {pupil.user_id: pupil for pupil in own}, Policy.current()
    rows = [
        (clock, pupils.get(clock.user_id or 0), selectors.deletion_time(clock, policy, now))
        for clock in clocks
    ]
    return render(request, "privacy/unused.html", {"rows": rows, "policy": policy})


@require_safe
@class_view
def export_pupil(request: TeacherRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    pupil = pupil_in(school_class, pupil_id)
    return download(exports.of_enrolment(pupil), pupil.user_id)


def download(data: exports.Data, account_id: int) -> HttpResponse:
    response = JsonResponse(data, json_dumps_params={"indent": 2, "ensure_ascii": False})
    response["Content-Disposition"] = f'attachment; filename="pupil-{account_id}.json"'
    return response
