"""A guest follows the first chapter, signs up in the middle of it, and is made a Sleuth."""

import uuid

from playwright.sync_api import expect

from games.engine.arrests import is_too_soon
from games.engine.evidence import missing_clues
from games.engine.state import Phase
from tests.support.browsers import PHONE, assert_accessible, code_of, press
from tests.support.museum_pages import expect_verdict
from tests.support.players import PASSWORD
from tests.support.servers import eventually


def solve(server, page, museum):
    """Win the case in the lobby, with this browser's cookies and a peek at the answers."""

    def move(type, **fields):
        body = {"id": uuid.uuid4().hex, "type": type, **fields}
        path = f"{server.url}/api/v1/tables/{code}/moves/"
        assert page.request.post(path, data=body, headers={"Origin": server.url}).ok

    def is_over():
        state = server.state(code)
        wanted = missing_clues(state)
        if state.ending:
            return True
        if is_too_soon(state) and state.phase is Phase.REASONING:
            because = [statement.id for statement in state.statements]
            for card in state.deal.cards:
                if card not in state.deal.culprits:
                    move("rule_out", suspect=card.slug, because=because)
        elif not wanted and not is_too_soon(state):
            move("arrest", suspect=state.deal.culprits[len(state.caught)].slug)
        elif state.phase is Phase.CHOOSING_CLUE:
            move("clue", colour=museum.clue[next(iter(wanted))].colour)
        elif state.phase is Phase.SEARCHING:
            for shape, variant, _ in state.hidden:
                move("dial", shape=shape, variant=variant)
            move("check")
        return False

    code = code_of(page)
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()
    move("start")
    eventually(is_over, seconds=90)
    expect_verdict(page, "Case solved")


def test_a_new_player_follows_a_chapter_to_promotion(server, open_page, museum):
    rookie, sleuth, *_ = museum.chapters
    page = open_page(server.url)
    page.get_by_role("link", name="The story").click()
    page.get_by_role("button", name="Begin").click()
    expect(page.get_by_text(rookie.opening[:30])).to_be_visible()
    table = page.url
    solve(server, page, museum)
    press(page, "Next case")
    solve(server, page, museum)
    expect(page.get_by_text("5 more cases of this chapter and pass a shift")).to_be_visible()

    page.get_by_role("link", name="Sign up to keep your record").click()
    assert_accessible(page)
    page.get_by_label("Username").fill("hercule")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    press(page, "Sign up")
    for _ in range(5):
        press(page, "Next case")
        solve(server, page, museum)
    expect(page.get_by_text("That is enough cases.")).to_be_visible()
    expect(page.locator("#read-closing")).not_to_have_css("background-image", "none")
    expect(page.locator("#next-case")).to_have_css("background-image", "none")
    press(page, "Next case")
    expect(page.get_by_role("dialog")).to_contain_text(rookie.closing[:30])
    press(page, "Close the file")
    solve(server, page, museum)
    expect(page.get_by_text("1 of the 4 unaided first-try wins")).to_be_visible()

    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Carry on : Rookie shift").click()
    expect(page).to_have_url(table)
    for _ in range(3):
        press(page, "On to the next")
        solve(server, page, museum)
    expect(page.get_by_role("dialog", name="Promoted to Sleuth")).to_be_visible()
    assert_accessible(page)
    with page.expect_response("**/promotions/seen/"):
        press(page, "Pin it on")

    page.goto(f"{server.url}/museum/story/")
    pins = [pin.bounding_box() for pin in page.locator(".stop .pin").all()]
    assert len({(pin["x"], pin["y"]) for pin in pins}) == 45
    assert_accessible(page)

    phone = open_page(server.url, PHONE, storage_state=page.context.storage_state())
    expect(phone.get_by_role("heading", name="Sleuth hercule")).to_be_visible()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    links = ("Map", "Chapter 1", "Case notes", "Rogues", "Pick a portrait")
    for link in (*links, "Progress", "Museum", "Mansion", "History"):
        phone.get_by_role("main").get_by_role("link", name=link).first.click()
        phone.wait_for_load_state()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        assert_accessible(phone)
    expect(phone.get_by_role("link", name="Replay")).to_have_count(11)
    phone.goto(server.url)
    phone.get_by_role("button", name="Carry on").click()
    expect(phone.get_by_text(sleuth.opening[:30])).to_be_visible()
