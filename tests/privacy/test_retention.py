from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.template.defaultfilters import date
from django.utils import timezone

from accounts.models import Result, User
from classroom.models import Lesson, Participant, Pupil, Teacher
from classroom.services.classes import create_class
from classroom.services.pupils import add_pupils, enrol
from operations.housekeeping import clean_up
from privacy.models import MONTH, AuditEntry, Policy, RetentionClock
from privacy.retention.selectors import notices
from privacy.retention.services import sweep
from tabletop.models import GameRecord
from tests.support.classes import (
    NAMES,
    archive_game,
    browser_of,
    make_lesson,
    make_teacher,
    sign_in,
)

UNUSED, WARNING = "/classes/unused/", "unless you keep it"


def later(days=0, months=0):
    return timezone.now() + timedelta(days) + months * MONTH


def stay_on(days, *, after=0, months=0):
    for day in range(days):
        sweep(later(after + day + 1, months))


@pytest.fixture
def idle(ada):
    """Last seen five years ago, and notice has been given today."""
    User.objects.filter(pk=ada.user_id).update(date_joined=later(months=-60))
    sweep(later())
    return ada


def test_housekeeping_gives_notice_and_deletes_at_eighteen_months(live, teacher, owls, ada):
    enrol(create_class(make_teacher("marlowe"), name="Larks"), ada.user, NAMES[0])
    archive_game(make_lesson(owls).series, {ada: {}})
    clean_up(later(-31, 18))
    assert "Your classes" in (page := browser_of(teacher).get("/classes/").text)
    assert WARNING not in page
    clean_up(later(-30, 18))
    browser = browser_of(teacher)
    assert WARNING in browser.get("/classes/").text
    assert WARNING in browser.get(owls.get_absolute_url()).text
    assert "Ada Quillfeather" in browser.get(UNUSED).text
    stay_on(29, after=-30, months=18)
    assert Pupil.objects.count() == 2
    clean_up(later(0, 18))
    assert not User.objects.filter(is_pupil=True) and not Result.objects.exists()
    assert AuditEntry.objects.filter(action="delete", channel="retention").count() == 2


def test_however_old_the_data_the_notice_stands_for_thirty_days(idle):
    stay_on(29)
    sweep(later(29.9))
    assert Pupil.objects.exists()
    sweep(later(30))
    assert not Pupil.objects.exists()


def test_a_summer_with_the_site_off_counts_as_one_day_of_notice(idle, teacher):
    RetentionClock.objects.update(notice_at=later(-70), counted_at=later(-70))
    promised = date(later(29), "j M Y")
    assert promised in browser_of(teacher).get("/classes/").text  # Before the first sweep.
    sweep(later())
    assert promised in browser_of(teacher).get(UNUSED).text
    stay_on(28)
    assert Pupil.objects.exists()
    sweep(later(29))
    assert not Pupil.objects.exists()


def test_a_second_notice_runs_in_full(idle, teacher):
    stay_on(29)
    browser_of(teacher).post(UNUSED, {"clock": notices().get().pk})
    stay_on(30, months=60)
    assert Pupil.objects.exists()


@pytest.mark.parametrize("use", ["card", "game", "shared seat"])
def test_use_withdraws_the_notice(idle, teacher, owls, use):
    browser = browser_of(teacher)
    assert WARNING in browser.get("/classes/").text
    if use == "card":
        sign_in(idle)
    elif use == "game":
        archive_game("", {idle: {}})
    else:
        make_lesson(owls).participants.create(pupil=idle, table_number=1)
    assert WARNING not in browser.get("/classes/").text  # Before any sweep.
    assert "Nothing of yours" in browser.get(UNUSED).text
    stay_on(31)
    assert Pupil.objects.exists() and not notices()


def test_only_their_own_teacher_can_keep_a_pupil(idle, teacher, boss):
    ticked = {"clock": notices().get().pk}
    for stranger in (browser_of(make_teacher("marlowe")), boss):
        assert "Ada" not in stranger.post(UNUSED, ticked, follow=True).text
    assert notices()
    for _ in range(2):
        browser_of(teacher).post(UNUSED, ticked)
    assert AuditEntry.objects.get(action="keep").actor == "okafor"
    sweep(later(-31, 18))
    assert Pupil.objects.exists() and not notices()


def test_a_longer_time_withdraws_notices_at_once(idle, boss):
    Policy.current().save()
    boss.post("/admin/privacy/policy/1/change/", {"retention_months": 120})
    assert not notices()


def test_admins_get_the_notice_when_no_teacher_is_left(idle, boss):
    assert WARNING not in boss.get("/admin/").text
    Teacher.objects.update(is_approved=False)
    assert WARNING in boss.get("/admin/").text and "Ada" in boss.get(UNUSED).text


def test_each_teacher_is_mailed_once_even_if_mail_was_down(
    idle, teacher, settings, mailoutbox, monkeypatch
):
    def refuse(*args):
        raise ConnectionRefusedError

    User.objects.filter(pk=teacher.pk).update(email="okafor@oak.example")
    sweep(later())  # This site has no mail yet.
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://oak.example"
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
        sweep(later())
    assert not mailoutbox
    sweep(later(1))
    sweep(later(2))
    [mail] = mailoutbox
    assert mail.to == ["okafor@oak.example"] and f"https://oak.example{UNUSED}" in mail.body
    assert "Ada" not in mail.body


def test_children_without_accounts_go_too(live, teacher, owls, ada):
    quick, mixed = make_lesson(None, teacher=teacher, title="Open day"), make_lesson(owls)
    archive_game(quick.series, {quick.participants.create(name="Zed").result_key: {}})
    archive_game(mixed.series, {mixed.participants.create(name="Yan").result_key: {}, ada: {}})
    mixed.participants.create(pupil=ada, name="Ada")
    User.objects.filter(pk=ada.user_id).update(last_login=later(months=17))
    sweep(later(months=18))
    assert "Open day" in browser_of(teacher).get(UNUSED).text
    assert Participant.objects.count() == 3
    stay_on(30, months=18)
    assert Participant.objects.get().name == "Ada" and Lesson.objects.get() == mixed
    assert Result.objects.get().user == ada.user and GameRecord.objects.count() == 1
    assert not notices()


def test_an_upgrade_starts_the_clock(teacher, owls):
    add_pupils(owls, NAMES[:2])
    make_lesson(None, days_ago=2000, teacher=teacher).participants.create(name="Zed")
    User.objects.update(date_joined=later(-2000))
    Lesson.objects.update(created_at=later(-2000))
    import_module("privacy.migrations.0002_start_clocks").start_clocks(apps, None)
    sweep(later(-31, 18))
    assert RetentionClock.objects.count() == 3 and not notices()
