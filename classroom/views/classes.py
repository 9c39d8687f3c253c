from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.devices import user_of
from classroom import selectors
from classroom.forms import (
    AskToTeachForm,
    ClassForm,
    ClassSettingsForm,
    CoTeacherForm,
    DeleteClassForm,
)
from classroom.lessons.selectors import lessons_taught_by, under_way
from classroom.models import SchoolClass, Teacher
from classroom.permissions import (
    TeacherRequest,
    class_view,
    classes_taught_by,
    may_teach,
    owned_class_view,
    owns,
    teacher_required,
)
from classroom.services import Declined, classes, erasing
from tabletop.supervision import explains_refusals


@never_cache
def teach(request: HttpRequest) -> HttpResponse:
    """What the classroom offers, and how to get in. From a teacher, asking is for the studio."""
    user = user_of(request)
    if user and may_teach(user):
        if request.method == "POST":
            classes.ask_for_studio(user)
        return redirect("classroom:desk")
    if user and user.is_pupil:
        raise PermissionDenied
    form = AskToTeachForm(request.POST if user and request.method == "POST" else None)
    if user and form.is_valid():
        classes.ask_to_teach(user, form.cleaned_data["note"])
        return redirect("classroom:teach")
    has_asked = user and Teacher.objects.filter(user=user).exists()
    return render(request, "classroom/teach.html", {"form": form, "has_asked": has_asked})


@teacher_required
def desk(request: TeacherRequest) -> HttpResponse:
    form = ClassForm(
        request.POST if request.method == "POST" else None,
        initial={"time_zone": settings.TIME_ZONE},
    )
    if form.is_valid():
        return redirect(
            "classroom:roster", classes.create_class(request.user, **form.cleaned_data).pk
        )
    taught = classes_taught_by(request.user).annotate(size=Count("pupils")).order_by("name", "pk")
    context = {
        "form": form,
        "classes": [each for each in taught if not each.is_archived],
        "archived": [each for each in taught if each.is_archived],
        "under_way": under_way(lessons_taught_by(request.user)).select_related("school_class"),
    }
    return render(request, "classroom/desk.html", context)


@require_safe
@class_view
def overview(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    context = {
        "school_class": school_class,
        "tab": "pupils",
        "pupils": school_class.sorted_pupils(),
        "under_way": under_way(school_class.lessons.all()),
    }
    return render(request, "classroom/class.html", context)


@class_view
def class_settings(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    if request.method != "POST":
        return _settings_page(request, school_class)
    # A copy, so that a name that is turned down does not head the page.
    form = ClassSettingsForm(request.POST, instance=SchoolClass.objects.get(pk=school_class.pk))
    if not form.is_valid():
        return _settings_page(request, school_class, form=form)
    form.save()
    messages.success(request, _("Saved."))
    return redirect("classroom:settings", school_class.pk)


@require_POST
@owned_class_view
def add_teacher(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = CoTeacherForm(request.POST)
    if form.is_valid():
        try:
            teacher = classes.add_teacher(school_class, form.cleaned_data["username"])
        except Declined as error:
            form.add_error("username", str(error))
        else:
            messages.success(request, _("%(name)s now teaches this class.") % {"name": teacher})
            return redirect("classroom:settings", school_class.pk)
    return _settings_page(request, school_class, teacher_form=form)


@require_POST
@class_view
def remove_teacher(
    request: TeacherRequest, school_class: SchoolClass, teacher_id: int
) -> HttpResponse:
    teacher = get_object_or_404(school_class.teachers, pk=teacher_id)
    if teacher != request.user and not owns(request.user, school_class):
        raise PermissionDenied
    try:
        classes.remove_teacher(school_class, teacher)
    except Declined as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("%(name)s no longer teaches this class.") % {"name": teacher})
        if teacher == request.user:
            return redirect("classroom:desk")
    return redirect("classroom:settings", school_class.pk)


@require_POST
@owned_class_view
def hand_over(request: TeacherRequest, school_class: SchoolClass, teacher_id: int) -> HttpResponse:
    heir = get_object_or_404(school_class.teachers, pk=teacher_id)
    classes.hand_over(school_class, heir)
    messages.success(request, _("%(name)s now owns this class.") % {"name": heir})
    return redirect("classroom:settings", school_class.pk)


@require_POST
@owned_class_view
@explains_refusals
def archive(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    classes.archive(school_class, timezone.now())
    return redirect("classroom:settings", school_class.pk)


@require_POST
@owned_class_view
def restore(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    classes.restore(school_class)
    messages.success(request, _("The class is back, and its cards work again."))
    return redirect(school_class)


@require_POST
@owned_class_view
@explains_refusals
def delete(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = DeleteClassForm(school_class, request.POST)
    if not form.is_valid():
        return _settings_page(request, school_class, delete_form=form)
    if selectors.shares_pupils(school_class):
        report = _("The class is deleted. Pupils who are in another class too keep their accounts.")
    else:
        report = _("The class is deleted, with all its pupils’ data.")
    erasing.delete_class(school_class)
    messages.success(request, report)
    return redirect("classroom:desk")


def _settings_page(
    request: TeacherRequest, school_class: SchoolClass, **bound_forms: object
) -> HttpResponse:
    context = {
        "school_class": school_class,
        "tab": "settings",
        "is_owner": owns(request.user, school_class),
        "shares_pupils": selectors.shares_pupils(school_class),
        "teachers": school_class.teachers.order_by("username"),
        "form": ClassSettingsForm(instance=school_class),
        "teacher_form": CoTeacherForm(),
        "delete_form": DeleteClassForm(school_class),
        **bound_forms,
    }
    return render(request, "classroom/settings.html", context)
