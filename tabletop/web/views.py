import io
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.codes import as_typed
from accounts.devices import COOKIE, Visitor, user_of, visitor_of
from accounts.limits import client_of
from hosts.public_urls import public_url
from packs.releases import load_release
from tabletop import services
from tabletop.core import codes
from tabletop.core.engine import Refused
from tabletop.core.names import generated_name
from tabletop.core.registry import all_kinds
from tabletop.core.rules import seating
from tabletop.core.table import Display, Playlist, Role, Table
from tabletop.live import dispatch, limits, loop
from tabletop.live.refusals import EXPECTED, explain
from tabletop.models import TableRecord
from tabletop.rendering.renderer import Renderer
from tabletop.rendering.snapshots import Snapshot
from tabletop.selectors import guests_name
from tabletop.web import guessing
from tabletop.web.forms import JoinForm

View = Callable[..., HttpResponse]


def explains_refusals(view: View) -> View:
    """Show a refusal as a page that says what to do next, or as text for htmx."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        typed = kwargs.pop("code", None)
        try:
            if typed is None:
                return view(request, **kwargs)
            with guessing.guarded(typed, client_of(request), visitor_of(request).device) as code:
                return view(request, code=code, **kwargs)
        except EXPECTED as error:
            refusal = explain(error)
        if "HX-Request" in request.headers:
            return HttpResponse(refusal.detail, "text/plain; charset=utf-8", refusal.status)
        context = {"refusal": refusal, "typed_code": typed, "way_back": _way_back(request)}
        page = render(request, "tabletop/refused.html", context, status=refusal.status)
        return retry_with_cookie(request, page) if refusal.code == "too_fast" else page

    return wrapper


def retry_with_cookie(request: HttpRequest, page: HttpResponse) -> HttpResponse:
    """A new browser is counted with programs, but only until it has the cookie set by this page."""
    if request.method == "GET" and not user_of(request) and COOKIE not in request.COOKIES:
        page["Refresh"] = "1"
    return page


def host_table(request: HttpRequest, playlist: Playlist, *, as_stage: bool = False) -> HttpResponse:
    services.require_may_play(user_of(request))
    limits.NEW_TABLES.spend(client_of(request))
    code, visitor = services.open_table(playlist), visitor_of(request)
    services.join(code, visitor, name=guests_name(visitor), as_stage=as_stage)
    return redirect("tabletop:table", code)


@require_POST
@explains_refusals
def create(request: HttpRequest, game: str) -> HttpResponse:
    as_stage = (options := _options(request)).pop("role", None) == Role.STAGE
    return host_table(request, services.plan(game, options, user_of(request)), as_stage=as_stage)


@require_POST
@explains_refusals
def change_options(request: HttpRequest, code: str) -> HttpResponse:
    changes, is_htmx = _options(request), "HX-Request" in request.headers
    abandon = bool(changes.pop("abandon", None))
    try:
        services.change_options(code, visitor_of(request), changes, abandon=abandon)
    except Refused as refusal:
        if refusal.reason != "unfinished" or is_htmx:
            raise
        context = {"table": services.recognise(code, visitor_of(request)), "changes": changes}
        return render(request, "tabletop/abandon.html", context, status=409)
    return HttpResponse(status=204) if is_htmx else redirect("tabletop:table", code)


@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def find(request: HttpRequest) -> HttpResponse:
    """The form posts, since a code may be a credential, to be kept out of logs and history."""
    if not (code := as_typed((request.POST or request.GET).get("code", ""))):
        return render(request, "tabletop/find.html")
    if elsewhere := codes.other_code_views.get(len(code)):
        return redirect(elsewhere, preserve_request=True)
    if not code.isalnum():
        raise Refused("no_table")
    return redirect("tabletop:table", code)


@require_safe
@never_cache
@explains_refusals
def table(request: HttpRequest, code: str) -> HttpResponse:
    visitor = visitor_of(request)
    try:
        table = services.recognise(code, visitor)
    except Refused as refusal:
        # A lesson's entry page reopens a lost table.
        if refusal.reason == "table_lost" and (door := TableRecord.objects.get(code=code).door):
            return redirect(door)
        raise
    if not table.managed:
        services.require_may_play(visitor.user)
    if (seat := table.seat_of(visitor.device)) is None:
        return _join_page(request, table, visitor, JoinForm())
    if seating.is_awaited(table, seat):
        table = loop.run(dispatch.renew_presence(code, visitor.device))
        seat = dispatch.require_seat(table, visitor.device)
    snapshot = Snapshot(table, load_release(table.spec.release), time.time())
    screen = Renderer(get_language()).render(snapshot, seat)
    planned = [k for k in all_kinds() if any(s.game == k.slug for s in table.playlist.specs)]
    is_big = seat.display in (Display.STAGE, Display.ROOM)  # Such a variant brings all its files.
    self_contained = [k for k in all_kinds() if is_big and seat.display in k.layout.variants]
    context = {
        "code": code,
        "title": table.playlist.title,
        "screen": mark_safe(screen.decode()),
        "layouts": [kind.layout for kind in planned if kind not in self_contained],
        "kinds": sorted({kind.slug for kind in (*planned, *self_contained)}),
        "invitation": _invitation(request, code),
        "quiet": seat.has_pupil or table.managed is not None,
    }
    return render(request, "tabletop/table.html", context)


@require_POST
@explains_refusals
def join(request: HttpRequest, code: str) -> HttpResponse:
    visitor, form = visitor_of(request), JoinForm(request.POST)
    if not form.is_valid():
        return _join_page(request, services.recognise(code, visitor), visitor, form)
    limits.NEW_SEATS.spend(client_of(request))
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
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    """It draws any code, and so tells a guesser nothing."""
    if not codes.is_well_formed(code):
        raise Http404
    svg = io.BytesIO()
    segno.make_qr(_invitation(request, code)).save(svg, "svg", light="#fff", omitsize=True)
    return HttpResponse(svg.getvalue(), "image/svg+xml")


def _join_page(
    request: HttpRequest, table: Table, visitor: Visitor, form: JoinForm
) -> HttpResponse:
    if table.managed:
        return redirect(table.managed.door)
    own_seat = seating.seat_of_user(table, visitor.user.pk if visitor.user else None)
    services.require_welcome(table, visitor)
    name = services.person_for(visitor.user).name or guests_name(visitor)
    absent = table.absent(time.time())
    empty = [
        s for s in table.seats if s.number in absent and s.role not in (Role.REMOVED, Role.STAGE)
    ]
    context = {
        "code": table.code,
        "title": table.playlist.title,
        "form": form,
        "suggestion": name or generated_name(),
        "is_locked": seating.must_knock(table),
        "has_room": seating.has_room(table, 1),
        "may_add_stage": set(table.stages) <= set(absent) and not table.playlist.whole_room,
        "has_own_seat": own_seat,
        "was_unseated": "unseated" in request.GET,
        # An account's seat is reached by signing in, so its name is not shown here.
        "empty_seats": [
            (seat.number, seat.name)
            for seat in empty
            if not seat.has_account and (seat.is_admitted or seating.is_awaited(table, seat))
        ],
        "awaits_account": any(seat.has_account for seat in empty),
    }
    return render(request, "tabletop/join.html", context)


def _way_back(request: HttpRequest) -> str:
    """The page whose form was refused."""
    page = request.headers.get("Referer", "") if request.method == "POST" else ""
    return page if url_has_allowed_host_and_scheme(page, {request.get_host()}) else ""


def _invitation(request: HttpRequest, code: str) -> str:
    return public_url(request, reverse("tabletop:table", args=[code]))


def _options(request: HttpRequest) -> dict[str, Any]:
    """A form's fields as options. A blank field is an option left to the game."""
    fields = request.POST.dict()
    fields.pop("csrfmiddlewaretoken", None)
    return {name: value or None for name, value in fields.items()}
