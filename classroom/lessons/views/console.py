"""The teacher's screens during a lesson."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST, require_safe
from django_stubs_ext import StrOrPromise

from accounts.devices import visitor_of
from classroom.addresses import address_for_pupils
from classroom.lessons.forms import MAX_MESSAGE, READY_MESSAGES, MessageForm
from classroom.lessons.models import Lesson, LessonTable
from classroom.lessons.permissions import LessonRequest, lesson_view
from classroom.lessons.room import room_of
from classroom.lessons.selectors import lessons_taught_by, under_way
from classroom.lessons.services import running, seating
from classroom.lessons.views.polling import render_live
from classroom.permissions import TeacherRequest
from classroom.services import Declined
from packs.lists import with_colon
from tabletop.supervision import MAX_ID, Text, message

CONTROLS: dict[str, tuple[Callable[[Lesson, LessonTable | None, str], None], StrOrPromise]] = {
    "start": (running.start, gettext_lazy("Started.")),
    "pause": (running.pause, gettext_lazy("Paused.")),
    "resume": (running.resume, gettext_lazy("Resumed.")),
    "add-time": (running.add_time, gettext_lazy("A minute was added to each running clock.")),
    "hint": (running.hint, gettext_lazy("Hint given.")),
    "end-game": (running.end_game, gettext_lazy("Game ended.")),
    "lower-hands": (running.lower_hands, gettext_lazy("Hands lowered.")),
    "form": (
        lambda lesson, *_: seating.form_tables(lesson, size=lesson.table_size, how=lesson.grouping),
        gettext_lazy("Pupils can see their tables now."),
    ),
    "lock": (
        lambda lesson, *_: running.set_locked(lesson, is_locked=True),
        gettext_lazy("Nobody new can join."),
    ),
    "unlock": (
        lambda lesson, *_: running.set_locked(lesson, is_locked=False),
        gettext_lazy("Anyone with the code can join."),
    ),
}


@require_safe
@lesson_view(open_to_cover=True)
def console(request: LessonRequest, lesson: Lesson) -> HttpResponse:
    if lesson.ended_at:
        return redirect("lessons:debrief", lesson.pk)
    messaging = {"most": MAX_MESSAGE, "ready_messages": READY_MESSAGES}
    return render_live(request, "console", _context(request, lesson) | messaging)


@require_safe
@lesson_view(open_to_cover=True, after_end=True)
def projector(request: LessonRequest, lesson: Lesson) -> HttpResponse:
    context = _context(request, lesson)
    if lesson.ended_at and not request.cover:
        context["next_lesson"] = under_way(lessons_taught_by(request.user)).order_by("pk").last()
    return render_live(request, "projector", context)


def _context(request: LessonRequest, lesson: Lesson) -> dict[str, Any]:
    return {
        "lesson": lesson,
        "room": room_of(lesson, time.time()),
        "base": lesson.get_absolute_url(),
        "address": address_for_pupils(request, "tabletop:find"),
    }


@require_POST
@lesson_view(open_to_cover=True, after_end=True)
def control(
    request: LessonRequest, lesson: Lesson, name: str, number: int | None = None
) -> HttpResponse:
    """Carry out an order, for one table or all, and answer with a line for the teacher."""
    table = None if number is None else get_object_or_404(lesson.tables, number=number)
    if name != "message" and name not in CONTROLS:
        raise Http404
    return answer_order(lesson, partial(_carry_out, request, lesson, name, table), table)


def answer_order(
    lesson: Lesson, carry_out: Callable[[], str | None], table: LessonTable | None = None
) -> HttpResponse:
    try:
        if lesson.ended_at:
            raise Declined(_("This lesson has ended."))
        words, status = carry_out() or "", 200
    except Declined as declined:
        words, status = str(declined), 409
    return HttpResponse(
        with_colon(table, words) if table else words, "text/plain; charset=utf-8", status
    )


def _carry_out(request: LessonRequest, lesson: Lesson, name: str, table: LessonTable | None) -> str:
    key = request.headers.get("Idempotency-Key", "")[:MAX_ID]
    key = key and f"teacher:{key}"
    if name in CONTROLS:
        service, words = CONTROLS[name]
        service(lesson, table, key)
        return str(words)
    running.send_message(lesson, table, _message_in(request), key)
    return _("Message sent.")


def _message_in(request: LessonRequest) -> Text:
    """A ready-made one is translated for each seat. The teacher's own words stay as typed."""
    if ready := READY_MESSAGES.get(request.POST.get("ready", "")):
        return message(ready)
    if not (form := MessageForm(request.POST)).is_valid():
        raise Declined(
            ngettext(
                "A message has %(count)d character.",
                "A message has from 1 to %(count)d characters.",
                MAX_MESSAGE,
            )
            % {"count": MAX_MESSAGE}
        )
    return str(form.cleaned_data["text"])


@require_POST
@lesson_view
def watch(request: TeacherRequest, lesson: Lesson, number: int) -> HttpResponse:
    table = get_object_or_404(lesson.tables, number=number, lesson__ended_at=None)
    seating.watch(table, visitor_of(request))
    return redirect("tabletop:table", table.code)
