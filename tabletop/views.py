import io
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.devices import Visitor, visitor_of
from packs.releases import edition_of
from tabletop import codes, limits, services
from tabletop.engine import Refused
from tabletop.forms import JoinForm
from tabletop.names import generated_name
from tabletop.public_urls import public_url
from tabletop.refusals import EXPECTED, explain
from tabletop.registry import all_kinds
from tabletop.rules import seating
from tabletop.screens.painting import Painter
from tabletop.table import Programme, Table

View = Callable[..., HttpResponse]


def explains_refusals(view: View) -> View:
    """Show a refusal as a page that says what to do next, or as text for htmx."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        typed = kwargs.pop("code", None)
        try:
            if typed is None:
                return view(request, **kwargs)
            with codes.guarded(typed, address=address_of(request)) as code:
                return view(request, code=code, **kwargs)
        except EXPECTED as error:
            refusal = explain(error)
        if "HX-Request" in request.headers:
            return HttpResponse(refusal.detail, "text/plain; charset=utf-8", refusal.status)
        context = {"refusal": refusal, "typed_code": typed}
        return render(request, "tabletop/refused.html", context, status=refusal.status)

    return wrapper


def address_of(request: HttpRequest) -> str:
    return str(request.META["REMOTE_ADDR"])


def host_table(request: HttpRequest, programme: Programme) -> HttpResponse:
    limits.NEW_TABLES.spend(address_of(request))
    code = services.open_table(programme)
    services.join(code, visitor_of(request))
    return redirect("tabletop:table", code)


@require_POST
@explains_refusals
def create(request: HttpRequest, game: str) -> HttpResponse:
    return host_table(request, services.plan(game, _options(request), visitor_of(request).user))


@require_POST
@explains_refusals
def change_options(request: HttpRequest, code: str) -> HttpResponse:
    services.change_options(code, visitor_of(request), _options(request))
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    return redirect("tabletop:table", code)


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def find(request: HttpRequest) -> HttpResponse:
    """The form posts, since a code may be a credential, to be kept out of logs and history."""
    if not (code := codes.as_typed((request.POST or request.GET).get("code", ""))):
        return render(request, "tabletop/find.html")
    if elsewhere := codes.signposts.get(len(code)):
        return redirect(elsewhere, preserve_request=True)
    if not code.isalnum():
        raise Refused("no_table")
    return redirect("tabletop:table", code)


@require_safe
@never_cache
@explains_refusals
def table(request: HttpRequest, code: str) -> HttpResponse:
    visitor = visitor_of(request)
    table = services.recognise(code, visitor)
    if (seat := table.seat_of(visitor.device)) is None:
        return _join_page(request, table, visitor, JoinForm())
    stage = Painter().paint(table, edition_of(table.fixture.release), seat, time.time())
    games = {fixture.game for fixture in table.programme.fixtures}
    context = {
        "code": code,
        "title": table.programme.title,
        "stage": mark_safe(stage.decode()),
        "layouts": [kind.layout for kind in all_kinds() if kind.slug in games],
        "invitation": _invitation(request, code),
        "quiet": seat.has_pupil or table.house is not None,
    }
    return render(request, "tabletop/table.html", context)


@require_POST
@explains_refusals
def join(request: HttpRequest, code: str) -> HttpResponse:
    visitor, form = visitor_of(request), JoinForm(request.POST)
    if not form.is_valid():
        return _join_page(request, services.recognise(code, visitor), visitor, form)
    limits.NEW_SEATS.spend(address_of(request))
    answers = form.cleaned_data
    services.join(
        code,
        visitor,
        name=answers["name"] or ("" if visitor.user else request.POST.get("suggestion", "")),
        to_play=not answers["watch"],
        wants_seat=answers["wants_seat"],
    )
    return redirect("tabletop:table", code)


@require_safe
@explains_refusals
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    svg = io.BytesIO()
    segno.make_qr(_invitation(request, code)).save(svg, "svg", light="#fff", omitsize=True)
    return HttpResponse(svg.getvalue(), "image/svg+xml")


def _join_page(
    request: HttpRequest, table: Table, visitor: Visitor, form: JoinForm
) -> HttpResponse:
    if table.house:
        return redirect(table.house.door)
    own_seat = seating.seat_of_user(table, visitor.user.pk if visitor.user else None)
    if table.programme.solitary and not own_seat:
        raise Refused("solitary")
    absent = table.absent(time.time())
    context = {
        "code": table.code,
        "title": table.programme.title,
        "form": form,
        "suggestion": services.person_for(visitor.user).name or generated_name(),
        "is_locked": table.locked,
        "has_room": seating.has_room(table, 1),
        "has_own_seat": own_seat,
        "was_unseated": "unseated" in request.GET,
        # Pupils' names stay behind the door; they get back in by signing in.
        "empty_chairs": [
            (seat.number, seat.name)
            for seat in table.seats
            if seat.number in absent and seat.device and seat.is_admitted and not seat.has_pupil
        ],
    }
    return render(request, "tabletop/join.html", context)


def _invitation(request: HttpRequest, code: str) -> str:
    return public_url(request, reverse("tabletop:table", args=[code]))


def _options(request: HttpRequest) -> dict[str, Any]:
    """A form's fields as options. A blank field is an option left to the game."""
    fields = request.POST.dict()
    fields.pop("csrfmiddlewaretoken", None)
    return {name: value or None for name, value in fields.items()}
