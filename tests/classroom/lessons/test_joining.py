from django.test import Client
from django.urls import reverse

from tests.support.lessons import CASE, Child, plan


def test_the_code_on_the_board_leads_to_a_generated_name_and_then_a_table(desk):
    browser = Client()
    typed = browser.get(reverse("tabletop:find"), {"code": desk.lesson.code.lower()}, follow=True)
    assert typed.context["stage"] == "entering"
    assert not desk.lesson.participants.exists()

    first, second, third = desk.admit(3)
    first.client.post(reverse("lessons:enter", args=[desk.lesson.key]))
    first.client.post(reverse("lessons:add_partner", args=[desk.lesson.key]))
    names = [participant.name for participant in desk.room().here]
    assert len(set(names)) == 4
    assert f"{names[0]} &amp; {names[3]}" in first.page().text

    desk.order("form")
    assert second.code == third.code != first.code
    table = first.renew_presence()
    [seat] = table.seats
    assert table.host is None
    assert [(p.name, p.user, p.is_pupil) for p in seat.people] == [
        (names[0], None, True),
        (names[3], None, True),
    ]
    page = first.page().text
    assert f"Table {first.place.table_number}" in page
    assert not any(words in page for words in ("Invitation link", ">Rename", ">Start<"))

    desk.order("lock")
    assert Child(desk.lesson).entry.status_code == 403
    desk.order("unlock")
    assert Child(desk.lesson).place.table_number


def test_a_class_is_dealt_around_absentees_and_pairs(class_desk, pupils):
    desk, (ada, bo, *_others) = class_desk, pupils
    ada.kept_apart.add(bo)
    children = [Child(desk.lesson, pupil) for pupil in pupils[:4]]
    for _ in range(4):
        answers = {"action": "shuffle", "table_size": 2, "grouping": "balanced"}
        assert desk.client.post(f"{desk.base}seating/", answers).status_code == 302
        assert children[0].code != children[1].code
    room = desk.room()
    assert [len(table.seats) for table in room.tables] == [2, 2]
    assert len(room.missing) == 4

    desk.change(children[0], "move", table=children[1].place.table_number)
    assert "A pair that you keep apart" in desk.client.get(desk.base).text
    shown = desk.client.get(f"{desk.base}projector/").text + children[0].page().text
    assert "Ada" in shown
    assert not any(pupil.family_name in shown for pupil in pupils)


def test_a_card_brings_a_seat_to_another_device_or_onto_a_partners(class_desk, pupils):
    desk = class_desk
    ada, bo = Child(desk.lesson, pupils[0]), Child(desk.lesson, pupils[1])
    url = reverse("lessons:add_partner", args=[desk.lesson.key])
    assert "No card has that code" in bo.client.post(url, {"card": "nope"}, follow=True).text
    bo.client.post(url, {"card": pupils[2].printed_code})
    desk.begin([ada, bo])
    before = desk.table()
    assert before.seat_of(bo.device).name == "Bo & Chidi"

    tablet = Child(desk.lesson, pupils[0])
    after = desk.table()
    assert after.seat_of(tablet.device).number == before.seat_of(ada.device).number
    assert after.game.state == before.game.state
    assert ada.page().context["stage"] == "elsewhere"


def test_a_pupils_home_page_calls_them_in_once(class_desk, pupils):
    browser = Client()
    browser.force_login(pupils[0].user)
    assert browser.get(reverse("lessons:call"))["HX-Redirect"] == class_desk.lesson.door
    Child(class_desk.lesson, pupils[0])
    assert "Join the lesson" in browser.get(reverse("lessons:call")).text
    class_desk.client.post(f"{class_desk.base}end/")
    assert browser.get(reverse("lessons:call")).status_code == 204


def test_a_bad_plan_is_refused_and_kept_and_a_new_lesson_ends_the_last(class_desk, school_class):
    client, url = class_desk.client, reverse("lessons:plan", args=[school_class.pk])
    for activities, words in [([], "at least one"), ([CASE] * 13, "up to 12"), (["x:y"], "x:y")]:
        page = client.post(url, {"title": "Kept", "table_size": 4, "activities": activities}).text
        assert words in page and 'value="Kept"' in page
    plan(client, school_class, rehearse="on")
    assert school_class.lessons.get().ended_at is None
    plan(client, school_class)
    assert [lesson.ended_at is None for lesson in school_class.lessons.all()] == [True, False]
