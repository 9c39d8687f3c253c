"""Each step sets the room up for itself, whichever step came before."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.lessons.services import running
from classroom.models import Homework, SchoolClass
from classroom.plans.selectors import playable
from classroom.services import Declined
from classroom.services.homework import set_homework, usual_due_time
from curriculum.models import Guide, Quiz
from curriculum.quizzes import services as quizzes
from curriculum.units.translations import scripts_by_language

# Each gives the homework that a class already has for a unit's lesson, by the lesson's key.
homework_finders: list[Callable[[SchoolClass, str], Homework | None]] = []


def go_to(guide: Guide, number: int) -> None:
    """The step is reached even if its games then cannot start, so that a teacher can look ahead."""
    if not 1 <= number <= len(guide.script.steps):
        raise Declined(_("This lesson has no such step."))
    if number != guide.step_number:
        guide.step_number, guide.step_since, guide.shows_why = number, timezone.now(), False
        guide.save(update_fields=["step_number", "step_since", "shows_why"])
    lesson, kind = guide.lesson, guide.step.kind
    if kind in Quiz.Purpose.values:
        ideas = guide.script.ideas if kind == "exit" else guide.content.ideas
        quizzes.open_quiz(lesson, kind, ideas, guide.museum)
        return
    quizzes.close_quizzes(lesson)
    if kind == "play":
        running.resume(lesson)
        running.start(lesson)
    elif lesson.started_at and not lesson.pupils_page:
        running.pause(lesson)


def show_example(guide: Guide, number: int, *, shows_why: bool) -> None:
    guide.example_number, guide.shows_why = number, shows_why
    guide.save(update_fields=["example_number", "shows_why"])


@transaction.atomic
def set_lessons_homework(guide: Guide) -> None:
    """Once, however often it is asked for."""
    guide.refresh_from_db(from_queryset=Guide.objects.select_for_update())
    lesson, script = guide.lesson, guide.script
    if guide.homework_id:
        return
    if not (lesson.school_class and lesson.teacher) or lesson.school_class.is_archived:
        raise Declined(_("Homework needs a class."))
    found = (find(lesson.school_class, str(guide)) for find in homework_finders)
    if homework := next(filter(None, found), None):
        _adopt(guide, homework)
        return
    games = [game for game in playable([script.homework], lesson.teacher) if game.alone]
    if not games:
        raise Declined(_("This homework’s game is not published. Set homework by hand."))
    scripts = scripts_by_language(guide.release, guide.slug)
    with timezone.override(lesson.school_class.zone):
        guide.homework = set_homework(
            lesson.school_class,
            activity=games[0],
            due_at=usual_due_time(),
            note=script.homework_note,
            note_translations={code: each.homework_note for code, each in scripts.items()},
            require_reasons=script.require_reasons,
            levels=lesson.levels,
        )
    guide.save(update_fields=["homework"])


def _adopt(guide: Guide, homework: Homework) -> None:
    """A course's link may have set it long before the lesson. A copy would earn no marks."""
    with timezone.override(homework.school_class.zone):
        homework.due_at = max(homework.due_at, usual_due_time())
    homework.save(update_fields=["due_at"])
    guide.homework = homework
    guide.save(update_fields=["homework"])
