"""Opening a unit's lessons, at once or from saved plans."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from classroom.lessons.selectors import lessons_of
from classroom.lessons.services import running
from classroom.models import Lesson, LessonPlan, SchoolClass
from classroom.plans import selectors as plans
from classroom.plans.services.opening import open_plan
from classroom.plans.services.planning import save_plan
from classroom.plans.sources import Outline, PlanSource, Step
from classroom.services import Declined
from curriculum.models import Guide
from curriculum.quizzes.selectors import museum_for
from curriculum.units.selectors import Entry, entry_for
from curriculum.units.translations import scripts_by_language
from packs.releases import load_release

NAME = "unit"


def open_entry(
    entry: Entry, teacher: User, school_class: SchoolClass | None, now: datetime, ending: str
) -> Lesson:
    """From its saved plan if one is waiting, so that the plan's settings hold."""
    waiting = _waiting_plans(entry, teacher, school_class)
    if plan := waiting.first():
        return open_plan(plan, teacher, now, ending=ending)
    running.check_class_is_free(school_class, ending)
    earlier = lessons_of(teacher, school_class).values("table_size", "grouping")
    usual: dict[str, Any] = dict(earlier.first() or {})
    return _open(entry.key, teacher, school_class, title=entry.script.title, **usual)


def rehearse(entry: Entry, teacher: User) -> Lesson:
    return _open(entry.key, teacher, None, title=entry.script.title, is_rehearsal=True)


def save_as_plan(entry: Entry, teacher: User, school_class: SchoolClass | None) -> LessonPlan:
    """A plan for it that has yet to be taught is used again."""
    waiting = _waiting_plans(entry, teacher, school_class)
    return waiting.first() or save_plan(
        teacher,
        school_class,
        title=entry.script.title,
        source=_source(entry),
        require_reasons=entry.script.require_reasons,
    )


def _waiting_plans(
    entry: Entry, teacher: User, school_class: SchoolClass | None
) -> QuerySet[LessonPlan]:
    """Those never opened, and those whose lesson was closed before any game began."""
    saved = plans.plans_of(teacher, school_class).filter(source=_source(entry))
    return saved.filter(lesson__started_at=None)


def _source(entry: Entry) -> str:
    return f"{NAME}:{entry.key}"


def _open(key: str, teacher: User, school_class: SchoolClass | None, **settings: Any) -> Lesson:
    entry = entry_for(teacher, key)
    if entry is None or not (games := plans.playable(entry.script.games, teacher)):
        raise Declined(_("You have none of the packs that this lesson needs."))
    examples = [step.idea for step in entry.script.steps if step.idea]
    museum = museum_for(teacher, [*load_release(entry.release).content.ideas, *examples])
    scripts = scripts_by_language(entry.release, entry.script.slug)
    guide = {"unit": entry.pack.slug, "release": entry.release, "slug": entry.script.slug}
    return running.open_lesson(
        teacher,
        school_class,
        title_translations={code: each.title for code, each in scripts.items()},
        activities=[game.key for game in games],
        require_reasons=entry.script.require_reasons,
        save_related=lambda lesson: Guide.objects.create(lesson=lesson, museum=museum, **guide),
        **settings,
    )


def _outline(key: str, teacher: User) -> Outline | None:
    entry = entry_for(teacher, key)
    if entry is None or not (games := plans.playable(entry.script.games, teacher)):
        return None
    steps = [Step(step.title, step.minutes) for step in entry.script.steps]
    missing = sorted(set(entry.script.games) - {game.key for game in games})
    label = _("%(unit)s, lesson %(number)d") % {
        "unit": entry.pack.shown_title,
        "number": entry.number,
    }
    return Outline([*steps, *(Step(key, 0, is_missing=True) for key in missing)], label, entry.url)


def _key_of(lesson: Lesson) -> str | None:
    return next(map(str, Guide.objects.filter(lesson=lesson)), None)


SOURCE = PlanSource(_outline, _open, _key_of)
