"""What a page sends arrives in the order that it was done, whatever the network does."""

import pytest
from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browsers import code_of, press
from tests.support.mansion_pages import expect_heading, open_match, pick, secret_of
from tests.support.museum_pages import dial, open_case, page_of, start
from tests.support.servers import eventually


def hold(page, pattern):
    """Requests wait in the list that is returned, for the test to answer or pass on."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def next_of(page, held):
    eventually(lambda: page.evaluate("true") and held)
    return held.pop(0)


@pytest.fixture
def one_dial_wrong(server, open_page):
    """A page whose codex needs one correction, and that correction."""
    host = ApiSeat.host(server.http)
    host.move("start")
    hidden = server.state(host.code).hidden
    for shape, variant, _ in hidden:
        host.move("dial", shape=shape, variant=variant)
    (shape, variant, _), (spare, *_) = hidden[:2]
    host.move("dial", shape=shape, variant=variant % 5 + 1)
    host.move("dial", shape=spare, variant=0)
    return page_of(open_page, server, host), [each[:2] for each in hidden[:2]]


def test_check_waits_for_a_dial_that_was_corrected_offline(one_dial_wrong):
    page, corrections = one_dial_wrong
    page.context.set_offline(True)
    for correction in corrections:
        dial(page, *correction)
    page.context.set_offline(False)
    press(page, "Check")
    expect(page.locator(".answer")).to_contain_text("Cracked!")


def test_moves_outlast_a_long_outage_and_the_page_says_that_they_are_waiting(one_dial_wrong):
    page, corrections = one_dial_wrong
    page.clock.install()
    page.route("**/moves", lambda route: route.fulfill(status=503))
    for correction in corrections:
        dial(page, *correction)
    press(page, "Check")
    page.clock.fast_forward(600_000)
    expect(page.get_by_text("Your moves are waiting")).to_be_visible()
    page.unroute("**/moves")
    expect(page.locator(".answer")).to_contain_text("Cracked!")
    expect(page.get_by_text("Your moves are waiting")).to_be_hidden()


def test_a_move_that_fails_for_good_takes_those_behind_it_back(server, one_dial_wrong):
    page, corrections = one_dial_wrong
    before = page.inner_text(".cylinder"), server.table(code_of(page)).version
    held = hold(page, "**/moves")
    dial(page, *corrections[1])
    press(page, "Check")
    next_of(page, held).fulfill(status=500)
    expect(page.get_by_text("That did not reach the table")).to_be_visible()
    expect(page.locator(".cylinder")).to_have_text(before[0], use_inner_text=True)
    expect(page.locator(f"#dial-{corrections[1][0]} [data-variant='0']")).to_be_attached()
    assert not held and server.table(code_of(page)).version == before[1]


def test_taps_show_at_once_and_stay_while_they_wait_their_turn(server, open_page):
    page = open_case(open_page, server)
    start(page)
    first, second, third = server.state(code_of(page)).crew[0].hand[:3]
    held = hold(page, "**/moves")
    for card in (first, second, third, second):
        page.click(f"#card-{card}")
    ruled_out = page.locator(".hand [aria-pressed=true]")
    expect(ruled_out).to_have_count(2)

    next_of(page, held).continue_()
    expect(page.locator(f"#card-{first}[hx-vals*=restore]")).to_be_attached()
    assert ruled_out.count() == 2
    for _ in range(3):
        next_of(page, held).continue_()
    expect(page.locator(".hand [hx-vals*=restore]")).to_have_count(2)
    expect(page.locator(f"#card-{third}[hx-vals*=restore]")).to_be_attached()


def test_start_does_not_overtake_a_change_of_options(server, open_page):
    page = open_match(open_page, server, "Alone")
    page.route("**/options/", lambda route: route.abort(), times=1)
    page.locator("#more-options").evaluate("details => details.open = true")
    page.locator("[name=step_seconds]").select_option(index=1)
    press(page, "Start")
    expect_heading(page, "Make guess 1 of 12")
    expect(page.get_by_role("timer")).to_be_visible()


def test_notes_and_a_guess_made_offline_are_kept(server, open_page):
    page = open_match(open_page, server, "Alone")
    press(page, "Start")
    expect_heading(page, "Make guess 1 of 12")
    page.clock.install()
    page.context.set_offline(True)
    page.get_by_role("button", name="Note on Lily").click()
    page.clock.fast_forward(4_000)
    pick(page, secret_of(server, page))
    page.get_by_role("button", name="Note on Lily: out").click()
    expect(page.get_by_role("button", name="Note on Lily: maybe")).to_be_attached()
    press(page, "Guess")
    page.context.set_offline(False)
    expect_heading(page, "Well solved")


def test_a_teachers_orders_arrive_in_order(console):
    held = hold(console, "**/all/*/")
    press(console, "Pause all")
    press(console, "Message and more")
    press(console, "Two minutes left.")
    pause = next_of(console, held)
    console.wait_for_timeout(300)
    assert not held
    pause.continue_()
    next_of(console, held).continue_()
    expect(console.get_by_text("Message sent.")).to_be_visible()
    expect(console.get_by_role("button", name="Resume all")).to_be_visible()


def test_an_order_that_was_lost_is_sent_again(console):
    console.route("**/pause/", lambda route: route.abort(), times=1)
    press(console, "Pause all")
    expect(console.get_by_role("button", name="Resume all")).to_be_visible()


def test_pressing_again_while_an_order_is_stuck_is_no_second_order(console):
    held = hold(console, "**/all/*/")
    press(console, "Add a minute")
    next_of(console, held).abort()
    retry = next_of(console, held)
    press(console, "Add a minute")
    press(console, "Pause all")
    retry.continue_()
    assert next_of(console, held).request.url.endswith("/pause/")
