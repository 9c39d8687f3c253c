"""The museum, played through real pages."""

import re

from playwright.sync_api import expect

from cases.content import COLOURS
from games.engine import evidence
from tests.support.api import ApiSeat
from tests.support.browsers import PHONE, TABLET, assert_accessible, code_of, join, press
from tests.support.museum_pages import (
    arrest,
    crack_scene,
    dial,
    expect_verdict,
    open_case,
    page_of,
    start,
    suspects_that_fit,
    take_clue,
)

# What is left of a phone's screen between its browser's bars.
UPRIGHT, SIDEWAYS = {"width": 390, "height": 664}, {"width": 844, "height": 340}
HOLDS_A_LONG_NAME = """name => {
    const own = name.textContent;
    name.textContent = "Great-Aunt Wilhelmina Featherstone";
    const fits = name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight;
    name.textContent = own;
    return fits;
}"""


def expect_whole(page, *selectors):
    """Nothing cuts these off, whichever way the phone is held."""
    for size in (SIDEWAYS, UPRIGHT):
        page.set_viewport_size(size)
        for selector in selectors:
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.98)


def test_a_newcomer_learns_and_wins_alone_from_the_home_page(server, open_page, museum):
    page = open_page(server.url, PHONE)
    assert_accessible(page)
    press(page, "Learn in two minutes")
    expect_whole(page, "#start")
    assert_accessible(page)
    start(page)
    expect(page.get_by_text("A square is hiding in the ring")).to_be_visible()
    page.tap("#turn-square")
    expect_whole(page, ".picker:visible", "#check")
    scene, picker = (page.locator(part).bounding_box() for part in (".scene", ".picker:visible"))
    assert picker["y"] > scene["y"] + scene["height"]
    page.keyboard.press("Escape")
    assert_accessible(page)
    crack_scene(server, page)
    assert_accessible(page)
    take_clue(page, "green")
    expect(page.locator(".finding.right")).to_contain_text("The thief ")

    state = server.state(code_of(page))
    clue = museum.clue[state.drawn[0].clue].name.lower()
    expect(page.locator("#guide")).to_contain_text(f"{clue}. Tap every suspect who does not fit")
    expect(page.locator(".curator-note > span", has_text="The bars line up! The")).to_be_visible()
    [culprit] = suspects_that_fit(state)
    assert page.locator(f"#card-{culprit} .card-name").evaluate(HOLDS_A_LONG_NAME)
    untouched = page.locator(f"#card-{culprit}").element_handle()
    plainly, *for_a_reason = set(state.crew[0].hand) - {culprit}
    page.click(f"#card-{plainly}")
    page.tap(".chip")
    for slug in for_a_reason:
        page.click(f"#card-{slug}")
    expect(page.locator(".because")).to_have_count(len(for_a_reason))
    expect(page.get_by_text("Only one left!")).to_be_visible()
    expect(page.locator(f"#card-{slug}")).to_be_focused()
    assert untouched.evaluate("card => card.isConnected")
    assert_accessible(page)
    press(page, "Arrest")
    press(page, "Arrest this suspect")
    expect_verdict(page, "Case solved")
    expect_whole(page, "#next-case")
    assert_accessible(page)

    press(page, "Next case")
    page.get_by_role("link", name="Choose another case").click()
    page.get_by_role("button", name="Feathered Fiend").click()
    press(page, "Add a bot partner")
    start(page)
    press(page, "See all")
    expect(page.get_by_role("heading", name="Constable Cog’s hand")).to_be_attached()
    press(page, "Back")
    expect(page.locator("#hint")).not_to_have_attribute("data-confirm-once", re.compile("rank"))


def test_three_players_on_three_kinds_of_device_win_together(server, open_page):
    host = open_case(open_page, server, "Tiny Tea Party")
    code = code_of(host)
    pages = [host, join(open_page, host, "Bo", PHONE), join(open_page, host, "李", TABLET)]
    start(*pages)
    for page in pages:
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    portrait = host.locator(".hand img").first
    expect(portrait).to_have_js_property("currentSrc", server.url + portrait.get_attribute("src"))
    assert "/144-" in portrait.get_attribute("src")

    dial(pages[1], "star", 2)
    pages[2].tap(".viewport")
    expect(host.locator(".pointer")).to_have_text("李")
    host.click(".viewport", position={"x": 40, "y": 300})
    pages[1].get_by_role("button", name="is pointing out of sight").tap()
    expect(pages[1].locator(".pointer.hue-0 circle")).to_be_in_viewport(ratio=0.5)
    expect(host.locator(".edge-marker:visible")).to_have_count(0)
    expect(pages[1].locator(".call")).to_be_visible()
    for page in pages[:2]:
        scene, call = (page.locator(part).bounding_box() for part in (".scene", ".call"))
        assert call["y"] >= scene["y"] + scene["height"]
    host.click("#call-star-2")
    expect(pages[2].locator("#dial-star")).to_contain_text("starfish")
    assert_accessible(pages[1])

    while len(suspects_that_fit(state := server.state(code))) > 1:
        operator = pages[state.operator.seat]
        crack_scene(server, operator)
        open_colours = [
            c for c in COLOURS if not any(d.colour == c and d.matches[0] for d in state.drawn)
        ]
        take_clue(operator, open_colours[0])

    [culprit] = suspects_that_fit(state)
    holder = next(member.seat for member in state.crew if culprit in member.hand)
    arrest(pages[holder], culprit)
    expect(pages[holder].get_by_text("Waiting for another player")).to_be_visible()
    assert_accessible(pages[holder - 1])
    press(pages[holder - 1], "Confirm the arrest")
    for page in pages:
        expect_verdict(page, "Case solved")


def test_a_false_arrest_loses_and_the_case_can_be_started_over(server, open_page):
    page = open_case(open_page, server)
    start(page)
    deal = server.state(code_of(page)).deal
    arrest(page, next(card.slug for card in deal.cards if card not in deal.culprits))
    expect_verdict(page, "False arrest")
    press(page, "Play again")
    expect(page.locator(".room")).to_be_visible()
    assert server.state(code_of(page)).deal.seed != deal.seed


def test_a_time_out_leaves_one_last_chance(server, open_page):
    page = page_of(open_page, server, ApiSeat.host(server.http, seconds=5))
    start(page)
    expect_verdict(page, "Time is up!")
    expect_whole(page, "#last-arrest")
    assert_accessible(page)
    arrest(page, server.state(code_of(page)).deal.culprits[0].slug, "Choose a suspect")
    expect_verdict(page, "Case solved")


def test_the_board_tracks_each_clue_against_two_culprits(server, open_page):
    page = open_case(open_page, server, "Very Tall Overcoat")
    start(page)
    expect(page.locator("#hint")).to_have_attribute("data-confirm-once", re.compile("rank"))
    crack_scene(server, page)
    take_clue(page, "red")
    state = server.state(code_of(page))
    expected = ["chip right" if match else "chip wrong" for match in state.drawn[0].matches]
    expect(page.locator(".board .chip")).to_have_class(expected)
    assert_accessible(page)
    arrest(page, state.deal.culprits[1].slug)
    expect(page.locator(".card.caught")).to_have_count(1)
    arrest(page, state.deal.culprits[0].slug)
    expect_verdict(page, "Case solved")


def test_nothing_in_a_case_is_told_by_colour_alone(server, open_page, museum):
    page = open_case(open_page, server)
    start(page)
    crack_scene(server, page)
    names = [colour.title() for colour in COLOURS]
    expect(page.locator(".deck b")).to_have_text(names)
    expect(page.locator(".board th")).to_have_text(names)
    expect(page.locator(".answer li.right use[href='#tick']")).to_have_count(4)
    expect(page.locator(".answer li.wrong use[href='#cross']")).to_have_count(1)
    take_clue(page, "red")
    tile = server.state(code_of(page)).drawn[0]
    [matches], clue = tile.matches, museum.clue[tile.clue]
    trait = clue.having if matches else clue.lacking
    expect(page.locator(".finding b")).to_have_text(f"The thief {trait}.")
    expect(page.locator(".chip use")).to_have_attribute("href", "#tick" if matches else "#cross")


def test_a_named_culprit_is_caught_by_clues_alone(server, open_page, museum):
    page = open_case(open_page, server, "Signed Confession")
    start(page)
    expect(page.locator(".board")).to_contain_text("Polly Tattle")
    expect(page.locator("#arrest")).to_have_count(0)
    while missing := evidence.missing_clues(server.state(code_of(page))):
        crack_scene(server, page)
        take_clue(page, museum.clue[missing[0]].colour)
    expect_verdict(page, "Case solved")


def test_a_full_shift_can_be_left_resumed_and_summed_up(server, open_page, museum):
    page = open_page(f"{server.url}/museum/cases/")
    assert_accessible(page)
    page.get_by_role("button", name="Rookie").click()
    code, won = code_of(page), 0
    for position in range(5):
        start(page)
        state = server.state(code)
        # The cases are drawn at random, and some do not allow an arrest at once.
        if evidence.missing_clues(state) or state.deal.case.require_reasons:
            press(page, "Menu")
            press(page, "End the game")
            expect_verdict(page, "Case dropped")
        else:
            for culprit in state.deal.culprits:
                arrest(page, culprit.slug)
            expect_verdict(page, "Case solved")
            won += 1
        # After two dropped cases the shift is lost, and the home page offers the story instead.
        if position == 0:
            page.goto(server.url)
            page.get_by_role("link", name="Carry on").click()
        if position < 4:
            press(page, "On to the next")
    expect(page.locator(".score-sheet")).to_contain_text(f"Won at the first try: {won} of 5.")
    assert_accessible(page)


def test_a_scene_can_be_solved_by_keyboard_from_its_description(server, open_page, museum):
    page = open_case(open_page, server)
    start(page)
    page.locator(".skip").press("Enter")
    state = server.state(code_of(page))
    shape, variant, spot = state.hidden[0]
    page.locator(f"#area-{state.area_of(spot)}").press("Enter")
    expect(page.locator("#findings")).to_contain_text(museum.symbol[shape, variant].description)
    expect(page.locator(f"#area-{state.area_of(spot)}")).to_be_focused()
    assert_accessible(page)
    for number, hidden in enumerate(state.hidden, 1):
        page.keyboard.type(f"{number}{hidden.variant}")
    page.keyboard.press("c")
    expect(page.locator("#deck-purple")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#turn-square")).to_be_focused()


def test_dialogs_and_the_pause_screen_are_accessible(server, open_page):
    page = open_case(open_page, server, device=PHONE)
    expect(page.locator(".lobby-talk")).to_be_hidden()
    start(page, join(open_page, page))
    for name in ("Reference", "Talk", "Arrest", "Menu"):
        press(page, name)
        assert_accessible(page)
        page.keyboard.press("Escape")
    card = page.locator(".hand button.card").last
    card.press("r")
    expect(page.locator("#reference")).to_be_visible()
    page.keyboard.press("Escape")
    expect(card).to_be_focused()
    expect(card).to_be_in_viewport()
    press(page, "Menu")
    press(page, "Pause")
    expect_verdict(page, "Paused")
    expect(page.locator(".room")).to_have_count(0)
    assert_accessible(page)
    press(page, "Resume")
    expect(page.locator(".room")).to_be_visible()
