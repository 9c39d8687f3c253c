from django.contrib.admin.models import LogEntry
from django.urls import reverse

from classroom.services.classes import create_class
from classroom.services.pupils import add_pupils, enrol
from privacy.models import AuditEntry
from tests.support.classes import (
    NAMES,
    archive_game,
    browser_of,
    make_homework,
    make_lesson,
    make_teacher,
)


def test_a_teacher_gets_their_own_class_and_an_admin_everything(
    starter_packs, teacher, owls, ada, boss
):
    [bo] = add_pupils(owls, NAMES[1:2])
    ada.kept_apart.add(bo)
    larks = create_class(marlowe := make_teacher("marlowe"), name="Larks")
    enrol(larks, ada.user, NAMES[0])
    lesson = make_lesson(owls)
    place = lesson.participants.create(pupil=ada, name="Ada")
    quiz = lesson.quizzes.create(purpose="exit", ideas=[])
    quiz.attempts.create(participant=place, stored_questions=[], answers=[[2]])
    ours = archive_game(lesson.series, {ada: {}, bo: {}})
    archive_game(make_homework(larks).series, {ada: {}})
    archive_game("", {ada: {}})

    address = reverse("privacy:export", args=[owls.pk, ada.pk])
    assert browser_of(marlowe).get(address).status_code == 404
    file = browser_of(teacher).get(address)
    [in_class] = file.json()["classes"]
    assert in_class["family_name"] == "Quillfeather" and in_class["quizzes"][0]["answers"] == [[2]]
    assert [result["game_id"] for result in in_class["results"]] == [str(ours.pk)]
    assert "Larks" not in file.text

    address = reverse("admin:privacy_pupilaccount_export", args=[ada.user_id])
    assert address in boss.get("/admin/privacy/pupilaccount/?q=quill").text
    whole = boss.get(address)
    assert [each["class"] for each in whole.json()["classes"]] == ["Owls", "Larks"]
    assert len(whole.json()["history"]) == 3
    for secret in (ada.card_code, bo.family_name):
        assert secret not in file.text + whole.text


def test_the_admins_export_is_only_of_pupils(teacher, boss):
    assert boss.get(f"/admin/privacy/pupilaccount/{teacher.pk}/export/").status_code == 404


def test_an_admin_who_has_found_a_pupil_by_name_can_delete_them(ada, boss):
    page = f"/admin/privacy/pupilaccount/{ada.user_id}/delete/"
    assert page in boss.get("/admin/privacy/pupilaccount/?q=Quillfeather").text
    assert "Ada Quillfeather" in boss.get(page).text
    boss.post(page, {"post": "yes"})
    assert AuditEntry.objects.get(action="delete").actor == "head"
    assert not LogEntry.objects.exists()
    assert page not in boss.get("/admin/privacy/pupilaccount/").text
