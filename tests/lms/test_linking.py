"""A teacher who comes from a platform, and had an account here before."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.ranks import Rank
from accounts.services import promote
from classroom.models import LessonPlan, SchoolClass, Teacher
from lms.models import Identity
from lms.views import linking
from tabletop.models import Daily
from tests.support.classes import archive_game, browser_of, make_lesson, signed_in_as
from tests.support.launches import click

PAGE, PASSWORD = "/lti/account/", "correct horse"


@pytest.fixture
def own(db):
    return User.objects.create_user("reed", password=PASSWORD)


@pytest.fixture
def browser(lms):
    page = click(lms, "t1", browser=Client())
    assert "Already have an account here?" in page.text
    return page.client


def prove_both(browser):
    sign_in_page = browser.post(PAGE, {"start": ""}).url
    assert not signed_in_as(browser).is_authenticated
    return browser.post(sign_in_page, {"login": "reed", "password": PASSWORD}, follow=True)


def test_their_teaching_moves_and_launches_then_lead_to_their_own_account(lms, own, browser):
    spare, wrens = signed_in_as(browser), SchoolClass.objects.get()
    lesson, plan = make_lesson(None, teacher=spare), LessonPlan.objects.create(author=spare)
    assert "Link the accounts" in prove_both(browser).text
    assert Identity.objects.get().user == spare
    browser.post(PAGE, {"link": ""})

    assert User.objects.get() == own == SchoolClass.objects.get().owner == wrens.teachers.get()
    assert (own.lessons.get(), own.lesson_plans.get()) == (lesson, plan)
    assert signed_in_as(click(lms, "t1").client) == own
    exported = browser.get("/accounts/export/").json()
    assert exported["learning_platforms"] == [{"platform": "Moodle", "id": "t1"}]

    browser.post(PAGE, {"unlink": ""})
    assert signed_in_as(click(lms, "t1").client) != own
    assert SchoolClass.objects.get().owner == own


def test_a_linked_admin_is_still_never_signed_in_by_a_launch(lms, own, browser):
    User.objects.filter(pk=own.pk).update(is_staff=True, is_superuser=True)
    prove_both(browser)
    browser.post(PAGE, {"link": ""})
    assert "cannot sign in staff" in click(lms, "t1").text
    assert "Gradebook" in click(lms, "t1", browser=browser).text


@pytest.mark.parametrize("why", ["cancelled", "late", "another browser", "barred", "linked"])
def test_nothing_moves_without_both_proofs_and_a_yes(lms, own, browser, monkeypatch, why):
    spare = signed_in_as(browser)
    prove_both(browser)
    if why == "cancelled":
        browser.post(PAGE, {"cancel": ""})
    elif why == "late":
        monkeypatch.setattr(linking, "SECONDS", -1)
    elif why == "another browser":
        browser = browser_of(own)
    elif why == "barred":
        Teacher.objects.update(is_approved=False)
    else:
        Identity.objects.create(platform=lms.row, subject="t2", is_teacher=True, user=own)
    assert browser.post(PAGE, {"link": ""}, follow=True).status_code == 200
    assert SchoolClass.objects.get().owner == spare == Identity.objects.get(subject="t1").user


def test_the_only_way_in_cannot_be_unlinked(browser):
    browser.post(PAGE, {"unlink": ""})
    assert Identity.objects.exists()


def test_their_play_moves_and_they_keep_the_higher_rank(own, browser):
    spare, now = signed_in_as(browser), timezone.now()
    alone = archive_game("", {spare: {}})
    together = archive_game("", {spare: {"mine": 0}, own: {"mine": 1}})
    promote(own, Rank.SLEUTH, run="a", at=now)
    promote(spare, Rank.SLEUTH, run="b", at=now)
    promote(spare, Rank.SLEUTH.next, run="c", at=now)
    first, second = (Daily.objects.create(game=game, day=now, spec={}) for game in "ab")
    own.daily_tries.create(daily=first, code="A", started_at=now)
    spare.daily_tries.create(daily=first, code="B", started_at=now, record=alone)
    spare.daily_tries.create(daily=second, code="C", started_at=now)
    prove_both(browser)
    browser.post(PAGE, {"link": ""})

    own = User.objects.get()
    assert dict(own.results.values_list("game_id", "metrics")) == {
        alone.id: {},
        together.id: {"mine": 1},
    }
    assert own.rank == Rank.SLEUTH.next
    assert [each.run for each in own.promotions.all()] == [
        "a",
        "c",
    ]
    assert {each.code for each in own.daily_tries.all()} == {"A", "C"}
    assert own.results.get(ranked=False).game_id == alone.id  # A second try at one daily.


def test_a_recovery_code_is_offered_only_once_they_have_a_password(browser):
    make_code = reverse("accounts:recovery_code")
    for page in ("/", reverse("accounts:account")):
        assert make_code not in browser.get(page).text
    assert "need no recovery code" in browser.get(make_code, follow=True).text
    browser.post(reverse("account_set_password"), {"password1": PASSWORD, "password2": PASSWORD})
    for page in ("/", reverse("accounts:account")):
        assert make_code in browser.get(page).text
