from datetime import timedelta
from types import SimpleNamespace

import jwt
import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from lti_tool.models import Key, LtiUser

from accounts.models import User
from accounts.receivers import SIGNED_IN_AT
from classroom.models import Homework, Pupil, SchoolClass, Teacher
from curriculum.models import Guide
from lms import handshake
from lms.claims import SPEC
from lms.models import Identity, Platform
from tests.support.classes import browser_of, signed_in_as
from tests.support.launches import CASE, begin, click, finish
from tests.support.platforms import PUPIL, ROLE, key_pair, platform_fields
from tests.support.units import open_unit_lesson


def assert_refused(page, reason, status=403):
    assert reason in page.text
    assert page.status_code == status
    assert not signed_in_as(page.client).is_authenticated


def test_a_pupil_lands_in_the_work_with_only_an_id_and_a_name_kept(lms, user):
    assert_refused(click(lms, "p1"), "Ask your teacher to open the link once")
    click(lms, "t1")
    page = click(lms, "p1", browser=browser_of(user))  # Somebody else left themselves signed in.
    click(lms, "p1")

    pupil, homework = Pupil.objects.get(), Homework.objects.get()
    assert (page.request["PATH_INFO"], homework.activity) == (homework.link, CASE)
    assert signed_in_as(page.client) == pupil.user
    assert (pupil.given_name, pupil.family_name) == ("Inés", "Muñoz")
    assert not User.objects.exclude(email="").exists()
    assert not LtiUser.objects.exists()


def test_a_pupil_of_two_courses_has_one_account(lms):
    for course in ("c1", "c2"):
        click(lms, "t1", course=course)
        page = click(lms, "p1", course=course)
        assert page.context["homework"].school_class.name == f"Wrens {course}"
    assert User.objects.get(is_pupil=True).enrolments.count() == 2


def test_a_deep_link_returns_a_lesson_that_the_platform_accepts(lms):
    picker = click(lms, "t1", link=None)
    assert not signed_in_as(picker.client).is_authenticated
    assert f"frame-ancestors {lms.url}" in picker["Content-Security-Policy"]
    choice = {"ticket": picker.context["ticket"], "work": "unit:reasoning/liar"}
    assert "Select a valid choice" in Client().post("/lti/pick/", choice | {"work": "x"}).text
    assert_refused(Client().post("/lti/pick/", choice | {"ticket": "x"}), "expired")

    token = Client().post("/lti/pick/", choice).context["token"]
    lms.serve_picked(SimpleNamespace(form_data={"JWT": token}))
    claims = jwt.decode(token, options={"verify_signature": False})
    assert claims[f"{SPEC}/lti-dl/claim/data"] == {"form": 7}
    assert lms.links[1]["lineItem"]["scoreMaximum"] == 100
    assert not Homework.objects.exists()
    assert "Teach the lesson" in click(lms, "t1", link=1).text
    assert Homework.objects.get().note
    assert_refused(click(lms, "p1", link=None), "Only a teacher")


def test_a_replayed_launch_is_refused_even_after_a_restart(lms):
    form = begin(lms, browser := Client(), "t1")
    assert finish(browser, form).status_code == 200
    cache.clear()
    assert_refused(finish(Client(), form), "used already")


def test_an_expired_launch_is_refused(lms, monkeypatch):
    assert_refused(click(lms, "t1", seconds=-1), "has expired")
    monkeypatch.setattr(handshake, "LIFETIME", timedelta(seconds=-1))
    assert_refused(click(lms, "t1"), "has expired")


def test_another_deployment_is_refused_until_it_is_allowed(lms):
    lms.registration.set_deployment_id("22:ab")
    assert_refused(click(lms, "t1"), "first allow this deployment: 22:ab")
    assert not Identity.objects.exists()
    lms.row.deployments.update(is_active=True)
    assert click(lms, "t1").status_code == 200


def test_a_launch_with_the_wrong_details_is_refused(lms, impatient):
    mentor = [f"{ROLE}#Mentor", f"{SPEC}/institution/person#Instructor"]
    for claims, reason in [
        ({"aud": "another tool"}, "not connected"),
        ({"iss": "https://elsewhere.example"}, "not connected"),
        ({"sub": "a\0"}, "could not be verified"),
        ({f"{SPEC}/lti/claim/context": None}, "inside a course"),
        ({f"{SPEC}/lti/claim/roles": mentor}, "only for the course’s teachers and pupils"),
    ]:
        assert_refused(click(lms, "t1", claims=claims), reason)
    form = begin(lms, browser := Client(), "t1")
    assert_refused(finish(browser, form | {"state": "0" * 32}), "Invalid state")
    assert_refused(finish(browser, form | {"id_token": "W10.W10.W10"}), "holds no claims")
    assert_refused(finish(browser, {"error": "access_denied"}), "did not say who you are")
    head, body, _signature = form["id_token"].split(".")
    other = jwt.encode({}, key_pair("tool")[1], "RS256").split(".")[2]
    assert_refused(finish(browser, form | {"id_token": f"{head}.{body}.{other}"}), "Signature")
    lms.faults["/keys"] = "slow"
    assert_refused(finish(browser, form), "did not answer", 502)
    lms.faults.clear()
    assert_refused(finish(Client(), form), "began in another browser")
    Platform.objects.update(is_active=False)
    assert_refused(Client().get(lms.login_url("t1", 0)), "not connected")
    assert not Identity.objects.exists()


def test_a_launch_signs_in_only_to_its_own_accounts_and_never_as_staff(lms):
    namesake = User.objects.create_superuser("pat_reed", "t1@school.example")
    teacher = signed_in_as(click(lms, "t1").client)
    assert teacher != namesake
    assert not teacher.is_staff
    assert SchoolClass.objects.get().owner == teacher

    User.objects.filter(pk=teacher.pk).update(is_staff=True)
    assert_refused(click(lms, "t1"), "cannot sign in staff")
    assert click(lms, "t1", browser=browser_of(teacher)).status_code == 200
    Teacher.objects.update(is_approved=False)
    assert_refused(click(lms, "t1"), "may no longer teach")
    lms.people["t1"] = ("Pat Reed", PUPIL)
    assert signed_in_as(click(lms, "t1").client).is_pupil


def test_withdrawn_homework_and_an_archived_class_stay_closed(lms):
    click(lms, "t1")
    Homework.objects.get().delete()
    assert "taken this homework back" in click(lms, "p1").text
    assert not Homework.objects.exists()
    SchoolClass.objects.update(archived_at=SchoolClass.objects.get().created_at)
    assert_refused(click(lms, "p1"), "archived")


@pytest.mark.django_db
def test_one_key_is_made_on_demand_and_only_its_public_half_is_shown(client):
    assert not Key.objects.exists()
    [key] = client.get("/lti/jwks/").json()["keys"]
    assert set(key) == {"kty", "kid", "n", "e", "alg", "use"}
    assert client.get("/lti/jwks/").json()["keys"] == [key]


@pytest.mark.django_db
def test_the_admin_refuses_an_insecure_or_repeated_platform():
    admin, page = browser_of(User.objects.create_superuser("boss")), "/admin/lms/platform/add/"
    rows = {"deployments-TOTAL_FORMS": 0, "deployments-INITIAL_FORMS": 0}
    assert "starts with https" in admin.post(page, platform_fields("http://a.example") | rows).text
    assert admin.post(page, platform_fields() | rows).status_code == 302
    assert "already exists" in admin.post(page, platform_fields() | rows).text


def test_following_a_link_again_confirms_a_teacher_who_has_no_password(lms):
    browser, page = click(lms, "t1").client, "/accounts/second-factor/set-up/"
    session = browser.session
    session[SIGNED_IN_AT] = 0
    session.save()
    assert "reauthenticate" in browser.get(page).url
    click(lms, "t1", browser=browser)
    assert browser.get(page).status_code == 200


def test_a_platforms_pupil_is_not_asked_for_a_card(lms):
    click(lms, "t1")
    page = click(lms, "p1").text
    assert "follow the link there" in page and "your own card" not in page


def test_a_linked_lesson_is_joined_by_its_link_and_sets_no_second_homework(lms, live):
    lms.links[0]["custom"]["work"] = "unit:reasoning/describing"
    teacher = click(lms, "t1", browser=Client()).client
    Homework.objects.update(due_at=timezone.now())
    desk = open_unit_lesson(teacher, "describing", Homework.objects.get().school_class)
    page = click(lms, "p1")
    assert f'hx-get="{reverse("lessons:call")}"' in page.text
    assert page.client.get(reverse("lessons:call"))["HX-Redirect"] == desk.lesson.door

    teacher.post(reverse("guide:homework", args=[desk.lesson.pk]))
    assert Guide.objects.get().homework == Homework.objects.get()
    assert Homework.objects.get().due_at > timezone.now()
