"""The console, the projector and pupils' screens say what is so."""

import pytest

from classroom.names import Name
from classroom.services.pupils import add_pupils
from tests.support.classes import url
from tests.support.lessons import Child


def says_all_stopped(desk):
    pages = (desk.client.get(desk.base).text, desk.client.get(f"{desk.base}projector/").text)
    return ["every clock has stopped" in page.lower() for page in pages]


def test_resuming_one_table_is_not_called_a_pause_for_all(desk):
    children = desk.admit(4)
    desk.begin(children[:2], children[2:])
    desk.order("pause")
    assert says_all_stopped(desk) == [True, True]
    desk.order("resume", 1)
    assert says_all_stopped(desk) == [False, False]
    assert "1 table is paused" in desk.client.get(desk.base).text
    desk.order("resume", 2)
    assert "Resume all" not in desk.client.get(desk.base).text
    desk.change(children[0], "move", table=3)
    assert desk.table(3).pause is None


def test_a_pupil_who_reconnects_sees_the_pause(desk, pair, later):
    later(41)
    pair[0].move("excuse", seat=desk.table().seat_of(pair[1].device).number)
    desk.order("pause")
    page = pair[1].page().text
    assert "Eyes up!" in page and "You have left" not in page


def test_extra_time_is_given_once_however_often_it_is_switched(desk, pair):
    before = desk.room().tables[0].seconds_left
    for extra_time in (100, 0, 100):
        desk.change(pair[0], "amend", name="Ada", extra_time=extra_time)
    assert desk.room().tables[0].seconds_left == pytest.approx(2 * before, abs=20)


def test_a_lesson_follows_its_class(class_desk, school_class, pupils):
    class_desk.begin([Child(class_desk.lesson, pupil) for pupil in pupils[:2]])
    before = class_desk.room().tables[0].seconds_left
    fields = {"given_name": "Adaeze", "family_name": "", "extra_time": 50}
    class_desk.client.post(url("pupil", school_class, pupils[0]), fields)
    add_pupils(school_class, [Name("Zed")])

    room = class_desk.room()
    assert [seat.name for seat in class_desk.table().players] == ["Adaeze", "Bo"]
    assert room.tables[0].seats[0].name == "Adaeze" and room.missing[-1].name == "Zed"
    assert room.tables[0].seconds_left == pytest.approx(1.5 * before, abs=20)
