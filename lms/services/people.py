"""Accounts for the people whom a platform vouches for. None is ever matched by name or address."""

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from classroom.models import Teacher
from classroom.permissions import may_teach
from classroom.services import pupils
from lms.claims import Person
from lms.errors import LaunchRefused
from lms.models import Course, Identity, Platform, RosterEntry


@transaction.atomic
def teacher_for(platform_id: int, person: Person) -> User:
    if (user := _account(platform_id, person, is_teacher=True)) is None:
        name = " ".join(person.split_name).strip()
        user = User.objects.create_user(get_adapter().generate_unique_username([name, "teacher"]))
        Teacher.objects.create(user=user, note=name)
        Identity.objects.create(
            platform_id=platform_id, subject=person.subject, is_teacher=True, user=user
        )
    if not may_teach(user):
        raise LaunchRefused(_("Your account may no longer teach here. Ask an admin of this site."))
    return user


@transaction.atomic
def pupil_for(platform_id: int, person: Person, course: Course) -> User:
    """Adds them to its class if need be. Raises Declined if that is full."""
    user, school_class = _account(platform_id, person, is_teacher=False), course.school_class
    if course.roster_url:
        course.roster_entries.get_or_create(digest=RosterEntry.digest_of(course.pk, person.subject))
    if user is None:
        [pupil] = pupils.add_pupils(school_class, [person.split_name])
        Identity.objects.create(
            platform_id=platform_id, subject=person.subject, is_teacher=False, user=pupil.user
        )
        return pupil.user
    if user.is_pupil and not school_class.pupils.filter(user=user).exists():
        pupils.enrol(school_class, user, person.split_name)
    return user


def _account(platform_id: int, person: Person, *, is_teacher: bool) -> User | None:
    # A first click may meet the roster, or its own double. The second must see the first's account.
    Platform.objects.select_for_update(no_key=True).get(pk=platform_id)
    return User.objects.filter(
        lms_identity__platform=platform_id,
        lms_identity__subject=person.subject,
        lms_identity__is_teacher=is_teacher,
    ).first()
