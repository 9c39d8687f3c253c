"""What goes wrong at real mansion tables."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browsers import PHONE, SET_HIDDEN, press
from tests.support.mansion_pages import expect_heading, open_match, play, secret_of
from tests.support.museum_pages import page_of
from tests.support.proxies import proxy_to
from tests.support.servers import eventually
from tests.support.streams import snapshot_of

SECRET = {"suspect": "amber", "method": "shot", "motive": "love", "place": "garden"}


def test_a_match_can_be_finished_through_a_proxy_that_buffers_every_response(server, open_page):
    with proxy_to(server, buffers=True) as proxy:
        page = open_match(open_page, server, "Alone", PHONE, url=proxy.url)
        press(page, "Start")
        expect_heading(page, "Make guess 1 of 12")
        suspect, *rest = secret_of(server, page)
        press(page, "Notebook")
        page.get_by_role("button", name="Note on Lily").tap()
        expect(page.get_by_text("Press Notebook again to guess")).to_be_visible()
        press(page, "Notebook")
        play(page, ((suspect + 1) % 6, *rest))
        expect(page.get_by_role("button", name="Note on Lily: out")).to_be_attached()
        page.route("**/moves", lambda route: route.abort(), times=1)
        play(page, (suspect, *rest))
        press(page, "Carry on")
        play(page, secret_of(server, page))
        expect_heading(page, "Well solved")


def test_a_mystery_solved_at_once_leaves_no_cards_on_the_next_ones_steps(server, open_page):
    host = ApiSeat.host(server.http, "mansion", opponent="solo", track=28)
    host.move("start")
    page = page_of(open_page, server, host)
    play(page, secret_of(server, page))
    press(page, "Carry on")
    expect(page.locator("#stairs [aria-current] .slot")).to_have_count(4)


def test_no_screen_but_the_setters_depends_on_the_secret(server):
    red = ApiSeat.host(server.http, "mansion", track=1)
    blue, watcher = red.invite(), red.invite(role="spectator")
    red.move("start")
    screens = []
    for secret in (SECRET, SECRET | {"suspect": "lily"}):
        red.move("set", **secret)
        blue.move("guess", **SECRET | {"suspect": "venus"})
        # What comes before the first region names the revision and the game.
        screens.append([snapshot_of(s).partition("<main")[2] for s in (red, blue, watcher)])
        red.move("end")
        red.move("rematch")
    assert [first == second for first, second in zip(*screens, strict=True)] == [False, True, True]


def test_the_step_timer_runs_with_nobody_connected(server):
    host = ApiSeat.host(server.http, "mansion", opponent="solo", step_seconds=5)
    assert host.move("start")["view"]["seconds_left"] <= 5
    eventually(lambda: server.state(host.code).mysteries[0].rows)
    assert host.view()["mysteries"][0]["guesses"][0] == {"cards": None, "correct": None}
    assert host.refusal("guess", step=1, **SECRET) == "stale"


def test_a_match_outlasts_its_devices_its_network_and_its_host(launch, open_page):
    server = launch("--no-worker")
    red = ApiSeat.host(server.http, "mansion")
    blue = red.invite(name="Bo")
    with proxy_to(server) as proxy:
        # A tablet whose traffic is dropped catches up.
        tablet = page_of(open_page, proxy, blue)
        tablet.clock.install()
        tablet.reload()
        red.move("start")
        expect_heading(tablet, "Red team is setting a mystery")
        proxy.drop_traffic()
        red.move("set", **SECRET)
        tablet.clock.fast_forward(90_000)
        expect(tablet.get_by_text("Reconnecting")).to_be_visible()
        proxy.restore()
        expect_heading(tablet, "Make guess 1 of 12")
        with tablet.expect_response("**/moves"):
            tablet.get_by_role("button", name="Note on Lily").click()
        # A closed stream is missed within seconds, where a poller would keep its lease.
        with tablet.expect_response("**/stream?pings"):
            tablet.reload()
        tablet.close()

    # With no Celery, the tab hidden and its clock wrong, a step's deadline still holds.
    solo = ApiSeat.host(server.http, "mansion", opponent="solo", step_seconds=5)
    page = page_of(open_page, server, solo)
    page.clock.set_system_time(datetime.now(UTC) + timedelta(minutes=5))
    page.reload()
    press(page, "Start")
    expect(page.locator(".clock")).to_have_text(re.compile("0:0[1-5]"))
    page.evaluate(SET_HIDDEN, True)
    eventually(lambda: server.state(solo.code).mysteries[0].rows)
    assert solo.refusal("guess", step=1, **SECRET) == "stale"
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator(".step").first).to_contain_text("The time ran out")

    # The tablet has died. Its seat moves to a phone, notebook and all.
    host = page_of(open_page, server, red)
    expect(host.get_by_text("Bo is away.")).to_be_visible()
    phone = open_page(host.url, PHONE)
    press(phone, "I am Bo")
    press(host, "Give them the seat")
    expect(phone.get_by_role("button", name="Note on Lily: out")).to_be_attached()

    # The host goes. Bo takes over, and lets a latecomer in.
    host.close()
    press(phone, "Take over as host")
    late = open_page(phone.url)
    press(late, "Take a seat")
    expect(late.get_by_text("The host has been asked")).to_be_visible()
    press(phone, "Deal them in")
    expect(late.locator(".estate")).to_be_visible()
    press(phone, "Carry on without them")
    play(phone, secret_of(server, phone))
    expect(late.locator(".climb")).to_contain_text("Solved on step 1")
