"""Shortcuts, as other keyboards send them."""

import pytest
from playwright.sync_api import expect

from tests.support.api import ApiSeat
from tests.support.museum_pages import page_of

# What the keys at each place type. On AZERTY, M is where others have the semicolon.
LAYOUTS = {
    "caps lock": {"r": ("R", "KeyR"), "m": ("M", "KeyM"), "2": ("2", "Digit2")},
    "russian": {"r": ("к", "KeyR"), "m": ("ь", "KeyM"), "2": ("2", "Digit2")},
    "arabic": {"r": ("ق", "KeyR"), "m": ("ة", "KeyM"), "2": ("٢", "Digit2")},
    "azerty": {"r": ("r", "KeyR"), "m": ("m", "Semicolon"), "2": ("é", "Digit2")},
    "dvorak": {"r": ("r", "KeyO"), "m": ("m", "KeyM"), "2": ("2", "Numpad2")},
}


def strike(page, key, code, **modifiers):
    page.locator("body:not(:focus-within), :focus").dispatch_event(
        "keydown", {"key": key, "code": code, **modifiers}
    )


def playing(open_page, server, game, **options):
    host = ApiSeat.host(server.http, game, **options)
    host.move("start")
    return page_of(open_page, server, host)


@pytest.mark.parametrize("keys", LAYOUTS.values(), ids=LAYOUTS)
def test_the_museums_shortcuts(server, open_page, keys):
    page = playing(open_page, server, "museum")
    strike(page, *keys["2"])
    strike(page, *keys["2"])
    expect(page.locator("#dial-triangle [data-variant='2']")).to_be_attached()
    strike(page, *keys["r"])
    expect(page.locator("#reference")).to_be_visible()


@pytest.mark.parametrize("keys", LAYOUTS.values(), ids=LAYOUTS)
def test_the_mansions_shortcuts(server, open_page, keys):
    page = playing(open_page, server, "mansion", opponent="solo")
    page.focus("[data-card='0-0'] input")
    strike(page, *keys["m"])
    expect(page.locator("[data-card='0-0']")).to_have_attribute("data-mark", "maybe")
    strike(page, *keys["2"])
    expect(page.locator("[data-card='0-1'] input")).to_be_checked()


def test_keys_that_mean_something_else_are_left_alone(server, open_page):
    page = playing(open_page, server, "mansion", opponent="solo")
    page.focus("[data-card='0-0'] input")
    strike(page, ",", "KeyM")
    strike(page, "q", "KeyX")
    strike(page, "@", "Digit2", shiftKey=True)
    strike(page, "s", "KeyS", ctrlKey=True)
    assert page.locator(".pick:not([data-mark='']), .pick :checked").count() == 0
