"""On a small screen, nothing that a player needs is covered, cut or pushed out."""

import pytest
from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browsers import PHONE, SET_HIDDEN, press
from tests.support.museum_pages import page_of

LONG_NAME = "W" * 24
SIZES = [(390, 844), (360, 640), (844, 390), (768, 1024), (1024, 768), (1280, 720)]
SECRET = {"suspect": "amber", "method": "shot", "motive": "love", "place": "garden"}
IS_IN_REACH = """control => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const points = [left + 6, right - 6].flatMap(x => [[x, top + 6], [x, bottom - 6]]);
    return points.every(([x, y]) => control.contains(document.elementFromPoint(x, y)));
}"""
UNREADABLE = """names => names.filter(name => {
    const words = [...name.textContent.matchAll(/[^ ]+/g)].map(word => {
        const range = new Range();
        range.setStart(name.firstChild, word.index);
        range.setEnd(name.firstChild, word.index + word[0].length);
        return range.getClientRects();
    });
    const box = name.getBoundingClientRect();
    const isInside = word => word.left >= box.left - 1 && word.right <= box.right + 1
        && word.top >= box.top - 2 && word.bottom <= box.bottom + 2;
    return !words.every(pieces => pieces.length === 1 && isInside(pieces[0]));
}).map(name => name.textContent)"""


def at_every_size(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        yield f"{width}×{height}"


def assert_in_reach(page, *names):
    buttons = {name: page.get_by_role("button", name=name, exact=True) for name in names}
    expect(buttons[names[0]]).to_be_visible()
    for size in at_every_size(page):
        for name, button in buttons.items():
            assert button.count() and button.evaluate(IS_IN_REACH), f"{name} at {size}"


@pytest.fixture
def crew(server):
    host = ApiSeat.host(server.http)
    others = [host.invite(name=name) for name in (LONG_NAME, "Cy")]
    host.move("start")
    return host, *others


def propose(seat):
    seat.move("arrest", suspect=seat.view()["hand"][0]["slug"])


def test_an_arrest_can_be_answered_while_a_clue_is_being_picked(server, open_page, crew):
    host, proposer, third = crew
    for shape, variant, _ in server.state(host.code).hidden:
        host.move("dial", shape=shape, variant=variant)
    host.move("check")
    propose(proposer)
    page = page_of(open_page, server, third)
    assert_in_reach(page, "Confirm the arrest", "Not yet")
    for _ in at_every_size(page):
        page.click("#deck-red", trial=True)


def test_an_arrest_can_be_answered_while_someone_is_away(server, open_page, crew):
    host, proposer, third = crew
    page, away = (page_of(open_page, server, seat) for seat in (host, third))
    expect(away.locator(".codex")).to_be_visible()
    away.evaluate(SET_HIDDEN, True)
    expect(page.get_by_text("Cy is away.")).to_be_visible()
    propose(proposer)
    assert_in_reach(page, "Confirm the arrest", "Not yet")
    page.locator(".callout").get_by_role("button", name="Wait").first.click()


def test_a_long_name_leaves_room_for_hint(server, open_page):
    host = ApiSeat.host(server.http)
    guest = host.invite()
    host.move("rename", name=LONG_NAME)
    host.move("start")
    page, operator = (page_of(open_page, server, seat) for seat in (guest, host))
    assert_in_reach(page, "Hint", "Menu", "Zoom in")
    operator.evaluate(SET_HIDDEN, True)
    assert_in_reach(page, "Pass the codex on", "Hint")


def test_a_step_timer_leaves_room_for_rules(server, open_page):
    host = ApiSeat.host(server.http, "mansion", step_seconds=600)
    guest = host.invite()
    host.move("start")
    host.move("set", **SECRET)
    page = page_of(open_page, server, guest)
    expect(page.get_by_role("timer")).to_be_visible()
    assert_in_reach(page, "Rules", "Talk", "Menu")


def test_a_proposal_leaves_room_for_the_notebook(server, open_page):
    host = ApiSeat.host(server.http, "mansion", opponent="solo")
    guest = host.invite(name=LONG_NAME)
    host.move("start")
    guest.move("guess", **SECRET)
    page = page_of(open_page, server, host)
    assert_in_reach(page, "Confirm", "Not yet")
    page.set_viewport_size(PHONE["viewport"])
    press(page, "Notebook")
    page.get_by_role("button", name="Note on Lily").click()
    expect(page.get_by_role("button", name="Note on Lily: out")).to_be_attached()


def test_every_card_shows_its_whole_name(server, open_page):
    host = ApiSeat.host(server.http, "mansion", opponent="solo")
    host.move("start")
    page = page_of(open_page, server, host)
    names = page.locator(".pick .face-name")
    expect(names.last).to_be_visible()
    for size in at_every_size(page):
        assert names.evaluate_all(UNREADABLE) == [], size
