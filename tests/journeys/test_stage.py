"""A big screen, with phones beside it."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, SET_HIDDEN, assert_accessible, code_of, join, press
from tests.support.stages import TV, open_stage

FULL_SCREEN = {"x": 0, "y": 0, "width": 3840, "height": 2160}
COUNT_WAKE_LOCKS = "window.locks = 0; navigator.wakeLock.request = async () => { locks++; };"


def expect_display(page, display):
    expect(page.locator("#screen:not([data-game=''])")).to_have_attribute("data-display", display)


def test_a_controller_has_the_whole_game_on_asking_or_while_the_stage_is_away(server, open_page):
    stage, (ada, ben) = open_stage(open_page, server.url, case="grand-opening")
    press(ada, "Start")
    expect_display(ben, "controller")
    press(ben, "Menu")
    press(ben, "I can’t see the big screen")
    expect_display(ben, "whole")

    address = stage.url
    stage.goto("about:blank")
    expect_display(ada, "whole")
    stage.goto(address)
    expect_display(stage, "stage")
    expect_display(ada, "controller")
    expect_display(ben, "whole")


def test_a_remote_runs_the_stage_and_the_first_phone_changes_the_game(server, open_page):
    stage = open_page(f"{server.url}/big-screen/?game=mansion", TV)
    stage.add_init_script(COUNT_WAKE_LOCKS)
    for key in ("ArrowDown", "Enter"):
        stage.keyboard.press(key)
    code_of(stage)
    ada = join(open_page, stage, "Ada", PHONE)
    expect(stage.locator("#start")).to_be_focused()
    assert_accessible(stage)
    stage.evaluate(SET_HIDDEN, False)
    assert stage.evaluate("locks") == 2

    with ada.expect_event("load"):
        press(ada, "Play The Museum instead")
    expect(stage.locator("#screen")).to_have_attribute("data-kind", "museum")
    expect(stage.locator("#start")).to_be_focused()
    stage.keyboard.press("Enter")
    expect_display(ada, "controller")
    expect_display(stage, "stage")

    press(stage, "Menu")
    for name in ("Help", "Privacy", "Accessibility"):
        expect(stage.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    expect(stage.locator(".latecomers")).to_be_in_viewport(ratio=1)
    stage.locator("#pause-game").press("Enter")
    expect(stage.locator("#resume")).to_be_focused()
    expect(stage.get_by_role("button", name="Let phones join")).to_be_visible()
    stage.keyboard.press("Enter")
    expect(stage.locator("#resume")).to_be_hidden()

    stage.set_viewport_size({"width": 3840, "height": 2160})
    expect(stage.locator("html")).to_have_css("--stage-scale", "2")
    assert stage.locator(".stage").bounding_box() == FULL_SCREEN
    press(stage, "Full screen")
    expect(stage.locator("#full-screen")).to_have_attribute("aria-pressed", "true")
