"""Reading who is in a course, by Names and Roles. It adds each pupil once, and removes none."""

import logging
from contextlib import closing
from datetime import datetime

from django.utils import timezone

from classroom.services import Declined
from lms import selectors
from lms.client import Client
from lms.errors import CallFailed
from lms.models import Course, RosterEntry
from lms.services import jobs, people

logger = logging.getLogger(__name__)


def ask_for(course: Course, now: datetime) -> None:
    if course.roster_url:
        Course.objects.filter(pk=course.pk).update(next_try_at=now, tries=0)


def retry_now(course: Course, now: datetime) -> None:
    """Also forgets the last failure, which a teacher would take for the answer to this try."""
    Course.objects.filter(pk=course.pk).update(failure=None)
    ask_for(course, now)


def read_due() -> None:
    while course := selectors.due_rosters(timezone.now()).order_by("next_try_at").first():
        if jobs.claim(course, timezone.now()):
            _read(course)


def _read(course: Course) -> None:
    registration = course.deployment.registration
    added = set(course.roster_entries.values_list("digest", flat=True))
    left = set(added)
    try:
        with closing(Client(registration)) as client:
            for person in client.members(course.roster_url):
                left.discard(digest := RosterEntry.digest_of(course.pk, person.subject))
                if person.is_pupil and digest not in added:
                    people.pupil_for(registration.pk, person, course)
    except CallFailed as error:
        logger.warning("%s did not give a roster (status %d).", registration, error.status)
        jobs.settle(course, failure=error.status)
        return
    except Declined:
        logger.warning("A course of %s has more pupils than a class holds.", registration)
    else:
        course.roster_entries.filter(digest__in=left).delete()
    jobs.settle(course, roster_read_at=timezone.now(), **jobs.DONE)
