import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.utils.decorators import method_decorator
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from msgspec.structs import replace
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import require_own_site
from accounts.devices import Visitor, bearer_key, device_for, key_in, new_key, user_of, visitor_of
from accounts.limits import client_of
from accounts.models import PersonalToken
from packs.releases import load_release
from tabletop import selectors, services
from tabletop.core import codes, logs
from tabletop.core.engine import Malformed, Refused, require
from tabletop.core.registry import kind_of
from tabletop.core.table import Display, Table
from tabletop.live import dispatch, limits, loop
from tabletop.rendering.screen import PublicSeat, Screen
from tabletop.rendering.snapshots import Snapshot
from tabletop.results.coaching import coach_for
from tabletop.web import guessing
from tabletop.web.api import serializers
from tabletop.web.api.parsing import StrictJSONParser
from tabletop.web.api.schema import SEAT, reference


@method_decorator(never_cache, name="dispatch")
class TableViewSet(viewsets.ViewSet):
    lookup_field = "code"
    lookup_value_converter = "str"
    parser_classes = [StrictJSONParser]

    @extend_schema(
        request={"application/json": reference("NewTable")},
        responses={201: serializers.SeatSerializer},
    )
    def create(self, request: Request) -> Response:
        """Open a table, and take the host's seat, or with `role`, a big screen's."""
        services.require_may_play(user_of(request))
        asked = _valid(serializers.NewTableSerializer(data=request.data))
        playlist = services.plan(asked["game"], asked["options"], user_of(request))
        limits.NEW_TABLES.spend(client_of(request))
        return _new_seat(request, services.open_table(playlist), asked["name"], asked["role"])

    @extend_schema(responses=serializers.TableSerializer, auth=SEAT)
    def retrieve(self, request: Request, code: str) -> Response:
        """The table as your seat sees it."""
        with _seated(request, code) as (code, device):
            return _show(loop.run(dispatch.renew_presence(code, device)), device)

    @extend_schema(
        request=serializers.NewSeatSerializer, responses={201: serializers.SeatSerializer}
    )
    @action(["POST"], detail=True)
    def seats(self, request: Request, code: str) -> Response:
        """Take a seat. Once play has begun, it waits for the host to `admit` it."""
        asked = _valid(serializers.NewSeatSerializer(data=request.data))
        limits.NEW_SEATS.spend(client_of(request))
        with guessing.guarded(code, client_of(request), "") as code:
            return _new_seat(request, code, asked["name"], asked["role"])

    @extend_schema(
        request={"application/json": reference("Move")},
        responses=serializers.TableSerializer,
        auth=SEAT,
    )
    @action(["POST"], detail=True)
    def moves(self, request: Request, code: str) -> Response:
        """Make a move. Sending the same `id` again changes nothing, and succeeds."""
        if not isinstance(request.data, dict):
            raise Malformed("A move is a JSON object.")
        with _seated(request, code) as (code, device):
            return _show(loop.run(dispatch.submit(code, device, request.data)), device)

    @extend_schema(responses=serializers.ReplaySerializer, auth=SEAT)
    @action(["GET"], detail=True)
    def replay(self, request: Request, code: str) -> Response:
        """Every move of the table's latest game, once it is over, and the coach's notes."""
        with _seated(request, code) as (code, device):
            table = loop.run(dispatch.renew_presence(code, device))
        require(dispatch.require_seat(table, device).is_admitted, "no_seat")
        record, notes = selectors.latest_record(table), []
        if coach := coach_for(record.game, record.engine_version):
            steps = list(logs.steps(record.game, record.log))
            notes = list(coach.review(load_release(record.release).translated, steps).notes)
        shown = {"id": record.id, "moves": logs.moves_in(record.log), "notes": notes}
        return Response(serializers.ReplaySerializer(shown).data)


def _valid(serializer: serializers.Plain) -> Any:
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


@contextmanager
def _seated(request: Request, typed: str) -> Iterator[tuple[str, str]]:
    if key := bearer_key(request.headers.get("Authorization", "")):
        device = device_for(key)
    elif key_in(request.COOKIES) and request.auth is None:
        require_own_site(request)
        device = visitor_of(request).device
    else:
        device = ""
    try:
        yield codes.parse(typed), device
    except Refused as refusal:
        if guessing.may_be_guess(refusal):
            raise guessing.answer_guess(refusal, client_of(request), typed) from None
        raise


def _new_seat(request: Request, code: str, name: str, role: str) -> Response:
    key = new_key()
    device = device_for(key)
    token = request.auth
    sign_in = token.digest if isinstance(token, PersonalToken) else request.session.session_key
    who = Visitor(device, user_of(request), sign_in or "")
    table = services.join(code, who, name=name, to_play=role == "player", as_stage=role == "stage")
    seat = dispatch.require_seat(table, device)
    return Response({"code": code, "token": key, "seat": seat.number, "role": seat.role}, 201)


def _show(table: Table, device: str) -> Response:
    kind, now = kind_of(table.spec.game), time.time()
    # A player who turns back at the door has just given up their seat.
    seat = table.seat_of(device)
    loaded = load_release(table.spec.release)
    screen = seat and Snapshot(table, loaded, now).screen_for(seat, get_language())
    view = {}
    if screen and screen.game is not None:
        view = msgspec.to_builtins(
            kind.present(loaded.translated, screen.game, table.code, table.elapsed(now))
        )
    shown = {
        "version": table.version,
        "phase": kind.engine.phase(table.game.state) if table.game else "lobby",
        "view": view,
        "game": kind.slug,
        "seat": seat.number if seat else -1,
        "paused": table.pause is not None,
        "seats": _named_seats(table, screen) if screen else [],
        "stages": screen.stages if screen else [],
        "display": screen.display if screen else Display.WHOLE,
    }
    return Response(serializers.TableSerializer(shown).data)


def _named_seats(table: Table, screen: Screen) -> list[PublicSeat]:
    names = {seat.number: seat.name for seat in table.seats}
    return [replace(seat, name=names[seat.number]) for seat in screen.seats]
