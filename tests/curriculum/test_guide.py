"""The console leads a teacher through a unit's lesson."""

import pytest
from django.db import DatabaseError
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from classroom.models import Homework, Lesson, LessonPlan, Pupil
from classroom.plans.services.cover import make_link
from curriculum.models import Guide
from curriculum.units.selectors import progress_of, units_for
from curriculum.units.translations import scripts_by_language
from packs.models import Pack
from tests.support import plans
from tests.support.classes import sign_in
from tests.support.lessons import Child, plan
from tests.support.units import go_to, open_unit_lesson, take_quiz, unit_url

SLUGS = ["describing", "ruling-out", "or-and-not-both", "if-then", "telling-test", "liar"]


@pytest.fixture
def desk(live, teacher_client, school_class, pupils):
    return open_unit_lesson(teacher_client, "if-then", school_class)


def test_the_shipped_unit_has_six_whole_lessons(starter_packs, teacher):
    [entries] = units_for(teacher).values()
    assert [entry.script.slug for entry in entries] == SLUGS
    for script in (entry.script for entry in entries):
        assert {"example", "play", "exit", "homework"} <= {step.kind for step in script.steps}
        assert script.minutes == 45
        assert all([script.objective, script.links, script.homework, script.paper])


@pytest.mark.parametrize("slug", SLUGS)
def test_every_step_of_every_lesson_runs(live, teacher_client, school_class, pupils, slug):
    about = teacher_client.get(unit_url("lesson", slug, school_class))
    desk = open_unit_lesson(teacher_client, slug, school_class)
    script = desk.lesson.guide.script
    assert len(about.context["games"]) == len(script.games) and about.context["sheets"]
    assert desk.lesson.activities == list(script.games)
    children = [Child(desk.lesson, pupil) for pupil in pupils[:2]]
    for number, step in enumerate(script.steps, 1):
        assert teacher_client.post(f"{desk.base}steps/{number}/").status_code == 200
        assert step.title in teacher_client.get(desk.base).text
        projector = teacher_client.get(f"{desk.base}projector/").text
        assert ('class="paper worked"' in projector) == (step.kind == "example")
        if step.kind in ("before", "exit", "after"):
            assert all(is_right for _question, is_right in take_quiz(children[0]).marks)
        elif step.kind == "play":
            assert children[1].page().request["PATH_INFO"] == f"/t/{children[1].code}/"
    teacher_client.post(f"{desk.base}homework/")
    assert Homework.objects.get().activity == script.homework


def test_talk_pauses_the_games_and_play_goes_on_with_them(desk, pupils):
    children = [Child(desk.lesson, pupil) for pupil in pupils[:2]]
    desk.order("form")
    for child in children:
        child.renew_presence()
    go_to(desk, "play")
    first = desk.table().game.id
    go_to(desk, "talk", -1)
    assert desk.room().is_paused
    go_to(desk, "play", 1)
    assert not desk.room().is_paused and desk.table().game.id == first


def test_games_can_start_again_after_a_quiz(desk, pupils):
    children = [Child(desk.lesson, pupil) for pupil in pupils[:2]]
    desk.begin(children)
    go_to(desk, "exit")
    assert not desk.table().running and "quiz" in children[0].page().context
    go_to(desk, "play")
    for child in children:
        assert child.page().request["PATH_INFO"] == f"/t/{child.code}/"
        child.renew_presence()
    assert desk.table().running


def test_an_example_keeps_its_reasons_back_until_asked(desk):
    def projector():
        return desk.client.get(f"{desk.base}projector/")

    go_to(desk, "example")
    first = projector()
    assert "question-why" not in first.text
    desk.client.post(f"{desk.base}examples/0/", {"why": ""})
    assert "question-why" in projector().text
    assert projector().context["question"] == first.context["question"]
    desk.client.post(f"{desk.base}examples/1/")
    assert projector().context["question"] != first.context["question"]
    assert "question-why" not in projector().text


def test_a_step_that_does_not_exist_is_declined(desk):
    for number in (0, 99):
        assert desk.client.post(f"{desk.base}steps/{number}/").status_code == 409


def test_the_homework_is_set_once_even_after_the_lesson(desk):
    desk.client.post(f"{desk.base}end/")
    for _press in range(2):
        desk.client.post(f"{desk.base}homework/")
    assert Homework.objects.get().require_reasons


def test_a_pupil_reads_the_units_title_and_note_in_their_language_until_rewritten(desk, pupils):
    german = scripts_by_language(desk.lesson.guide.release, "if-then")["de"]
    assert german.title != desk.lesson.title
    Pupil.objects.update(language="de")
    child = Child(desk.lesson, pupils[0])
    assert escape(german.title) in child.client.get(desk.lesson.door).text
    desk.client.post(f"{desk.base}homework/")
    assert escape(german.homework_note) in child.client.get("/").text
    Homework.objects.update(note="Bring a pencil.")
    assert "Bring a pencil." in child.client.get("/").text


def test_a_class_is_offered_the_lesson_after_its_last(desk, teacher, school_class):
    def current():
        [progress] = progress_of(teacher, school_class)
        return progress.current.entry.script.slug

    assert open_unit_lesson(desk.client, "if-then", school_class).lesson == desk.lesson
    go_to(desk, "example")
    desk.client.post(f"{desk.base}end/")
    assert current() == "describing"  # It was only looked through.
    again = open_unit_lesson(desk.client, "if-then", school_class)
    go_to(again, "homework")
    assert current() == "if-then"
    desk.client.post(f"{again.base}end/")
    assert current() == "telling-test"


def test_opening_a_units_lesson_asks_before_ending_another(live, teacher_client, school_class):
    other = plan(teacher_client, school_class).lesson
    asked = teacher_client.post(unit_url("open", "liar", school_class))
    assert "Another lesson is still open" in asked.text and Lesson.objects.count() == 1
    open_unit_lesson(teacher_client, "liar", school_class, ending=other.pk)
    assert Lesson.objects.get(pk=other.pk).ended_at


def test_a_rehearsal_runs_every_step_and_touches_no_class(live, teacher_client, school_class):
    desk = open_unit_lesson(teacher_client, "describing", school_class, rehearse="")
    for number in range(1, len(desk.lesson.guide.script.steps) + 1):
        assert teacher_client.post(f"{desk.base}steps/{number}/").status_code == 200
        assert teacher_client.get(desk.base).status_code == 200
    assert not school_class.lessons.exists()


def test_saved_plans_keep_their_settings_and_suit_a_cover_teacher(
    live, teacher, teacher_client, school_class, pupils
):
    for _press in range(2):
        teacher_client.post(unit_url("save_unit", school_class=school_class))
    assert LessonPlan.objects.count() == len(SLUGS)
    LessonPlan.objects.update(table_size=3)
    saved, now = LessonPlan.objects.get(source="unit:reasoning/liar"), timezone.now()
    cover = plans.run_cover(make_link(saved, teacher, saved.day_at(now), now))
    assert (cover.lesson.table_size, cover.lesson.guide.slug) == (3, "liar")
    Child(cover.lesson, pupils[0])
    assert go_to(cover, "exit").status_code == 200
    console = cover.client.get(cover.base).text
    assert "Still working" in console and "Ada" in console and "Quillfeather" not in console
    cover.client.post(f"{cover.base}homework/")
    assert not Homework.objects.exists()


def test_without_its_games_a_lesson_says_so(live, teacher_client, school_class):
    Pack.objects.filter(game="mansion").delete()
    answer = teacher_client.post(unit_url("open", "telling-test", school_class), follow=True)
    assert "none of the packs" in answer.text and not Lesson.objects.exists()


def test_units_are_not_offered_as_games_or_to_pupils(starter_packs, teacher_client, pupils):
    assert "reasoning" not in [
        pack["slug"] for pack in teacher_client.get("/api/v1/packs/").json()["results"]
    ]
    assert sign_in(pupils[0]).get(reverse("units:unit", args=["reasoning"])).status_code == 403


def test_a_level_for_one_lesson_is_not_carried_into_the_unit(live, teacher_client, school_class):
    last = plan(teacher_client, school_class, levels="easier", table_size=3).lesson
    lesson = open_unit_lesson(teacher_client, "liar", school_class, ending=last.pk).lesson
    assert (last.levels, lesson.levels, lesson.table_size) == ("easier", "own", 3)


def test_a_plan_that_was_opened_and_closed_is_still_waiting(live, teacher_client, school_class):
    teacher_client.post(unit_url("save_lesson", "liar", school_class))
    for _time in range(2):
        desk = open_unit_lesson(teacher_client, "liar", school_class)
        assert LessonPlan.objects.get().lesson == desk.lesson
        teacher_client.post(f"{desk.base}end/")


def test_a_quick_lesson_has_a_report_that_waits_for_enough_answers(live, teacher_client):
    def report():
        return teacher_client.get(reverse("ideas:lesson", args=[desk.lesson.pk])).text

    desk = open_unit_lesson(teacher_client, "describing")
    child = Child(desk.lesson)
    assert "Nothing to go on yet" in report()
    go_to(desk, "exit")
    first = child.page().context["question"]
    fields = {"who": child.place.pk, "number": 1, "chosen": first.right}
    child.client.post(desk.lesson.pupils_page, fields)
    assert "too few answers" in report()
    take_quiz(child)
    assert "Go on to the next idea" in report()
    example = reverse("ideas:lesson_example", args=[desk.lesson.pk, "if_backwards"])
    assert teacher_client.get(example).status_code == 200


def test_a_lesson_is_not_saved_without_its_guide(desk, school_class, monkeypatch):
    def fail(*args, **kwargs):
        raise DatabaseError

    monkeypatch.setattr(Guide, "save", fail)
    with pytest.raises(DatabaseError):
        desk.client.post(unit_url("open", "liar", school_class), {"ending": desk.lesson.pk})
    assert list(Lesson.objects.values_list("pk", "ended_at")) == [(desk.lesson.pk, None)]


def test_the_head_teacher_is_told_only_of_lessons_that_were_taught(desk, school_class, pupils):
    def count():
        page = desk.client.get(reverse("ideas:head_teacher", args=[school_class.pk]))
        return page.context["lesson_count"]

    assert count() == 0
    go_to(desk, "homework")
    assert count() == 1
    games = plan(desk.client, school_class)
    assert count() == 1
    games.begin([Child(games.lesson, pupil) for pupil in pupils[:2]])
    assert count() == 2
