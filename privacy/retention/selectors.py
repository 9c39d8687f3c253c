"""When data was last used, when it will go, and who must be told."""

from datetime import datetime, timedelta

from django.db.models import Max, Q, QuerySet

from accounts.models import User
from classroom.lessons.selectors import lessons_taught_by
from classroom.models import Lesson, Participant, Pupil, SchoolClass
from classroom.permissions import classes_taught_by, may_teach
from privacy.models import Policy, RetentionClock
from tabletop.models import GameRecord, Membership

NOTICE = timedelta(days=30)
# A laptop that is shut each night still gives notice every day. A summer counts as one day.
LONGEST_GAP = timedelta(days=1)


def last_use(clock: RetentionClock) -> datetime:
    """Worked out from what play leaves behind, so that playing writes nothing more."""
    if user := clock.user:
        # A pupil who shares a classmate's device never signs in.
        places = Participant.objects.filter(pupil__user=user).exclude(device="", table_number=None)
        times = [
            user.last_login,
            user.results.aggregate(at=Max("finished_at"))["at"],
            Membership.objects.filter(user=user).aggregate(at=Max("table__updated_at"))["at"],
            *places.aggregate(Max("lesson__created_at"), Max("attempts__updated_at")).values(),
        ]
    else:
        lesson = clock.lesson
        assert lesson
        games = GameRecord.objects.filter(series=lesson.series)
        times = [lesson.started_at, games.aggregate(at=Max("finished_at"))["at"]]
    latest: datetime = max([clock.started_at, *filter(None, times)])
    return latest


def is_still_unused(clock: RetentionClock) -> bool:
    """False for one whose notice the next sweep will withdraw."""
    return last_use(clock) == clock.started_at


def served_since(counted_at: datetime | None, now: datetime) -> timedelta:
    """How much of the time since a sweep counts as notice."""
    return min(max(now - (counted_at or now), timedelta(0)), LONGEST_GAP)


def deletion_time(clock: RetentionClock, policy: Policy, now: datetime) -> datetime:
    """The soonest that it can be, which is if the site stays on."""
    served = clock.notice_served + served_since(clock.counted_at, now)
    return max(clock.started_at + policy.retention, now + NOTICE - served)


def notices() -> QuerySet[RetentionClock]:
    return RetentionClock.objects.exclude(notice_at=None).order_by("notice_at", "pk")


def notices_for(user: User) -> QuerySet[RetentionClock]:
    """About those whom they teach. An admin also has the ones that no teacher would see."""
    pupils = Pupil.objects.filter(school_class__in=classes_taught_by(user))
    theirs = Q(user__in=pupils.values("user")) | Q(lesson__in=lessons_taught_by(user))
    if user.is_superuser:
        teachers = recipients()
        taught = Pupil.objects.filter(school_class__teachers__in=teachers)
        run = Lesson.objects.filter(
            Q(school_class=None, teacher__in=teachers) | Q(school_class__teachers__in=teachers)
        )
        theirs |= ~Q(user__in=taught.values("user")) & ~Q(lesson__in=run)
    return notices().filter(theirs)


def recipients() -> list[User]:
    """The admins, and those who still teach any class or lesson that a notice is about."""
    pupils = Pupil.objects.filter(user__in=notices().values("user"))
    lessons = Lesson.objects.filter(pk__in=notices().values("lesson"))
    classes = SchoolClass.objects.filter(
        Q(pk__in=pupils.values("school_class")) | Q(pk__in=lessons.values("school_class"))
    )
    concerned = Q(pk__in=classes.values("teachers")) | Q(pk__in=lessons.values("teacher"))
    return list(filter(may_teach, User.objects.filter(concerned | Q(is_superuser=True))))
