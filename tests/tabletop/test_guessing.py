"""Whoever guesses codes is stopped, and their neighbours are not."""

import pytest
from django.core.cache import cache
from django.test import Client

from accounts import guessing, limits
from accounts.guessing import Allowance
from classroom.services.classes import create_class
from classroom.services.pupils import add_pupils
from tabletop.core import codes
from tabletop.core.rules import routing
from tabletop.web.guessing import TABLE_CODES
from tests.support.api import post
from tests.support.classes import NAMES, make_teacher
from tests.support.devices import code_in, has_seat, post_live


@pytest.fixture(autouse=True)
def small_allowances(monkeypatch):
    monkeypatch.setattr(guessing, "ONE_PERSON", Allowance(3, 60))
    monkeypatch.setattr(guessing, "COOKIELESS", Allowance(5, 60))
    monkeypatch.setattr(guessing, "ONE_ADDRESS", Allowance(10, 60))
    cache.clear()
    yield
    cache.clear()


def browser():
    (client := Client()).get("/")
    return client


def use_up_the_address():
    for _ in range(10):
        browser().get(f"/t/{codes.new_code()}/")


def test_holding_f5_on_a_wrong_code_stops_only_that_browser(host):
    guesser = browser()
    statuses = [guesser.get("/t/CCCCCCC/").status_code for _ in range(15)]
    assert statuses == [404] * 3 + [429] * 12
    assert {Client().get("/t/CCCCCCC/").status_code for _ in range(15)} == {404}
    assert Client().get(f"/t/{host.code}/").status_code == 200


def test_a_guesser_with_no_cookie_holds_up_a_new_browser_for_one_refresh(host):
    statuses = [Client().get(f"/t/{codes.new_code()}/").status_code for _ in range(15)]
    assert statuses == [404] * 5 + [429] * 10
    assert (newcomer := Client()).get(f"/t/{host.code}/")["Refresh"]
    assert newcomer.get(f"/t/{host.code}/").status_code == 200


def test_at_an_address_past_its_limit_the_seated_and_signed_in_play_on(host, user):
    code = code_in((seated := browser()).post("/new/museum/"))
    scene = host.move("start")["view"]["scene"]
    use_up_the_address()

    assert browser().get(f"/t/{code}/").status_code == 429
    assert has_seat(seated, code) and host.get().status_code == 200
    assert Client().get(scene).status_code == Client().get(f"/t/{code}/qr.svg").status_code == 200
    (member := Client()).force_login(user)
    assert member.get(f"/t/{code}/").status_code == 200


def test_a_stopped_guesser_cannot_tell_a_right_code_from_a_wrong_one(host):
    guesser = browser()
    assert [post_live(guesser, codes.new_code(), "start").status_code for _ in range(3)] == [
        404
    ] * 3
    for code in (host.code, codes.new_code()):
        assert post_live(guesser, code, "start").status_code == 429
        assert guesser.get(f"/api/v1/tables/{code}/").status_code == 429
        assert post(guesser, f"/api/v1/tables/{code}/seats/", {}).status_code == 429
        assert guesser.get(f"/museum/scenes/{code}/nothing.jpg").status_code == 404


def test_wrong_card_codes_do_not_stop_right_ones(live):
    pupils = add_pupils(create_class(make_teacher("okafor"), name="Owls"), NAMES[:1])
    for _ in range(15):
        Client().post("/card/", {"code": "CCCC-CCCC"})
        Client().post("/card/", {"code": codes.new_code() + "C"})
    (child := Client()).get("/card/")
    assert child.post("/card/", {"code": pupils[0].card_code}).status_code == 302


def test_processes_share_the_counts(launch, redis_url, settings):
    server = launch(REDIS_URL=redis_url)
    shared = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": redis_url}
    settings.CACHES = {"default": shared}
    for _ in range(5):
        post(server.http, f"/api/v1/tables/{codes.new_code()}/seats/", {})
    assert TABLE_CODES.is_reached(limits.Client("127.0.0.1"))


def test_one_browser_cannot_use_up_an_addresss_new_tables():
    limit = limits.SharedLimit(limits.Limit(0.001, burst=3), limits.Limit(0.001, burst=2))

    def spend(**who):
        try:
            limit.spend(limits.Client("school", **who))
        except limits.TooFast:
            return False
        return True

    assert [spend(device="greedy") for _ in range(5)] == [True, True, False, False, False]
    assert [spend(device="other"), spend(device="third"), spend(user=7)] == [True, False, True]


def test_a_seat_has_only_so_many_moves_between_deals(host, guest, monkeypatch):
    monkeypatch.setattr(routing, "MAX_TABLE_MOVES", 2)
    for name in "AB":
        guest.move("rename", name=name)
    assert guest.refusal("rename", name="C") == "too_many_changes"
    host.move("rename", name="D")
    host.move("start")
    guest.move("rename", name="C")
