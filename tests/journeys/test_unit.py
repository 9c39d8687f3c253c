"""A class goes from the unit's first lesson to the head teacher's page."""

import json
import re
import uuid

from playwright.sync_api import expect

from tests.support.browsers import PHONE, TABLET, assert_accessible, follow, press
from tests.support.teachers import new_teacher

RIGHT_ANSWERS = """
import json
from curriculum.models import Quiz
from curriculum.quizzes.selectors import attempt_by
quiz = Quiz.objects.get(key="{key}")
attempts = (attempt_by(each, quiz) for each in quiz.lesson.participants.all())
print(json.dumps({{a.participant.name: [q.right for q in a.questions] for a in attempts}}))
"""
FURNISH_A_CLASS = """
import json
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from accounts.models import User
from classroom.groups.services import create_group
from classroom.names import Name
from classroom.services.classes import create_class
from classroom.services.pupils import add_pupils
from curriculum.units import planning, selectors
teacher = User.objects.get(username="{name}")
owls = create_class(teacher, name="Owls")
pupils = add_pupils(owls, [Name("Ada", "Quillfeather"), Name("Bo", "Lindqvist")])
group = create_group(owls, "", pupils[:1])
work = owls.homework.create(activity="museum:", stored_title="A case", due_at=timezone.now())
first, second, *_ = next(iter(selectors.units_for(teacher).values()))
plan = planning.save_as_plan(second, teacher, owls)
lesson = planning.open_entry(first, teacher, owls, timezone.now(), "").get_absolute_url()
parts = ["", "groups/", f"groups/{{group.pk}}/", "homework/", f"homework/{{work.pk}}/"]
parts += [f"homework/{{work.pk}}/levels/", "ideas/", "ideas/checks/", "ideas/head-teacher/"]
parts += ["ideas/families/", "reports/", "cards/", "roster/", "settings/"]
print(json.dumps([
    *("/classes/", "/units/reasoning/", first.url, "/worksheets/?count=2", "/plans/new/"),
    *(owls.get_absolute_url() + part for part in parts),
    *(plan.get_absolute_url() + part for part in ("", "edit/", "copy/")),
    *(lesson + part for part in ("", "levels/", "seating/", "debrief/")),
]))
"""
OUT_OF_REACH = """() => [...document.querySelectorAll("[hx-post]:not(form), a, button")]
    .filter(each => each.checkVisibility() && !each.disabled && each.tabIndex < 0)
    .map(each => each.outerHTML)"""
CUT_OFF = """() => [...document.querySelectorAll(".side:not(.answer-key), .worksheet, .side ol")]
    .filter(each => each.scrollHeight > each.clientHeight + 2).length"""


def step(teacher, title):
    teacher.get_by_role("button", name=re.compile(rf"Step \d+: {re.escape(title)}")).click()
    expect(teacher.locator("#guide-title")).to_have_text(title)


def take_quiz(server, page, name, *, rightly):
    page.wait_for_url("**/puzzles/*/")
    answers = json.loads(server.shell(RIGHT_ANSWERS.format(key=page.url.split("/")[-2])))[name]
    for number, right in enumerate(answers, 1):
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"puzzle {number} of")
        options = page.locator("[name=chosen]")
        values = options.evaluate_all("all => all.map(each => each.value)")
        picks = right if rightly else [next(value for value in values if value not in right)]
        for value in picks:
            page.click(f"label:has([value='{value}'])")
        press(page, "That’s my answer")
        if len(answers) == 5:
            expect(page.get_by_text("That’s right!" if rightly else "Not quite")).to_be_visible()
            follow(page, "Next")
    expect(page.get_by_role("heading", name="All done")).to_be_visible()


def test_a_class_goes_from_the_first_lesson_to_the_head_teachers_page(server, open_page):
    teacher = new_teacher(server, open_page)
    follow(teacher, "Teach")
    teacher.get_by_label("Name").fill("Year 5 Owls")
    press(teacher, "Create class")
    teacher.get_by_label("Paste names").fill("Ada Quillfeather\nBo Lindqvist")
    press(teacher, "Preview")
    press(teacher, "Add to the class")
    home = teacher.url
    follow(teacher, "Cards")
    expect(teacher.locator(".card-code")).to_have_count(2)
    bo, ada = (
        open_page(f"{server.url}/card/#{card.locator('.card-code').inner_text()}", device)
        for name, device in (("Bo Lindqvist", TABLET), ("Ada Quillfeather", PHONE))
        for card in [teacher.get_by_role("listitem").filter(has_text=name)]
    )
    teacher.goto(home)
    press(teacher, "Open lesson 1")
    with teacher.expect_popup() as popup:
        follow(teacher, "Projector")
    projector = popup.value
    for page in (ada, bo):
        press(page, "Sign in")
    expect(teacher.locator("#count")).to_contain_text("2 pupils")

    press(teacher, "Next: What do you know already?")
    ada.wait_for_url("**/puzzles/*/")
    assert_accessible(ada)
    take_quiz(server, ada, "Ada", rightly=False)
    expect(projector.get_by_text("1 of 2 has finished")).to_be_visible()

    step(teacher, "Which words fit?")
    press(projector, "Show why")
    expect(projector.get_by_text("This is the one")).to_be_visible()
    assert_accessible(projector)
    press(teacher, "Next: Search the rooms")
    for page in (ada, bo):
        page.wait_for_url("**/t/*/")
    press(teacher, "Message and more")
    press(teacher, "Start the next game now")
    expect(ada.locator(".codex")).to_be_attached()
    press(teacher, "Next: Best words so far")
    expect(bo.get_by_text("Eyes up!")).to_be_visible()
    step(teacher, "Exit puzzle")
    take_quiz(server, bo, "Bo", rightly=False)
    press(teacher, "Next: Homework")
    press(teacher, "Set the homework")
    expect(teacher.get_by_role("link", name="The homework is set")).to_be_visible()
    press(teacher, "End the lesson")
    expect(ada.get_by_role("heading", name="That’s the lesson")).to_be_visible()

    teacher.goto(home)
    expect(teacher.get_by_role("button", name="Open lesson 2")).to_be_visible()
    follow(teacher, "Read the unit")
    press(teacher, "Open lesson 6")
    step(teacher, "What do you know now?")
    ada.goto(server.url)
    take_quiz(server, ada, "Ada", rightly=True)
    press(teacher, "End the lesson")

    teacher.goto(home)
    follow(teacher, "Reports")
    follow(teacher, "For the head teacher")
    letter = teacher.locator(".letter")
    expect(letter).to_contain_text("got 0% right before the unit and 100% after it")
    expect(letter).to_contain_text("not a validated test")
    expect(letter).not_to_contain_text("Ada")
    assert len(re.findall(rb"/Type\s*/Page\b", teacher.pdf(format="Letter"))) == 1


def test_a_new_teacher_is_in_a_unit_lesson_within_five_presses(server, open_page):
    teacher = new_teacher(server, open_page)
    follow(teacher, "Teach")
    teacher.get_by_role("button", name="Open lesson 1").press("Enter")
    teacher.wait_for_url("**/lessons/*/")
    teacher.locator("#step-on").press("Enter")
    expect(teacher.locator("#guide-title")).to_have_text("What do you know already?")
    teacher.keyboard.press("Enter")  # The focus outlasts the console's refresh.
    expect(teacher.locator("#guide-title")).to_have_text("Why words matter")


def test_teachers_pages_fit_a_phone_and_suit_a_keyboard(server, open_page):
    page = new_teacher(server, open_page, name := uuid.uuid4().hex, device=PHONE)
    for address in json.loads(server.shell(FURNISH_A_CLASS.format(name=name))):
        assert page.goto(server.url + address).ok, address
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= PHONE["viewport"]["width"], address
        assert not page.evaluate(OUT_OF_REACH), address
        assert_accessible(page)


def test_no_worksheet_loses_anything_off_its_page(server, open_page):
    page = new_teacher(server, open_page)
    for about in ("level-4-1", "level-5-1", "level-4-2", "level-5-2"):
        page.goto(f"{server.url}/worksheets/?about={about}&count=30&set=3981")
        expect(page.locator(".worksheet")).to_have_count(30)
        assert page.evaluate(CUT_OFF) == 0, about
    printing, menu = page.get_by_role("button", name="Print"), page.get_by_label("Each child gets")
    menu.select_option("level-4-1")
    expect(printing).to_be_hidden()  # It would print the sheets of the last choice.
    press(page, "Deal fresh sheets")
    expect(printing).to_be_enabled()
