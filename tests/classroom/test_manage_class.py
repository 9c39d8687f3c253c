from django.urls import reverse

from accounts.models import Result, User
from accounts.services import delete_account
from classroom.lessons.models import Lesson
from classroom.models import Homework, Pupil, SchoolClass
from classroom.permissions import classes_taught_by, may_teach
from tabletop.live import loop, tables
from tabletop.models import GameRecord, TableRecord
from tests.support.classes import (
    archive_game,
    make_homework,
    make_lesson,
    sign_in,
    signed_in_as,
    url,
)


def test_the_admin_decides_who_may_teach(client, admin_client, user):
    client.force_login(user)
    assert "Waiting for the admin" in client.post(url("teach"), {"note": "Mia"}, follow=True).text
    assert not may_teach(user)
    assert ">mia</b> asks to teach." in admin_client.get(url("desk")).text
    chosen = {"action": "approve", "_selected_action": user.teacher.pk}
    admin_client.post(reverse("admin:classroom_teacher_changelist"), chosen)
    client.post(url("desk"), {"name": "Wrens", "time_zone": "Asia/Tokyo"})
    assert classes_taught_by(user).get(name="Wrens").time_zone == "Asia/Tokyo"


def test_earlier_quick_lessons_are_a_page_away(teacher_client, teacher):
    oldest, *_ = [make_lesson(None, teacher=teacher) for _ in range(6)]
    link, first = f"/lessons/{oldest.pk}/debrief/", teacher_client.get(url("desk")).text
    assert link not in first and "?lessons=2" in first
    assert link in teacher_client.get(url("desk"), {"lessons": 2}).text


def test_only_a_teacher_can_be_made_a_co_teacher(teacher_client, school_class, other_teacher, user):
    address = url("add_teacher", school_class)
    assert "No teacher has that" in teacher_client.post(address, {"username": "mia"}).text
    teacher_client.post(address, {"username": "Marlowe"})
    assert school_class in classes_taught_by(other_teacher)


def test_an_owner_leaves_only_after_handing_over(teacher_client, school_class, teacher, co_teacher):
    teacher_client.post(url("remove_teacher", school_class, teacher))
    assert school_class in classes_taught_by(teacher)
    teacher_client.post(url("hand_over", school_class, co_teacher))
    teacher_client.post(url("remove_teacher", school_class, teacher))
    assert list(school_class.teachers.all()) == [co_teacher] == [SchoolClass.objects.get().owner]


def test_an_archived_class_keeps_its_reports_and_stops_its_cards(
    teacher_client, school_class, pupils
):
    ada = sign_in(pupils[0])
    teacher_client.post(url("archive", school_class))
    assert signed_in_as(ada).is_anonymous
    assert ada.post(url("sign_in"), {"code": pupils[0].card_code}).status_code == 200
    assert teacher_client.get(url("report", school_class)).status_code == 200
    assert teacher_client.get(url("roster", school_class)).status_code == 409
    teacher_client.post(url("restore", school_class))
    sign_in(pupils[0])


def test_deleting_a_class_leaves_nothing_of_its_pupils(
    live, teacher_client, school_class, pupils, user
):
    ada, bo, *_ = pupils
    code = sign_in(ada).post(url("play_homework", make_homework(school_class))).url.split("/")[-2]
    archive_game(make_lesson(school_class).series, {ada: {}, bo: {}, "visitor": {}})
    archive_game("", {ada: {}})
    with_family = archive_game("", {ada: {}, user: {}})

    refused = teacher_client.post(url("delete", school_class), {"delete-name": "Year 5"})
    assert "Nothing was deleted" in refused.text and Pupil.objects.exists()
    teacher_client.post(url("delete", school_class), {"delete-name": "year 5 owls"})

    for model in (SchoolClass, Pupil, Lesson, Homework, TableRecord):
        assert not model.objects.exists()
    assert not User.objects.filter(is_pupil=True).exists()
    assert loop.run(tables.store().load(code)) is None
    assert list(GameRecord.objects.all()) == [with_family]
    assert [result.user for result in Result.objects.all()] == [user]


def test_deleting_a_pupil_leaves_classmates_their_games(teacher_client, school_class, pupils):
    ada, bo, *_ = pupils
    archive_game("", {ada: {}})
    shared = archive_game("", {ada: {}, bo: {}})
    teacher_client.post(url("delete_pupil", school_class, ada))
    assert list(GameRecord.objects.all()) == [shared]
    assert [result.user for result in Result.objects.all()] == [bo.user]


def test_a_class_outlives_its_owner_only_with_a_co_teacher(teacher, co_teacher, pupils):
    delete_account(teacher)
    assert SchoolClass.objects.get().owner == co_teacher
    delete_account(co_teacher)
    assert not User.objects.exists()
