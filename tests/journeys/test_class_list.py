"""A teacher corrects a class list in its preview."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, PHONE, assert_accessible, press

MAKE_A_CLASS = """
import secrets
from django.test import Client
from classroom.services.classes import create_class
from tests.support.classes import make_teacher
teacher, client = make_teacher(secrets.token_hex(4)), Client()
client.force_login(teacher)
print(client.cookies["sessionid"].value, create_class(teacher, name="Owls").pk)
"""


@pytest.fixture
def preview(server, open_page):
    def preview(text, device=LAPTOP):
        session, number = server.shell(MAKE_A_CLASS).split()
        page = open_page(server.url, device)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        page.goto(f"{server.url}/classes/{number}/roster/")
        page.get_by_label("Paste names").fill(text)
        press(page, "Preview")
        expect(page.locator("#preview-title")).to_be_focused()
        return page

    return preview


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_corrections_outlast_a_new_reading(preview, device):
    rows = ["Class 5B", "Name,Role", "Szalai Bence,", "Varga Lili,", "Kis Ada,Tutor", "Toth Pal,"]
    page = preview("\n".join(rows), device)
    expect(page.get_by_label("Kis Ada (Row 5)")).to_have_accessible_description("Staff or family")
    page.get_by_label("Kis Ada (Row 5)").check()
    page.get_by_label("Toth Pal (Row 6)").uncheck()
    page.get_by_label("Given name (Row 4)").fill("Lilla")
    page.get_by_label("Family name (Row 4)").fill("Varga")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Family name (Row 5)")).to_be_focused()

    page.get_by_label("Order of whole names").focus()
    page.keyboard.type("F")
    expect(page.get_by_label("Given name (Row 3)")).to_have_value("Bence")
    expect(page.get_by_label("Order of whole names")).to_be_focused()
    expect(page.get_by_text("Pupils to add: 3")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
    assert_accessible(page)

    press(page, "Add to the class")
    expect(page.locator(".register li")).to_contain_text(["Ada", "Bence", "Lilla"])
    expect(page.get_by_role("heading", name="3 pupils")).to_be_visible()

    page.get_by_role("link", name="Add pupils").click()
    page.get_by_label("Paste names").fill("Name\nAda Kis\nMr Reed\nBo Lund")
    press(page, "Preview")
    expect(page.get_by_text("Pupils to add: 1")).to_be_visible()
    page.get_by_label("Tick all").check()
    expect(page.get_by_text("Pupils to add: 2")).to_be_visible()
    expect(page.get_by_label("Ada Kis (Row 2)")).not_to_be_checked()


def test_a_long_list_is_paged_and_a_fault_on_any_page_is_shown(preview):
    page = preview("First,Last\n" + "Mia,Parr\n" * 148 + "Total,148\nBo,Lund")
    page.get_by_label("Given name (Row 2)").fill(" ")
    press(page, "Next")
    page.get_by_label("Given name (Row 151)").fill("Bosse")
    press(page, "Left out 2")
    expect(page.locator(".sheet tbody tr")).to_have_count(2)
    press(page, "Add to the class")
    expect(page.get_by_label("Given name (Row 2)")).to_be_focused()
    page.keyboard.type("Ada")
    press(page, "Add to the class")
    expect(page.get_by_role("heading", name="149 pupils")).to_be_visible()
    expect(page.locator(".register li")).to_contain_text(["Ada", "Bosse"])
