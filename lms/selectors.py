from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import User
from classroom.models import Homework, SchoolClass
from classroom.names import without_accents
from lms.catalogue import UNIT
from lms.models import Assignment, Course, Identity, Mark, Platform, RosterEntry


def active_platforms() -> QuerySet[Platform]:
    return Platform.objects.filter(is_active=True)


def platform_for(issuer: str, client_id: str) -> Platform | None:
    """A platform need not give its client ID, which will do while its issuer has only one."""
    found = [
        platform
        for platform in active_platforms()
        if platform.issuer == issuer and client_id in ("", platform.client_id)
    ]
    return found[0] if len(found) == 1 else None


def connected_courses() -> QuerySet[Course]:
    return Course.objects.filter(
        deployment__is_active=True, deployment__registration__is_active=True
    )


def deleted_pupils(course: Course) -> int:
    """How many of the course's pupils have been deleted from its class."""
    present = Identity.objects.filter(user__enrolments__school_class=course.school_class_id)
    subjects = present.values_list("subject", flat=True)
    digests = [RosterEntry.digest_of(course.pk, subject) for subject in subjects]
    return course.roster_entries.exclude(digest__in=digests).count()


def identity_of(user: User) -> Identity | None:
    return Identity.objects.filter(user=user).select_related("platform").first()


def platform_details(user: User) -> list[dict[str, str]]:
    """For the download of someone's data."""
    identity = identity_of(user)
    return [{"platform": identity.platform.name, "id": identity.subject}] if identity else []


def has_own_sign_in(user: User) -> bool:
    """False for an account that only a launch can reach."""
    return user.has_usable_password() or user.has_only_school_sign_in


def unsent_marks() -> int:
    return Mark.objects.filter(state=Mark.State.WAITING).count()


def due_marks(now: datetime) -> QuerySet[Mark]:
    return Mark.objects.filter(next_try_at__lte=now, assignment__course__in=connected_courses())


def due_rosters(now: datetime) -> QuerySet[Course]:
    return connected_courses().filter(next_try_at__lte=now, school_class__archived_at=None)


def assignments_of(course: Course) -> QuerySet[Assignment]:
    """The latest first. Withdrawn ones are left out, once all their marks have gone."""
    owed = Mark.objects.filter(state=Mark.State.WAITING).values("assignment")
    shown = course.assignments.filter(Q(homework__isnull=False) | Q(pk__in=owed))
    return shown.select_related("homework").order_by("-pk")


def linked_homework(school_class: SchoolClass, lesson_key: str) -> Homework | None:
    """What the latest link to this lesson of a unit has set."""
    links = Assignment.objects.filter(course__school_class=school_class, work=UNIT + lesson_key)
    link = links.exclude(homework=None).select_related("homework").order_by("pk").last()
    return link.homework if link else None


def marks_of(assignments: Sequence[Assignment]) -> dict[int, list[Mark]]:
    """By assignment, in the order of pupils' names."""
    marks = Mark.objects.filter(assignment__in=assignments).select_related("pupil")
    found: dict[int, list[Mark]] = {each.pk: [] for each in assignments}
    for mark in sorted(marks, key=lambda mark: without_accents(mark.pupil.full_name)):
        found[mark.assignment_id].append(mark)
    return found
