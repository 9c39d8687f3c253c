"""A guest starts a Rookie shift, signs up in the middle of it, and is made a Sleuth."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_accessible, code_of, press
from tests.support.museum_pages import arrest, crack_scene, expect_verdict, start, take_clue
from tests.support.players import PASSWORD
from tests.support.servers import eventually


def draw_a_quick_shift(server, page, museum):
    """Draw until an arrest alone can close each of the first four cases: a scene takes seconds."""
    while True:
        page.goto(f"{server.url}/casebook/")
        press(page, "Start a shift: Rookie")
        specs = server.table(code_of(page)).playlist.specs[:4]
        cases = [museum.case[spec.options.solo_case] for spec in specs]
        if not any(case.named_culprits or case.required_clues for case in cases):
            return


def make_arrests(server, page):
    for caught, culprit in enumerate(server.state(code_of(page)).deal.culprits):
        eventually(lambda caught=caught: len(server.state(code_of(page)).caught) == caught)
        arrest(page, culprit.slug)
    expect_verdict(page, "Case solved")


def solve_the_next_case(server, page):
    code_of(page)  # Waits for the page to load.
    press(page, "On to the next")
    start(page)
    make_arrests(server, page)


def test_a_guest_signs_up_mid_shift_and_is_promoted(server, open_page, museum):
    page = open_page(server.url)
    draw_a_quick_shift(server, page, museum)
    table = page.url
    start(page)
    crack_scene(server, page)
    take_clue(page, "red")
    make_arrests(server, page)
    expect(page.get_by_text("1 of the 4 unaided first-try wins")).to_be_visible()
    expect(page.get_by_text("First Collar")).to_be_visible()

    page.get_by_role("link", name="Sign up to keep your record").click()
    assert_accessible(page)
    page.get_by_label("Username").fill("hercule")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    press(page, "Sign up")
    expect(page).to_have_url(table)
    solve_the_next_case(server, page)
    expect(page.get_by_text("2 of the 4 unaided first-try wins")).to_be_visible()

    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("heading", name="Rookie hercule")).to_be_visible()
    page.get_by_role("link", name="Carry on: Rookie shift").click()
    solve_the_next_case(server, page)
    solve_the_next_case(server, page)
    expect(page.get_by_role("dialog", name="Promoted to Sleuth")).to_be_visible()
    assert_accessible(page)
    with page.expect_response("**/promotions/seen/"):
        press(page, "Pin it on")

    phone = open_page(server.url, PHONE, storage_state=page.context.storage_state())
    expect(phone.get_by_role("heading", name="Sleuth hercule")).to_be_visible()
    expect(phone.locator(".next-up .primary")).to_have_text("Start a shift: Sleuth")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    for link in ("Account", "Casebook", "Museum", "Mansion", "History"):
        if link in ("Account", "Casebook"):
            press(phone, "Menu")
        phone.get_by_role("link", name=link, exact=True).first.click()
        phone.wait_for_load_state()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        assert_accessible(phone)
    expect(phone.get_by_role("link", name="Replay")).to_have_count(4)
