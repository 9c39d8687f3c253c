"""Reading plans and cover links."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from classroom.lessons.models import Lesson
from classroom.models import SchoolClass
from classroom.permissions import classes_taught_by
from classroom.plans import sources
from classroom.plans.models import CoverLink, LessonPlan
from classroom.plans.sources import Outline, Step
from tabletop.supervision import Activity, activities_for


class PlanRow(NamedTuple):
    plan: LessonPlan
    running: Lesson | None
    cover: CoverLink | None  # The next that has yet to be used.

    @property
    def is_taught(self) -> bool:
        """A plan with no class is there to be used again, so it never is."""
        lesson = self.plan.lesson
        is_over = lesson and lesson.started_at and lesson.ended_at
        return bool(is_over and self.plan.school_class_id and not self.cover)


class CoverState(StrEnum):
    EARLY = "early"
    READY = "ready"
    RUNNING = "running"
    FINISHED = "finished"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"

    @property
    def is_usable(self) -> bool:
        """Whether it can lead to the console, today or on its day."""
        return self in (CoverState.EARLY, CoverState.READY, CoverState.RUNNING)


def plans_managed_by(teacher: User) -> QuerySet[LessonPlan]:
    """A class's plans are open to all its teachers, and any other to its author alone."""
    own = Q(school_class=None, author=teacher)
    return LessonPlan.objects.filter(own | Q(school_class__in=classes_taught_by(teacher)))


def plans_readable_by(teacher: User) -> QuerySet[LessonPlan]:
    return plans_managed_by(teacher) | LessonPlan.objects.filter(
        pk__in=teacher.plans_received.values("pk")
    )


def plans_shared_with(teacher: User) -> QuerySet[LessonPlan]:
    others = teacher.plans_received.exclude(pk__in=plans_managed_by(teacher))
    return others.select_related("author").order_by("author__username", "position", "pk")


def plans_of(teacher: User, school_class: SchoolClass | None) -> QuerySet[LessonPlan]:
    if school_class:
        return school_class.plans.all()
    return teacher.lesson_plans.filter(school_class=None)


def plan_rows(teacher: User, school_class: SchoolClass | None, now: datetime) -> list[PlanRow]:
    plans = plans_of(teacher, school_class)
    unused = CoverLink.objects.filter(plan__in=plans, is_withdrawn=False, lesson=None)
    if school_class:
        unused = unused.filter(teacher__classes_taught=school_class)
    links = defaultdict(list)  # Prefetching would build a queryset for each plan.
    for link in unused:
        links[link.plan_id].append(link)
    return [
        PlanRow(
            plan,
            running_lesson(plan, now),
            next((link for link in links[plan.pk] if link.day >= plan.day_at(now)), None),
        )
        for plan in plans.select_related("lesson")
    ]


def running_lesson(plan: LessonPlan, now: datetime) -> Lesson | None:
    """Its lesson, if that was opened today and has not ended."""
    lesson = plan.lesson
    if lesson and not lesson.ended_at and plan.day_at(lesson.created_at) == plan.day_at(now):
        return lesson
    return None


def playable(keys: Iterable[str], teacher: User) -> list[Activity]:
    """Those of these games that the teacher can set, in the same order."""
    on_offer = {activity.key: activity for activity in activities_for(teacher)}
    return [on_offer[key] for key in keys if key in on_offer]


def outline_of(plan: LessonPlan, teacher: User) -> Outline:
    if plan.source:
        return sources.outline(plan.source, teacher)
    current = {game.key: game for game in playable((game.key for game in plan.games), teacher)}
    games = (current.get(game.key, game) for game in plan.games)
    return Outline([Step(str(game.title), game.minutes, game.key not in current) for game in games])


def colleagues_of(teacher: User) -> QuerySet[User]:
    """Those whom they teach with, or have already swapped plans with."""
    known = (
        Q(pk__in=classes_taught_by(teacher).values("teachers"))
        | Q(pk__in=teacher.lesson_plans.values("shared_with"))
        | Q(pk__in=teacher.plans_received.values("author"))
    )
    return User.objects.filter(known).exclude(pk=teacher.pk).order_by("username")


def cover_links() -> QuerySet[CoverLink]:
    return CoverLink.objects.select_related("plan__school_class", "teacher", "lesson__school_class")


def cover_state(link: CoverLink, now: datetime) -> CoverState:
    """A link is only as good as its maker's own right to teach the class."""
    taught = classes_taught_by(link.teacher).filter(archived_at=None)
    if link.is_withdrawn or not taught.filter(plans=link.plan_id).exists():
        return CoverState.WITHDRAWN
    if (today := link.plan.day_at(now)) != link.day:
        return CoverState.EARLY if today < link.day else CoverState.EXPIRED
    if link.lesson is None:
        return CoverState.READY
    return CoverState.FINISHED if link.lesson.ended_at else CoverState.RUNNING
