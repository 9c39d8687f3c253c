"""A curator whose sign-in ends, who goes Back, or whose keyboard is not American."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browsers import assert_accessible, press
from tests.support.photos import as_upload, photo
from tests.support.players import PASSWORD

SET_UP = f"""
import json
from accounts.models import User
from cases.services import add_scene
from packs.models import Pack
from packs.publishing import clone
from tests.support.photos import as_upload, photo
user = User.objects.create_superuser("ines", password={PASSWORD!r})
deck = clone(Pack.objects.get(slug="prank"), user, "Pranks of Ines")
museum = clone(Pack.objects.get(slug="museum"), user, "Museum of Ines", with_scenes=False)
scene = add_scene(museum, as_upload(photo()))
print(json.dumps({{"user": user.pk, "deck": deck.pk, "museum": museum.pk, "scene": scene.pk}}))
"""


@pytest.fixture(scope="module")
def ids(server):
    return json.loads(server.shell(SET_UP))


@pytest.fixture
def visit(server, open_page, ids):
    def visit(path):
        page = open_page(f"{server.url}/admin/{path.format(**ids)}")
        sign_in(page)
        return page

    return visit


def sign_in(page):
    page.locator("[name=login]").fill("ines")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "login" not in url)


def sign_in_again(page):
    dialog = page.get_by_role("dialog", name="Your sign-in has ended")
    expect(dialog).to_be_visible()
    assert_accessible(page)
    with page.expect_popup() as tab:
        dialog.get_by_role("link", name="Sign in").click()
    sign_in(tab.value)
    expect(tab.value.get_by_text("Your work is waiting")).to_be_visible()
    tab.value.close()
    dialog.get_by_role("button", name="Try again").click()


def picture(seed):
    return {"name": "hall.jpg", "mimeType": "image/jpeg", "buffer": as_upload(photo(seed)).read()}


def test_words_and_pictures_outlast_the_sign_in_and_an_absent_server(visit):
    page = visit("mansion/deck/?pack={deck}")
    card = page.locator("#rack4 .piece").first
    before = card.locator("img").get_attribute("src")
    card.get_by_label("Name").fill("Gym")
    card.locator("[type=file]").set_input_files(picture(1))

    page.context.set_offline(True)
    press(page, "Save")
    expect(page.get_by_role("dialog", name="The server did not answer")).to_be_visible()
    page.context.set_offline(False)
    page.context.clear_cookies()
    press(page, "Try again")
    sign_in_again(page)

    expect(page.get_by_text("Saved to the draft.")).to_be_visible()
    expect(card.get_by_label("In the story")).to_have_value("up in the Gym")
    assert card.locator("img").get_attribute("src") != before


def test_djangos_own_forms_and_uploads_outlast_the_sign_in_too(server, visit, ids):
    page = visit("accounts/user/{user}/change/")
    contrast = Axe().run(page, options={"runOnly": ["color-contrast"], "preload": False})
    assert not contrast.violations_count, contrast.generate_report()
    page.get_by_label("First name").fill("Inês")
    page.context.clear_cookies(name="sessionid")
    press(page, "Save and continue editing")
    sign_in_again(page)
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    expect(page.get_by_label("First name")).to_have_value("Inês")

    page.goto(f"{server.url}/admin/cases/scene/?pack={ids['museum']}")
    page.context.clear_cookies(name="sessionid")
    page.get_by_label("Choose photos").set_input_files(picture(2))
    sign_in_again(page)
    expect(page.get_by_text("1 of 1 ready.")).to_be_visible()


def test_back_and_save_after_a_removal_removes_nothing_more(visit):
    page = visit("mansion/deck/?pack={deck}")
    page.locator("#rack1 .piece").nth(1).get_by_label("Remove", exact=True).check()
    for _ in range(2):
        with page.expect_navigation():
            press(page, "Save")
        page.go_back()
    page.reload()

    names = [name.input_value() for name in page.locator("#rack1").get_by_label("Name").all()]
    assert names == ["Biscuit", "Mango", "Pickle", "Truffle", "Waffles", ""]


def test_a_dragged_spot_gets_new_words_and_shortcuts_work_on_any_keyboard(visit):
    def key(key, code, **modifiers):
        event = {"key": key, "code": code, "bubbles": True, **modifiers}
        page.locator(".spot.chosen").dispatch_event("keydown", event)

    def tilt():
        return int(page.get_by_label("Tilt").input_value())

    page = visit("cases/scene/{scene}/change/")
    area = page.get_by_label("Area, for blind players")
    expect(area).to_have_value("the top left")
    stage = page.locator("#stage").bounding_box()
    page.hover(".spot.chosen")
    page.mouse.down()
    page.mouse.move(stage["x"] + stage["width"] * 0.9, stage["y"] + stage["height"] * 0.7, steps=3)
    page.mouse.up()
    expect(area).to_have_value("the bottom right")
    key("я", "KeyZ", ctrlKey=True)
    expect(area).to_have_value("the top left")

    for typed in ("N", "т", "ى"):  # Caps Lock, Russian and Arabic.
        key(typed, "KeyN")
    expect(page.locator("#chosen")).to_have_value("3")
    start = tilt()
    key("ъ", "BracketRight")
    key("د", "BracketRight")
    key("]", "Minus", ctrlKey=True, altKey=True)  # AZERTY, with AltGr.
    key("]", "Minus", altKey=True, shiftKey=True)  # AZERTY on a Mac.
    assert tilt() == start + 12
    key("w", "KeyZ", ctrlKey=True)  # On AZERTY, this is not Z.
    assert tilt() == start + 12
    key("Z", "KeyW", ctrlKey=True)
    assert tilt() == start


def test_a_long_name_is_whole_in_the_editor_and_clear_of_its_picture_in_print(server, visit, ids):
    page = visit("mansion/deck/?pack={deck}")
    name = page.locator("#rack2").get_by_label("Name").first
    name.fill("WOW Donaudampfschifffahrtsgesellschaften")
    press(page, "Save")
    expect(page.get_by_text("Saved to the draft.")).to_be_visible()
    assert name.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert name.evaluate("box => box.scrollHeight <= box.clientHeight + 1")
    page.get_by_role("link", name="Back to the pack").click()
    press(page, "Publish")
    expect(page.get_by_text("Release 1 is published")).to_be_visible()

    page.goto(f"{server.url}/admin/packs/pack/{ids['deck']}/print/cards/?copies=1")
    card = page.locator(".cut-cards li", has_text="WOW")
    whole, image, words = (
        it.bounding_box() for it in (card, card.locator("img"), card.locator("b"))
    )
    assert image["y"] + image["height"] <= words["y"] + 0.5
    assert words["y"] + words["height"] <= whole["y"] + whole["height"] + 0.5
    assert card.locator("b").evaluate("b => b.scrollHeight <= b.clientHeight + 1")
