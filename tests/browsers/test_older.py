"""Chromium, with what older browsers lack taken away."""

import pytest
from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.browsers import PHONE, assert_accessible, press
from tests.support.museum_pages import dial, page_of

AS_SAFARI_15 = """
delete AbortSignal.timeout;
delete Navigator.prototype.userActivation;
// A speaker stays locked until it is resumed from within a gesture.
window.AudioContext = class extends AudioContext {
    get state() { return window.isUnlocked ? "running" : "suspended"; }
    resume() { window.isUnlocked ||= /^(click|pointerup|keydown)$/.test(window.event?.type); }
};
"""


@pytest.mark.parametrize("path", ["/", "/admin/login/"])
def test_a_browser_that_is_too_old_is_told_so(server, open_page, path):
    page = open_page(server.url + path)
    notice = page.get_by_text("This browser is too old")
    expect(notice).to_be_hidden()
    page.add_init_script("delete AbortSignal.prototype.throwIfAborted")
    page.reload()
    expect(notice).to_be_visible()


def test_any_tap_unlocks_sound_and_moves_arrive(server, open_page):
    host = ApiSeat.host(server.http)
    host.move("start")
    page = page_of(open_page, server, host)
    page.add_init_script(AS_SAFARI_15)
    page.reload()
    press(page, "Zoom in")
    assert page.evaluate("window.isUnlocked")
    dial(page, "star", 2)
    expect(page.locator("#dial-star")).to_contain_text("starfish")


def test_the_narrow_menu_opens_and_closes(server, open_page):
    page = open_page(server.url, PHONE)
    link = page.get_by_role("link", name="Dailies", exact=True)
    for close in (
        lambda: press(page, "Menu"),
        lambda: page.keyboard.press("Escape"),
        lambda: page.touchscreen.tap(4, 400),
    ):
        expect(link).to_be_hidden()
        press(page, "Menu")
        expect(link).to_be_visible()
        close()
    expect(link).to_be_hidden()
    press(page, "Menu")
    assert_accessible(page)
