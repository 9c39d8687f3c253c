"""A lesson's entry page for pupils, which redirects each one to their table."""

from contextlib import suppress
from uuid import UUID

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import languages
from accounts.devices import visitor_of
from accounts.limits import client_of
from classroom.lessons import selectors
from classroom.lessons.models import Lesson
from classroom.lessons.services import seating, tables
from classroom.lessons.views.polling import render_live
from classroom.models import Pupil
from classroom.services import Declined, cards
from tabletop.supervision import explains_refusals, limits


@require_safe
@never_cache
@explains_refusals
def door(request: HttpRequest, key: UUID) -> HttpResponse:
    lesson, visitor = get_object_or_404(Lesson, key=key), visitor_of(request)
    me = selectors.participant_at(lesson, visitor.device, visitor.user)
    # A teacher may be playing as a pupil in another tab.
    is_passing = me is None or "watching" in request.GET
    if is_passing and selectors.lessons_taught_by(visitor.user).filter(pk=lesson.pk).exists():
        return redirect(lesson)
    sharers = lesson.participants.filter(
        device=visitor.device, is_removed=bool(me and me.is_removed)
    )
    if me and not lesson.ended_at and request.GET.keys() & {"arriving", "asking"}:
        context = {"lesson": lesson, "stage": "asking", "sharers": sharers}
    elif me and me.is_here and not lesson.ended_at:
        if lesson.pupils_page:
            return redirect(lesson.pupils_page)
        if table := tables.table_of(me):
            return redirect("tabletop:table", table.code)
        context = {"lesson": lesson, "stage": "waiting", "sharers": sharers}
    else:
        context = {"lesson": lesson, "stage": selectors.stage_outside(lesson, me, visitor.user)}
    return render_live(request, "door", context)


@require_POST
@explains_refusals
def enter(request: HttpRequest, key: UUID) -> HttpResponse:
    lesson, visitor = get_object_or_404(Lesson, key=key), visitor_of(request)
    limits.NEW_SEATS.spend(client_of(request))
    try:
        seating.arrive(lesson, visitor)
    except Declined as declined:
        context = {"lesson": lesson, "stage": "declined", "reason": declined}
        return render(request, "classroom/lessons/door.html", context, status=403)
    return redirect(lesson.door)


@require_POST
@explains_refusals
def leave(request: HttpRequest, key: UUID) -> HttpResponse:
    """Release this device's seat. With `next_child`, another pupil may then use it."""
    lesson, visitor = get_object_or_404(Lesson, key=key), visitor_of(request)
    with suppress(Declined):  # It has ended.
        seating.leave(lesson, lesson.participants.filter(device=visitor.device))
    if visitor.user and visitor.user.is_pupil:
        auth.logout(request)
    languages.forget(request)
    if "next_child" not in request.POST:
        return redirect("home")
    if lesson.school_class_id:
        return redirect(reverse("classroom:sign_in", query={"next": lesson.door}))
    return enter(request, key=key)


@require_POST
@explains_refusals
def add_partner(request: HttpRequest, key: UUID) -> HttpResponse:
    lesson, visitor = get_object_or_404(Lesson, key=key), visitor_of(request)
    if me := selectors.participant_at(lesson, visitor.device, visitor.user):
        try:
            typed = request.POST.get("card", "")
            pupil = cards.holder_of(typed, client_of(request)) if typed else None
            if lesson.school_class_id and pupil is None:
                raise Declined(_("No card has that code. Look again, or ask your teacher."))
            if pupil:  # Their card may be another class's.
                pupil = selectors.pupil_of(lesson, pupil.user) or pupil
            seating.add_partner(me, pupil)
        except Declined as declined:
            messages.error(request, str(declined))
    return redirect(lesson.door)


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """For a pupil between lessons: takes them into one that has just opened, or links to it."""
    visitor = visitor_of(request)
    lessons = selectors.open_lessons_for(visitor.user)
    if lesson := selectors.expecting(lessons, visitor):
        return HttpResponseClientRedirect(lesson.door)
    shown = ",".join(str(lesson.pk) for lesson in lessons)
    if shown == request.GET.get("shown", ""):  # Replacing the links would take the focus from them.
        return HttpResponse(status=204)
    places = Pupil.objects.active().filter(user=visitor.user)
    context = {"lessons": lessons, "shown": shown, "names_classes": places.count() > 1}
    return render(request, "classroom/lessons/welcome.html#call", context)
