"""Rosters and marks, with a platform that is down, slow, or answers in pages."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Result, User
from accounts.services import delete_account
from classroom.models import Homework, Pupil
from classroom.services.erasing import delete_pupils
from lms import tasks
from lms.models import Course, Mark, Platform, RosterEntry, UsedNonce
from lms.selectors import unsent_marks
from tabletop.supervision import GameRecord, game_archived
from tests.support.classes import archive_game
from tests.support.launches import click
from tests.support.platforms import PUPIL

DOWN = (503, "", {})


@pytest.fixture
def teacher(lms):
    """Their browser, once they have opened the link."""
    return click(lms, "t1", browser=Client()).client


@pytest.fixture
def sweep(monkeypatch):
    """Runs the sweep and its tasks, as if every wait were over."""

    def sweep():
        for model in (Course, Mark):
            model.objects.exclude(next_try_at=None).update(next_try_at=timezone.now())
        with monkeypatch.context() as patch:
            for task in (tasks.send_marks, tasks.read_rosters):
                patch.setattr(task, "delay", task.run)
            tasks.sweep()

    return sweep


def play(subject, verdict="won", last_move="arrest"):
    player = User.objects.get(lms_identity__subject=subject)
    record = archive_game(Homework.objects.latest("pk").series, {player: {}}, verdict)
    record.log = [{"move": {"type": last_move}}]
    results = list(Result.objects.filter(game_id=record.id))
    game_archived.send(GameRecord, record=record, results=results)


def gradebook(teacher):
    return teacher.get(Course.objects.get().get_absolute_url()).text


def test_a_roster_that_fails_between_pages_loses_no_pupil(lms, teacher, sweep, impatient):
    lms.people["odd"] = ("Odd One", 7)  # Roles that cannot be read.
    lms.people["p6"] = ("Zoë Last", PUPIL)
    click(lms, "p4")
    for fault, shown in [(DOWN, "error 503"), ("slow", "no usable answer")]:
        lms.faults["page=2"] = fault
        sweep()
        assert Pupil.objects.count() == 2
        assert shown in gradebook(teacher)
    lms.faults.clear()
    sweep()
    names = sorted(pupil.full_name for pupil in Pupil.objects.all())
    assert names == ["Ada Quill", "Bo Lind", "Inés Muñoz", "Mia Parr", "Mia Parr", "Zoë Last"]
    assert "/Members?page=2&limit=2" in lms.asked  # With its capital letter.
    assert "The class list was read" in gradebook(teacher)

    del lms.people["p1"]
    teacher.post(reverse("lms:sync", args=[Course.objects.get().school_class_id]))
    lms.asked.clear()
    sweep()
    assert lms.asked
    assert Pupil.objects.count() == 6


def test_asking_again_takes_the_old_errors_off_the_page(lms, teacher, sweep):
    click(lms, "p1")
    play("p1")
    lms.faults["/token"] = DOWN
    sweep()
    assert gradebook(teacher).count("error 503") == 2
    address = reverse("lms:sync", args=[Course.objects.get().school_class_id])
    page = teacher.post(address, follow=True).text
    assert "is being asked" in page and "error 503" not in page


def read_roster(teacher, sweep):
    teacher.post(reverse("lms:sync", args=[Course.objects.get().school_class_id]))
    sweep()
    return {pupil.given_name for pupil in Pupil.objects.all()}


def test_a_deleted_pupil_stays_out_until_they_click_or_join_the_course_again(lms, teacher, sweep):
    click(lms, "p4")
    sweep()
    bo = Pupil.objects.get(given_name="Bo")
    page = teacher.get(reverse("classroom:pupil", args=[bo.school_class_id, bo.pk]))
    assert "will not add them again" in page.text
    delete_pupils(Pupil.objects.filter(given_name__in=["Bo", "Ada"]))
    delete_account(Pupil.objects.get(given_name="Inés").user)  # As an admin does.
    lms.faults["page=2"] = DOWN  # Half a list shows nobody to have left.
    read_roster(teacher, sweep)
    lms.faults.clear()
    assert read_roster(teacher, sweep) == {"Mia"}
    assert "3 pupils on the course’s list have been deleted" in gradebook(teacher)

    click(lms, "p4")
    ada = lms.people.pop("p5")
    assert read_roster(teacher, sweep) == {"Mia", "Bo"}
    assert RosterEntry.objects.count() == 4
    lms.people["p5"] = ada
    assert read_roster(teacher, sweep) == {"Mia", "Bo", "Ada"}


def test_an_upgrade_notes_the_pupils_who_were_added_before(lms, teacher, sweep):
    sweep()
    RosterEntry.objects.all().delete()
    import_module("lms.migrations.0003_note_added_pupils").note_added_pupils(apps, None)
    delete_pupils(Pupil.objects.filter(given_name="Mia"))
    assert read_roster(teacher, sweep) == {"Inés", "Bo", "Ada"}


def test_a_next_page_on_another_host_is_not_followed(lms, teacher, sweep):
    elsewhere = f"<http://127.0.0.1:{lms.server_port}/elsewhere>; rel=next"
    lms.faults["/Members"] = (200, {"members": []}, {"Link": elsewhere})
    sweep()
    assert "/elsewhere" not in lms.asked
    assert Course.objects.get().failure == 0


def test_the_best_try_is_the_mark(lms, teacher, sweep):
    sweep()
    play("p1", "lost", last_move="end")  # They gave up.
    assert not Mark.objects.exists()
    for verdict, scores in [("lost", [50]), ("won", [100]), ("lost", [100])]:
        play("p1", verdict)
        sweep()
        assert list(lms.scores.values()) == scores
    assert lms.asked.count("/columns/0/scores?type_id=1") == 2


def test_marks_outlast_a_platform_that_is_down_or_slow(lms, teacher, sweep, impatient):
    sweep()
    play("p1")
    play("p2", "lost")
    to_sign_in = (302, "", {"Location": f"{lms.url}/keys"})
    for faults in [
        {"/token": DOWN},
        {"/token": (200, "Down for maintenance", {})},
        {"/scores": "slow"},
        {"/scores": to_sign_in},
        {"/scores": (422, "", {})},
    ]:
        lms.faults = faults
        sweep()
        assert (unsent_marks(), lms.scores) == (2, {})
    assert "error 422" in gradebook(teacher)

    lms.faults.clear()
    tasks.send_marks()
    assert not lms.scores, "They wait for their next try."
    Platform.objects.update(is_active=False)
    sweep()
    assert not lms.scores
    Platform.objects.update(is_active=True)
    sweep()
    assert (unsent_marks(), lms.scores) == (0, {("0", "p1"): 100, ("0", "p2"): 50})


def test_a_later_mark_in_the_gradebook_stands_unless_the_teacher_replaces_it(lms, teacher, sweep):
    sweep()
    play("p1")
    by_hand = (timezone.now() + timedelta(milliseconds=1)).isoformat(timespec="milliseconds")
    lms.book["0", "p1"] = {"scoreGiven": 70, "timestamp": by_hand}
    sweep()
    assert (unsent_marks(), lms.scores) == (0, {("0", "p1"): 70})
    assert "Replace it with this mark" in gradebook(teacher)

    again = reverse("lms:send_again", args=[Course.objects.get().school_class_id])
    assert teacher.post(again, {"mark": "9" * 30}).status_code == 404
    teacher.post(again, {"mark": Mark.objects.get().pk})
    sweep()
    assert lms.scores == {("0", "p1"): 100}


def test_a_link_that_is_graded_later_sends_what_was_earned_before(lms, sweep):
    del lms.links[0]["lineItem"]
    click(lms, "t1")
    sweep()
    play("p1")
    assert not Mark.objects.exists()
    lms.links[0]["lineItem"] = {}
    click(lms, "t1")
    sweep()
    assert lms.scores == {("0", "p1"): 100}


def test_the_sweep_forgets_only_nonces_that_have_expired(db):
    UsedNonce.objects.create(value="old", used_at=timezone.now() - timedelta(minutes=11))
    UsedNonce.objects.create(value="new", used_at=timezone.now() - timedelta(minutes=9))
    tasks.sweep()
    assert UsedNonce.objects.get().value == "new"
