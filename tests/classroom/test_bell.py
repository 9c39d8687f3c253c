"""What becomes of a lesson that is being played."""

import pytest

from accounts.models import Result
from tabletop.live import loop, tables
from tabletop.models import GameRecord, TableRecord
from tests.support.classes import signed_in_as, url
from tests.support.lessons import Child, plan


@pytest.fixture
def room(live, teacher_client, school_class, pupils):
    desk = plan(teacher_client, school_class)
    children = [Child(desk.lesson, pupil) for pupil in pupils[:3]]
    desk.begin(children)
    return desk, children


def test_the_bell_ends_the_lesson_and_its_games_reach_the_report(
    room, teacher_client, school_class
):
    desk, (ada, *_) = room
    ada.move("dial", shape="star", variant=1)
    teacher_client.post(url("bell", school_class))
    assert signed_in_as(ada.client).is_anonymous
    assert not desk.table().seats
    report = teacher_client.get(url("lesson_report", desk.lesson)).context["report"]
    parts = [line.figures[-1].value for line in report.by_person[:4]]
    assert parts == [100, 0, 0, None]


def test_a_pupil_with_a_new_card_takes_up_their_seat(room, teacher_client, school_class, pupils):
    desk, (_, bo, _) = room
    seat = desk.table().seat_of(bo.device).number
    teacher_client.post(url("reset_card", school_class, pupils[1]))
    assert desk.table().seat_of(bo.device) is None
    pupils[1].refresh_from_db()
    again = Child(desk.lesson, pupils[1])
    assert desk.table().seat_of(again.device).number == seat


def test_a_deleted_pupil_leaves_no_name_at_the_table(room, teacher_client, school_class, pupils):
    desk, _ = room
    teacher_client.post(url("delete_pupil", school_class, pupils[2]))
    assert [seat.name for seat in desk.table().players] == ["Ada", "Bo"]
    assert "Chidi" not in repr(desk.table().seats)


def test_a_class_can_be_deleted_in_mid_game(room, teacher_client, school_class):
    desk, _ = room
    code = desk.table().code
    teacher_client.post(url("delete", school_class), {"delete-name": school_class.name})
    assert loop.run(tables.store().load(code)) is None
    assert not any(model.objects.exists() for model in (TableRecord, GameRecord, Result))
