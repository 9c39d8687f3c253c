"""Reading lessons from SQL."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.devices import Visitor
from accounts.models import User
from accounts.ranks import Rank
from classroom.lessons.grouping import Party
from classroom.lessons.models import Lesson, LessonTable, Participant
from classroom.models import Pupil, SchoolClass
from classroom.permissions import Anyone, may_teach
from tabletop.supervision import Activity, GameRecord, Membership

FRESH_FOR = timedelta(hours=3)


def lessons_taught_by(user: Anyone) -> QuerySet[Lesson]:
    """A class's lessons are open to all its teachers, and a quick lesson to its own alone."""
    if not (isinstance(user, User) and may_teach(user)):
        return Lesson.objects.none()
    own, classes = Q(school_class=None, teacher=user), SchoolClass.objects.filter(teachers=user)
    return Lesson.objects.filter(own | Q(school_class__in=classes))


def lessons_of(teacher: User, school_class: SchoolClass | None) -> QuerySet[Lesson]:
    return lessons_taught_by(teacher).filter(school_class=school_class)


def under_way(lessons: QuerySet[Lesson]) -> QuerySet[Lesson]:
    """Not rehearsals, nor any that was left open."""
    since = timezone.now() - FRESH_FOR
    return lessons.filter(ended_at=None, is_rehearsal=False, created_at__gt=since)


def open_lessons_for(user: User | None) -> list[Lesson]:
    """Of all a pupil's classes, the latest first."""
    if user is None or not user.is_pupil:
        return []
    lessons = Lesson.objects.filter(school_class__pupils__user=user, ended_at=None)
    return list(lessons.select_related("school_class"))


def attending() -> QuerySet[Participant]:
    """Everyone who is in a lesson now. One that was left open does not count."""
    here = Participant.objects.filter(is_removed=False).exclude(device="")
    return here.filter(lesson__ended_at=None, lesson__created_at__gt=timezone.now() - FRESH_FOR)


def sign_ins_in_other_lessons(pupils: Sequence[Pupil]) -> QuerySet[Membership]:
    """Of these pupils' sign-ins, those last used in a lesson that another class is having now."""
    came_back = Participant.objects.filter(
        pupil__in=pupils, device=OuterRef("device"), lesson__created_at__gt=OuterRef("since")
    )
    elsewhere = (
        attending()
        .annotate(since=F("lesson__created_at"))
        .filter(~Exists(came_back), lesson__code=OuterRef("table"), device=OuterRef("device"))
        .filter(pupil__user=OuterRef("user"))
        .exclude(pupil__in=pupils)
    )
    theirs = Membership.objects.filter(user__in=[pupil.user_id for pupil in pupils])
    return theirs.filter(Exists(elsewhere)).exclude(sign_in="").select_related("user")


def present(lesson: Lesson) -> QuerySet[Participant]:
    here = lesson.participants.filter(is_removed=False).exclude(device="")
    return here.select_related("pupil__user")


def participant_at(lesson: Lesson, device: str, user: User | None) -> Participant | None:
    """Whose screen this is. In a class, the account decides: a device may have changed hands."""
    candidates = lesson.participants.filter(device=device)
    if lesson.school_class_id:
        return candidates.filter(pupil__user=user).first() if user else None
    return candidates.order_by("is_removed", "pk").first()


def by_device(participants: Iterable[Participant]) -> dict[str, list[Participant]]:
    sharing = defaultdict(list)
    for participant in participants:
        sharing[participant.device].append(participant)
    return sharing


def kept_apart(lesson: Lesson) -> dict[int, set[int]]:
    """For each participant, those whom they should not sit with."""
    apart: dict[int, set[int]] = defaultdict(set)
    if lesson.school_class_id:
        pairs = Pupil.kept_apart.through.objects.filter(
            from_pupil__school_class=lesson.school_class_id
        )
        place_of = dict(lesson.participants.values_list("pupil", "pk"))
        for one, other in pairs.values_list("from_pupil", "to_pupil"):
            if one in place_of and other in place_of:
                apart[place_of[one]].add(place_of[other])
    return apart


def parties(lesson: Lesson) -> dict[Party, int | None]:
    """Those who are here, with their tables' numbers."""
    apart, is_balanced = kept_apart(lesson), lesson.grouping == Lesson.Grouping.BALANCED
    return {
        Party(
            members=frozenset(p.pk for p in sharers),
            strength=sum(
                Rank.values.index(p.pupil.user.rank) for p in sharers if p.pupil and is_balanced
            ),
            avoids=frozenset(other for p in sharers for other in apart[p.pk]),
            level=level_of(sharers),
        ): sharers[0].table_number
        for sharers in by_device(present(lesson).select_related("pupil__user")).values()
    }


def level_of(company: Iterable[Participant]) -> int:
    """Those who play together do so at the easiest level of any of them."""
    return min((participant.level for participant in company), default=0)


def tables_in_use(lesson: Lesson) -> QuerySet[LessonTable]:
    if lesson.is_rehearsal:
        return lesson.tables.all()
    return lesson.tables.filter(number__in=present(lesson).values("table_number"))


def finished_games(lesson: Lesson) -> list[tuple[LessonTable, list[GameRecord]]]:
    games = defaultdict(list)
    for record in (
        GameRecord.objects.filter(series=lesson.series).defer("log").order_by("finished_at")
    ):
        games[record.code].append(record)
    return [(table, games[table.code]) for table in lesson.tables.all() if table.code in games]


def first_lesson(on_offer: Iterable[Activity]) -> list[str]:
    """Each game lists its gentlest activities first. The first game gets two turns."""
    games = defaultdict(list)
    for activity in on_offer:
        games[activity.game].append(activity.key)
    return [key for index, keys in enumerate(games.values()) for key in keys[: 1 if index else 2]]


def by_table(participants: Iterable[Participant]) -> dict[int, list[Participant]]:
    seated = defaultdict(list)
    for participant in participants:
        if participant.table_number:
            seated[participant.table_number].append(participant)
    return seated


def pupil_of(lesson: Lesson, user: User | None) -> Pupil | None:
    if user is None or lesson.school_class_id is None:
        return None
    return Pupil.objects.filter(school_class=lesson.school_class_id, user=user).first()


def stage_outside(lesson: Lesson, me: Participant | None, user: User | None) -> str:
    """Why a visitor has no seat yet."""
    if lesson.ended_at:
        return "ended"
    if me:
        return "removed"
    if lesson.school_class_id is None:
        return "locked" if lesson.is_locked else "entering"
    if (pupil := pupil_of(lesson, user)) is None:
        return "stranger" if user else "signing_in"
    # Ask first, or two devices would keep taking the seat from each other.
    is_elsewhere = lesson.participants.filter(pupil=pupil).exclude(device="").exists()
    return "elsewhere" if is_elsewhere else "entering"


def expecting(lessons: Iterable[Lesson], visitor: Visitor) -> Lesson | None:
    """The one that a pupil has yet to come into, unless it was left open or they have a choice."""
    fresh = [lesson for lesson in lessons if timezone.now() - lesson.created_at < FRESH_FOR]
    if len(fresh) != 1:
        return None
    has_come = fresh[0].participants.filter(pupil__user=visitor.user).exclude(device="").exists()
    return None if has_come else fresh[0]
