"""The thin move, talk and stream endpoints, on a real server."""

import json
import re
from urllib.parse import parse_qs

import pytest

from games.engine import scenes
from tabletop.web.live_app import fields_in
from tests.support.api import ApiSeat
from tests.support.photos import digest_of_pixels
from tests.support.streams import live_post, regions_in, snapshot_of, stream_of


@pytest.fixture
def host(server):
    return ApiSeat.host(server.http, case="grand-opening")


def test_a_stream_starts_with_a_snapshot_and_then_sends_only_what_changed(host, guest):
    host.move("start")
    with stream_of(guest) as events:
        version, snapshot = events.next()
        assert version == 1 and {"screen", "hand", "picture"} <= set(regions_in(snapshot))
        assert live_post(host, id="1", type="dial", shape="star", variant="2").status_code == 204
        assert regions_in(events.up_to(2)) == ["dial-star"]


def test_a_removed_seats_stream_ends(host, guest):
    with stream_of(guest) as events:
        events.next()
        host.move("remove", seat=guest.number)
        rest = "".join(events.lines)
        assert "<div" not in rest and rest.endswith("event: unseateddata: no_seat")
    assert host.client.get(f"/live/{host.code}/poll", headers=guest.headers).status_code == 403


def test_a_poll_leaves_out_a_screen_that_the_client_already_has(server, host):
    def poll(have):
        return server.http.get(f"/live/{host.code}/poll", headers=host.headers | {"X-Have": have})

    fingerprint = poll("").headers["X-Have"]
    assert regions_in(poll(fingerprint).text) == []
    host.move("rename", name="Zed")
    assert "Zed" in poll(fingerprint).text


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"type": "start"}, 400),
        ({"id": "1", "type": "nonsense"}, 400),
        ({"id": "1", "type": "check"}, 409),
        ({"id": "1", "type": "rename", "name": "x" * 5000}, 413),
    ],
)
def test_a_bad_move_gets_a_plain_refusal(host, fields, status):
    answer = live_post(host, **fields)
    assert (answer.status_code, answer.headers["content-type"][:10]) == (status, "text/plain")
    assert answer.text and host.table()["version"] == 0


@pytest.mark.parametrize("path", ["/live/{}/moves", "/api/v1/tables/{}/moves/"])
@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "own"])
def test_a_cookie_authorises_a_move_only_from_this_site(server, host, path, origin):
    headers = {"Cookie": f"device={host.token}"}
    if origin:
        headers["Origin"] = server.url if origin == "own" else origin
    body = {"json" if "api" in path else "data": {"id": "1", "type": "start"}}
    answer = server.http.post(path.format(host.code), headers=headers, **body)
    assert (answer.status_code == 403) == (origin != "own")
    assert host.table()["version"] == (origin == "own")


def test_talk_reaches_the_table_without_raising_its_version(host, guest):
    assert live_post(guest, "talk", phrase="found").status_code == 204
    assert "Found one!</bdi></p>" in snapshot_of(host)
    assert host.table()["version"] == 0


def test_free_chat_is_off_and_a_guest_host_cannot_turn_it_on(host):
    assert live_post(host, "talk", text="hello").headers["X-Refusal"] == "chat_off"
    assert host.refusal("allow_chat", allowed=True) == "chat_needs_account"


def test_a_silent_case_allows_only_pointing(server):
    host = ApiSeat.host(server.http, case="sleepy-walrus")
    guest = host.invite()
    host.move("start")
    assert live_post(guest, "talk", phrase="found").headers["X-Refusal"] == "silence"
    assert live_post(guest, "talk", x="250", y="500").status_code == 204
    assert 'x="25.0%" y="50.0%"' in snapshot_of(host)


def test_a_flood_of_talk_is_slowed(host):
    statuses = [live_post(host, "talk", phrase="found").status_code for _ in range(60)]
    assert statuses[:10] == [204] * 10 and 429 in statuses


def test_nothing_that_a_seat_is_sent_holds_a_secret(server):
    host = ApiSeat.host(server.http, case="blown-fuse")
    guest, spectator = host.invite(), host.invite(role="spectator")
    host.move("start")
    state = server.state(host.code)

    def everything_sent_to(seat):
        cookie = {"Cookie": f"device={seat.token}"}
        page = server.http.get(f"/t/{seat.code}/", headers=cookie).text
        refusals = seat.attempt("check").text + seat.get("replay/").text
        table = seat.table()
        # The whole line-up is no secret, and its order says nothing of who holds whom.
        line_up = [card["slug"] for card in table["view"].pop("line_up")]
        assert line_up == sorted(card.slug for card in state.deal.cards)
        return page + snapshot_of(seat) + json.dumps(table) + refusals

    for seat, hand in [(host, state.crew[0].hand), (guest, state.crew[1].hand), (spectator, ())]:
        sent = everything_sent_to(seat)
        assert {card.slug for card in state.deal.cards if card.slug in sent} == set(hand)
        assert (state.scene.key in sent) == (seat is guest)
        assert state.deal.seed not in sent
        assert not re.search(r'<circle class="(right|wrong)"|data-variant="[1-5]"', sent)


def test_a_scene_is_served_only_under_its_own_key_and_in_its_turn(server, host):
    picture = server.http.get(host.move("start")["view"]["scene"])
    assert picture.headers["content-type"] == "image/jpeg" and len(picture.content) <= 250_000
    upcoming, _ = scenes.hide(server.state(host.code).deal, 2)
    assert server.http.get(f"/museum/scenes/{host.code}/{upcoming.key}.jpg").status_code == 404


def test_a_scene_is_the_same_by_the_shortcut_and_through_django(server, host):
    url = host.move("start")["view"]["scene"]
    quick, slow = server.http.get(url), server.http.get(f"{url}?again")
    assert "x-frame-options" in slow.headers and "x-frame-options" not in quick.headers
    assert digest_of_pixels(quick.content) == digest_of_pixels(slow.content)
    assert quick.headers["cache-control"] == slow.headers["cache-control"]


@pytest.mark.parametrize(
    "form", ["a=1&b=&c", "name=Zo%C3%AB+%26+Al&x=é", "&&a=%zz=1&b=%ff", "because=s1&because=s2"]
)
def test_a_form_reads_as_the_standard_library_reads_it(form):
    fields = parse_qs(form, keep_blank_values=True)
    assert fields_in(form) == {name: ",".join(values) for name, values in fields.items()}
