"""Moves and options. What a table accepts, it must also draw, archive, replay and evict."""

from functools import partial
from urllib.parse import urlencode

import httpx
import msgspec
from django.test import Client

from accounts.devices import COOKIE
from robustness.fuzzing.mutations import as_json, spoil_bytes, spoil_value, utf8
from tabletop.core.registry import all_kinds, kind_of
from tabletop.live import loop, tables, upkeep
from tabletop.web.live_app import LiveApplication
from tests.contract.test_engines import driver_for
from tests.support.api import ApiSeat

FORM, JSON = "application/x-www-form-urlencoded", "application/json"
OPTIONS = {
    "museum": [{"case": "grand-opening"}, {"shift": "rookie", "assist": True}],
    "mansion": [{"opponent": "solo", "hints": True}, {"opponent": "people", "warnings": True}],
}
TALK = [{"text": "Hello", "everyone": True}, {"x": 1, "y": 2}, {"phrase": "yes"}]
USUAL = {"name": "Mia", "seat": 1, "person": 0, "team": 1, "allowed": False, "role": "player"}


def moves(rng):
    while True:
        kind = rng.choice(all_kinds())
        host = ApiSeat.host(Client(), kind.slug, **rng.choice(OPTIONS[kind.slug]))
        seats = [host, host.invite()]
        for number in range(60):
            if number == 8:
                host.attempt("start")
            seat, fields = likely_move(rng, kind, seats)
            action = "talk" if fields in TALK else "moves"
            body, content_type = encoded(rng, {"id": str(number), **fields})
            if content_type == FORM or action == "talk":
                yield body, partial(post_live, seat, action, body)
            else:
                yield body, partial(post, f"{seat.path}moves/", body, JSON, seat.headers)
        yield b"The moves before this.", partial(wind_up, host)


def options(rng):
    while True:
        game = rng.choice(all_kinds()).slug
        asked = msgspec.to_builtins(kind_of(game).request_type(**rng.choice(OPTIONS[game])))
        asked = {name: value for name, value in asked.items() if value or rng.random() < 0.2}
        if rng.random() < 0.5:
            body = as_form(spoil_value(rng, asked))
            yield body, partial(open_by_form, game, body)
        else:
            table = {"game": game, "name": "Mia", "options": spoil_value(rng, asked)}
            body = as_json(rng, spoil_value(rng, table) if rng.random() < 0.3 else table)
            yield body, partial(open_by_json, body)


def likely_move(rng, kind, seats):
    table = loop.run(tables.read(seats[0].code))
    if rng.random() < 0.1:
        return rng.choice(seats), rng.choice(TALK)
    if table.running and driver_for(kind).seats(table.game.state) and rng.random() < 0.75:
        number, move = driver_for(kind).candidate(table.game.state, rng)
        fields = {**msgspec.structs.asdict(move), "type": move.tag()}
        if rng.random() < 0.5:
            fields |= fields.pop("cards", {})
        return seats[min(number, 1)], {k: v for k, v in fields.items() if v is not None}
    tag, move = rng.choice([each for each in kind.seat_moves.items() if each[0] != "leave"])
    fields = {name: USUAL.get(name, 1) for name in move.__struct_fields__}
    return rng.choice(seats), {"type": tag, **fields}


def encoded(rng, fields):
    fields = spoil_value(rng, fields) if rng.random() < 0.7 else fields
    body, content_type = rng.choice([(as_form(fields), FORM), (as_json(rng, fields), JSON)])
    return spoil_bytes(rng, body) if rng.random() < 0.1 else body, content_type


def as_form(fields):
    pairs = fields.items() if isinstance(fields, dict) else [("", fields)]
    return urlencode([(utf8(k), utf8("" if v is None else str(v))) for k, v in pairs]).encode()


def post(path, body, content_type, headers=None, client=None):
    """The test client raises whatever a view does."""
    return (client or Client()).generic("POST", path, body, content_type, headers=headers)


def post_live(seat, action, body):
    async def send():
        transport = httpx.ASGITransport(LiveApplication(site=None))
        async with httpx.AsyncClient(transport=transport, headers=seat.headers) as client:
            await client.post(f"http://testserver/live/{seat.code}/{action}", content=body)
            await client.get(f"http://testserver/live/{seat.code}/poll")

    loop.run(send())


def open_by_json(body):
    if (answer := post("/api/v1/tables/", body, JSON)).status_code == 201:
        wind_up(ApiSeat(Client(), answer))


def open_by_form(game, body):
    if (answer := post(f"/new/{game}/", body, FORM)).status_code == 302:
        seat = {"code": answer.url.split("/")[-2], "token": answer.cookies[COOKIE].value, "seat": 0}
        wind_up(ApiSeat(Client(), httpx.Response(201, json=seat)))


def wind_up(host):
    for move in ("start", "end"):
        post_live(host, "moves", f"id={move}&type={move}")
    if game_id := host.get("replay/").json().get("id"):
        host.client.get(f"/api/v1/replays/{game_id}/", headers=host.headers)
    loop.run(upkeep.evict(loop.run(tables.read(host.code))))
    host.get()
