"""One browser, and the people who take turns at it."""

import signal
import time

from playwright.sync_api import expect

from tabletop.live.uptime import GAP_SECONDS
from tests.support.browsers import PHONE, assert_accessible, code_of, join, press
from tests.support.players import PASSWORD


def open_quick_lesson(server, open_page, name):
    server.shell(
        "from accounts.models import User;"
        f"User.objects.create_superuser({name!r}, password={PASSWORD!r})"
    )
    teacher = open_page(f"{server.url}/lessons/new/")
    teacher.get_by_label("Username").fill(name)
    teacher.get_by_label("Password", exact=True).fill(PASSWORD)
    press(teacher, "Sign in")
    press(teacher, "Open the lesson")
    return teacher, f"{server.url}/t/{teacher.locator('.way-in-code').text_content()}/"


def test_a_tablet_changes_hands_and_the_teachers_laptop_sleeps(launch, open_page):
    server = launch()
    teacher, way_in = open_quick_lesson(server, open_page, "okafor")
    tablet, neighbour = open_page(way_in, PHONE), open_page(way_in)
    first = tablet.locator(".my-name").text_content()
    expect(neighbour.locator(".my-name")).to_be_visible()

    tablet.goto(way_in)
    expect(tablet.get_by_role("heading", name="Is this you?")).to_be_visible()
    assert_accessible(tablet)
    press(tablet, "No, I am someone else")
    expect(tablet.get_by_role("heading", name="You’re in!")).to_be_visible()
    assert tablet.locator(".my-name").text_content() != first

    press(teacher, "Form tables first")
    assert code_of(tablet) == code_of(neighbour)
    expect(tablet.get_by_role("link", name="Not you? Leave")).to_be_visible()
    press(teacher, "Start")
    expect(tablet.locator(".clock")).to_be_visible()

    server.process.send_signal(signal.SIGSTOP)
    time.sleep(GAP_SECONDS + 1)
    server.process.send_signal(signal.SIGCONT)
    expect(tablet.get_by_text("You have lost no time")).to_be_visible()
    expect(teacher.get_by_text("The server was asleep")).to_be_visible()
    press(teacher, "Resume all")
    expect(tablet.get_by_text("You have lost no time")).to_be_hidden()


def test_a_shift_is_not_dropped_unasked_and_a_friend_can_leave_its_lobby(server, open_page):
    host = open_page(f"{server.url}/museum/cases/")
    host.get_by_text("Mix your own").click()
    for count in host.locator(".custom-mix [type=number]").all():
        count.fill("0")
    press(host, "Draw this shift")
    assert host.locator(".custom-mix :invalid").count() == 1

    host.locator("button.shift").first.click()
    code = code_of(host)
    friend = join(open_page, host, "Bo", PHONE)
    press(friend, "Leave the table")
    expect(friend.get_by_role("heading", name="You have left the table")).to_be_visible()

    press(host, "Start")
    press(host, "Menu")
    press(host, "End the game")
    press(host, "On to the next")
    host.get_by_role("link", name="Choose another case or a shift").click()
    host.get_by_role("button", name="Take the case").first.click()
    assert_accessible(host)
    host.get_by_role("link", name="Keep the shift").click()
    expect(host.locator(".score-sheet")).to_be_visible()
    assert server.table(code).position == 1
