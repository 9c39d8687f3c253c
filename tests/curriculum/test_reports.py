from collections import Counter
from random import Random

import msgspec
import pytest
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Result
from classroom import selectors
from classroom.lessons import dealing
from classroom.models import Homework, Participant
from curriculum import questions
from curriculum.models import Attempt, Quiz
from curriculum.reports.advice import ADVICE
from games.selectors import current_release
from tests.support.classes import archive_game, make_lesson
from tests.support.lessons import Child, plan
from tests.support.simulated_pupils import Pupil, answer


def url(name, *args):
    return reverse(f"ideas:{name}", args=[getattr(each, "pk", each) for each in args])


@pytest.fixture
def taught(starter_packs, museum, school_class, pupils):
    """An exit puzzle on "if, then". Ada and Bo read it backwards, Chidi is sound, Dara guesses."""
    lesson, rng = make_lesson(school_class), Random(0)
    ideas, release = ["if_then"] * 5, current_release("museum")
    quiz = Quiz.objects.create(lesson=lesson, purpose="exit", ideas=ideas, release=release)
    habits = ["if_backwards", "if_backwards", "sound", "guessing"]
    for pupil, habit in zip(pupils, habits, strict=False):
        asked = questions.deal(museum, ideas, rng)
        answers = [answer(museum, each, Pupil(habit, rng, 0, 0)) for each in asked]
        Attempt.objects.create(
            quiz=quiz,
            participant=Participant.objects.create(lesson=lesson, pupil=pupil, name="A pupil"),
            stored_questions=msgspec.to_builtins(asked),
            answers=answers,
            metrics=sum(map(questions.metrics, asked, answers), Counter()),
        )
    return lesson


def test_the_grid_says_who_makes_which_mistake(teacher_client, school_class, pupils, taught):
    archive_game(taught.series, {pupils[4]: {"dials": 10, "dials_right": 9}})
    archive_game("", {pupils[5]: {"dials": 10, "dials_right": 9}})  # A game of their own.
    for address in (url("class", school_class), url("lesson", taught)):
        grid = teacher_client.get(address).context["grid"]
        standings = [row.findings["if_then"].standing for row in grid.rows[:5]]
        assert standings == ["shaky", "shaky", "secure", "shaky", "not-met"]
        assert [row.findings["describing"].answers for row in grid.rows[4:6]] == [10, 0]
        assert [(need.key, [p.name[0] for p in need.people]) for need in grid.needs] == [
            ("if_backwards", ["Ada", "Bo"]),
            ("if_then", ["Dara"]),
        ]


def test_an_example_is_a_real_answer_with_no_name(teacher_client, school_class, pupils, taught):
    page = teacher_client.get(url("class_example", school_class, "if_backwards"))
    example = page.context["example"]
    attempt = Attempt.objects.get(participant__pupil=pupils[0])
    assert (example.question, list(example.chosen)) == (attempt.questions[0], attempt.answers[0])
    assert "Quillfeather" not in page.text
    assert "Could be the thief" not in page.text
    why = teacher_client.get(page.request["PATH_INFO"], {"why": 1, "number": 1})
    assert why.context["example"] != example
    assert "works one way only" in why.text
    assert teacher_client.get(url("class_example", school_class, "nonsense")).status_code == 404
    assert "no example" in teacher_client.get(url("lesson_example", taught, "trusted_one")).text


def test_one_press_sets_practice_for_just_those_pupils(
    teacher_client, school_class, pupils, taught
):
    for _twice in range(2):
        page = teacher_client.post(url("class_practice", school_class, "if_backwards"), follow=True)
    homework = Homework.objects.get()
    assert (homework.activity, homework.require_reasons) == ("museum:witnesses.4.1.calm", True)
    assert list(selectors.pupils_of(homework)) == pupils[:2]
    assert 6 <= (homework.due_at - timezone.now()).days <= 7
    assert [is_set for _need, is_set in page.context["needs"]] == [True, False]
    late = teacher_client.post(url("class_practice", school_class, "trusted_one"), follow=True)
    assert "nothing was set" in late.text


def test_every_idea_has_practice_that_can_be_set(starter_packs, teacher):
    on_offer = {activity.key for activity in selectors.homework_activities(teacher)}
    assert {advice.practice for advice in ADVICE.values()} <= on_offer


def test_the_printed_pages_keep_children_apart(teacher_client, school_class, pupils, taught):
    head = teacher_client.get(url("head_teacher", school_class)).text
    assert "read backwards: 2 pupils." in head
    assert not any(pupil.family_name in head for pupil in pupils)
    own = teacher_client.get(url("family", school_class, pupils[0])).text
    assert [pupil.family_name in own for pupil in pupils[:3]] == [True, False, False]
    assert ("Still learning" in own, "I wear my boots" in own) == (True, True)
    everyone = teacher_client.get(url("families", school_class)).text
    assert everyone.count("For the family of") == len(pupils)
    assert everyone.count("too early to say") == len(pupils) - 4


def test_other_teachers_see_none_of_it(client, other_teacher, school_class, taught):
    client.force_login(other_teacher)
    for address in (url("class", school_class), url("lesson", taught), url("common", taught)):
        assert client.get(address).status_code == 404


def test_the_console_sees_a_common_mistake_during_play(live, teacher_client, museum, monkeypatch):
    monkeypatch.setattr(dealing, "deal_fairly", lambda spec, *_: (replace(spec, seed="a"), ""))
    desk = plan(teacher_client, activities=["museum:witnesses.1.1.calm"])
    desk.begin(*(groups := [desk.admit(1), desk.admit(1), desk.admit(1)]))

    def misread(child: Child):
        """Rules out everyone who lacks what a witness says that the thief lacks."""
        state = child.renew_presence().game.state
        lacks = next(each for each in state.statements if each.kind == "lacks")
        for card in state.deal.cards:
            if lacks.clues[0] not in card.traits:
                child.move("rule_out", suspect=card.slug, because=[lacks.id])

    def common():
        return teacher_client.get(url("common", desk.lesson)).text

    def example():
        return teacher_client.get(url("lesson_example", desk.lesson, "lacks_as_has"))

    misread(groups[0][0])
    assert common() == ""
    misread(groups[1][0])
    assert "“Has not” read as “has”" in common()
    assert example().context["example"].question.statements[0].kind == "lacks"

    teacher_client.post(f"{desk.base}end/")
    assert Result.objects.filter(metrics__has_key="out_lacks_0").count() == 2
    assert "2 pupils have made this slip" in common()
    [statement], [suspect] = (
        (found := example().context["example"]).question.statements,
        found.chosen,
    )
    assert statement.clues[0] not in museum.suspect[suspect].traits
