"""A teacher sets up a class, and a pupil does their homework."""

import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_accessible, press

PASSWORD = "chalk-and-cheese"


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_from_a_class_list_to_homework_and_the_bell(server, open_page):
    server.shell(
        "from accounts.models import User; from classroom.models import Teacher\n"
        f"Teacher.objects.create(user=User.objects.create_user('reed', password='{PASSWORD}'))"
    )
    teacher = open_page(f"{server.url}/classes/", timezone_id="Europe/Madrid")
    teacher.locator("[name=login]").fill("reed")
    teacher.locator("[name=password]").fill(PASSWORD)
    teacher.keyboard.press("Enter")
    expect(teacher.get_by_label("Time zone")).to_have_value("Europe/Madrid")
    teacher.get_by_label("Name:").fill("Wrens")
    press(teacher, "Create class")

    export = "Muñoz;Inés;5B\r\nParr;Mia;5B\r\nReed;Pat;5B".encode("cp1252")
    file = {"name": "5b.csv", "mimeType": "text/csv", "buffer": export}
    teacher.wait_for_url("**/roster/")
    teacher.get_by_label("Or upload a class list").set_input_files(file)
    teacher.get_by_label("Column 2").select_option("Given name")
    expect(teacher.get_by_label("Given name (Row 1)")).to_have_value("Inés")
    teacher.get_by_label("Column 1").select_option("Family name")
    teacher.get_by_label("Pat Reed (Row 3)").uncheck()
    assert_accessible(teacher)
    press(teacher, "Add to the class")
    expect(teacher.get_by_role("heading", name="2 pupils")).to_be_visible()
    follow(teacher, "Add pupils")
    teacher.get_by_label("Paste names").fill("Mary Ann Smith")
    press(teacher, "Preview")
    press(teacher, "Split it another way (Row 1)")
    press(teacher, "Add to the class")
    follow(teacher, "Mary Ann Smith Rookie")
    expect(teacher.get_by_label("Given name")).to_have_value("Mary Ann")

    follow(teacher, "Homework")
    press(teacher, "Set it")
    expect(teacher.get_by_text("0 of 3 done")).to_be_visible()
    follow(teacher, "Cards")
    code = teacher.locator(".pupil-card", has_text="Inés Muñoz").locator(".card-code").inner_text()

    pupil = open_page(f"{server.url}/card/#{code}", PHONE)
    expect(pupil).to_have_url(f"{server.url}/card/")
    press(pupil, "Sign in")
    pupil.locator(".tasks").get_by_role("button").click()
    press(pupil, "Start")
    expect(pupil.get_by_role("button", name="Check", exact=True)).to_be_visible()
    assert "Muñoz" not in pupil.content()

    follow(teacher, "Class")
    teacher.wait_for_url(re.compile(r"/classes/\d+/$"))
    press(teacher, "Sign everyone out")
    expect(teacher.get_by_text("Everyone is signed out")).to_be_visible()
    expect(pupil.get_by_role("button", name="Check", exact=True)).to_be_hidden()
    pupil.goto(server.url)
    press(pupil, "Menu")
    expect(pupil.get_by_role("link", name="Pupil card")).to_be_visible()
    assert "Inés" not in pupil.content()
