"""What goes wrong at real tables: reloads, dead devices, bad networks and wrong clocks."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browsers import PHONE, SET_HIDDEN, assert_accessible, code_of, join, press
from tests.support.museum_pages import (
    arrest,
    crack_scene,
    dial,
    expect_verdict,
    open_case,
    page_of,
    start,
    take_clue,
)
from tests.support.proxies import proxy_to
from tests.support.servers import eventually


def test_reloads_and_double_taps_keep_the_seat_and_count_once(server, open_page):
    page = open_case(open_page, server)
    code = code_of(page)

    def double_tap_and_reload(selector, then):
        page.dblclick(selector, delay=60)
        expect(page.locator(then).first).to_be_attached()
        page.reload()
        expect(page.locator(then).first).to_be_attached()

    page.reload()
    double_tap_and_reload("#start", ".room")
    state = server.state(code)
    for shape, variant, _ in state.hidden:
        page.dblclick(f"#turn-{shape}")
        page.dblclick(f".picker[data-shape={shape}] [data-face='{variant}']")
    double_tap_and_reload("#check", ".rings")
    double_tap_and_reload("#deck-red", ".chip")
    card = state.crew[0].hand[0]
    double_tap_and_reload(f"#card-{card}", f"#card-{card}[aria-pressed=true]")
    table = server.table(code)
    assert (len(table.seats), len(table.game.state.drawn), table.version) == (1, 1, 10)

    press(page, "Arrest")
    page.click(f"label:has(#accuse-{state.crew[0].hand[1]})")
    double_tap_and_reload("#make-arrest", ".verdict")
    double_tap_and_reload("#rematch", ".room")
    assert server.table(code).version == 12


def test_a_seat_moves_to_another_device_with_the_hosts_approval(server, open_page):
    host = open_case(open_page, server)
    old_device = join(open_page, host, "Bo")
    start(host, old_device)
    hand = old_device.locator(".hand .card-name").all_text_contents()
    old_device.evaluate(SET_HIDDEN, True)
    expect(host.get_by_text("Bo is away.")).to_be_visible()

    new_device = open_page(host.url, PHONE)
    assert_accessible(new_device)
    press(new_device, "I am Bo")
    press(host, "Give them the seat")
    expect(new_device.locator(".hand .card-name")).to_have_text(hand)
    old_device.evaluate(SET_HIDDEN, False)
    expect(old_device.get_by_role("button", name="Take a seat")).to_be_visible()
    expect(old_device.get_by_text("moved to another device")).to_be_visible()


def test_a_device_whose_traffic_was_dropped_catches_up(server, open_page):
    host = ApiSeat.host(server.http)
    with proxy_to(server) as proxy:
        page = page_of(open_page, proxy, host.invite())
        page.clock.install()
        page.reload()
        host.move("start")
        expect(page.locator(".room")).to_be_visible()
        proxy.drop_traffic()
        host.move("dial", shape="star", variant=2)
        page.clock.fast_forward(90_000)
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        expect(page.locator("#dial-star")).to_contain_text("blank")
        proxy.restore()
        expect(page.locator("#dial-star")).to_contain_text("starfish")
        expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_play_goes_on_when_the_host_and_operator_is_gone(server, open_page):
    host = open_case(open_page, server)
    guest = join(open_page, host, "Bo")
    start(host, guest)
    host.close()
    press(guest, "Pass the codex on")
    press(guest, "Take over as host")
    dial(guest, "star", 2)
    table = eventually(lambda: (t := server.table(code_of(guest))).game.state.codex.star and t)
    assert table.host == 1
    expect(guest.locator(".clock")).not_to_have_text(guest.locator(".clock").text_content())


def test_a_case_can_be_finished_through_a_proxy_that_buffers_every_response(server, open_page):
    with proxy_to(server, buffers=True) as proxy:
        page = open_case(open_page, server, url=proxy.url)
        start(page)
        crack_scene(server, page)
        take_clue(page, "blue")
        arrest(page, server.state(code_of(page)).deal.culprits[0].slug)
        expect_verdict(page, "Case solved")


def test_play_outlasts_a_hidden_tab_a_wrong_clock_no_celery_and_a_crash(launch, open_page):
    server = launch("--no-worker")
    host = ApiSeat.host(server.http, seconds=6)
    page = page_of(open_page, server, host)
    page.clock.set_system_time(datetime.now(UTC) + timedelta(minutes=5))
    page.reload()
    start(page)
    assert page.locator(".clock").text_content() <= "0:06"
    page.evaluate(SET_HIDDEN, True)
    eventually(lambda: server.state(host.code).phase == "last_chance")
    page.evaluate(SET_HIDDEN, False)
    deal = server.state(host.code).deal
    arrest(page, next(c.slug for c in deal.cards if c not in deal.culprits), "Choose a suspect")
    expect_verdict(page, "False arrest")
    assert host.refusal("arrest", suspect=deal.culprits[0].slug) == "not_running"

    # While the server is down the page says so, and a tap made meanwhile is not lost.
    server.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    press(page, "Play again")
    server.start()
    expect(page.locator(".verdict")).to_have_count(0)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_latecomer_sees_that_the_host_was_asked_and_then_gets_a_seat(server, open_page):
    host = open_case(open_page, server)
    start(host)
    late = open_page(server.url)
    late.get_by_label("Got a code?").fill("MISTAKE")
    press(late, "Join")
    expect(late.get_by_text("No table has that code")).to_be_visible()
    expect(late.get_by_label("Got a code?")).to_have_value("MISTAKE")
    late.get_by_label("Got a code?").fill(f" {code_of(host).lower()} ")
    press(late, "Join")
    press(late, "Take a seat")
    press(host, "No")
    expect(late.get_by_text("The host may have said no")).to_be_visible()
    press(late, "Take a seat")
    expect(late.get_by_text("The host has been asked")).to_be_visible()
    assert_accessible(late)
    press(host, "Deal them in")
    expect(late.locator(".hand .card")).to_have_count(14)


def test_an_update_takes_away_neither_zoom_nor_a_half_made_arrest(server, open_page):
    host = ApiSeat.host(server.http)
    page = page_of(open_page, server, host.invite())
    cards = host.move("start")["view"]["hand"]
    press(page, "Zoom in")
    press(page, "Arrest")
    page.locator(".line-up label").nth(2).click()
    chosen = page.locator(".line-up :checked").get_attribute("id")
    host.move("show_hand")
    expect(page.locator(".line-up label")).to_have_count(14 + len(cards))
    expect(page.locator(f"#{chosen}")).to_be_checked()
    expect(page.locator(f"#{chosen}")).to_be_focused()
    assert "scale(1.5)" in page.locator(".canvas").get_attribute("style")


def test_cards_that_change_places_or_hands_stay_whole(server, open_page):
    host = ApiSeat.host(server.http)
    seat = host.invite()
    page = page_of(open_page, server, seat)
    host.move("start")
    hand, (first, *rest) = (member.hand for member in server.state(host.code).crew)
    page.click(f"#card-{first}")
    expect(page.locator(f"#card-{first}")).to_have_attribute("aria-pressed", "true")
    host.move("leave")
    crack_scene(server, page)
    take_clue(page, "red")  # Cards that are ruled out go to the end.
    cards = page.locator(".hand .card")
    expect(cards.last).to_have_id(f"card-{first}")
    assert cards.evaluate_all("all => all.map(card => card.id)") == [
        f"card-{slug}" for slug in (*rest, *hand, first)
    ]
