"""What a launch makes: a class of its course, and homework of its link."""

from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from classroom.models import Homework, SchoolClass
from classroom.names import MAX_NAME
from classroom.services import Declined
from classroom.services.classes import create_class
from classroom.services.homework import set_homework, usual_due_time
from curriculum.units.translations import scripts_by_language
from lms import catalogue
from lms.claims import Claims, Context, Launch
from lms.errors import LaunchRefused
from lms.models import Assignment, Course
from lms.services import marks, people, rosters
from tabletop.supervision import tidy


@transaction.atomic
def admit(launch: Launch, now: datetime) -> tuple[User, Course]:
    """Give whoever launched an account, and their place in the course's class."""
    person, context = launch.claims.person, launch.claims.context
    if context is None:
        raise LaunchRefused(_("Open this from inside a course."))
    if person.is_teacher:
        return _admit_teacher(launch, context, now)
    if launch.claims.deep_linking:
        raise LaunchRefused(_("Only a teacher of the course can choose its work."))
    if not person.is_pupil:
        raise LaunchRefused(_("This link is only for the course’s teachers and pupils."))
    if (course := _course(launch, context)) is None:
        raise LaunchRefused(_("This is not ready yet. Ask your teacher to open the link once."))
    if course.school_class.is_archived:
        raise LaunchRefused(_("This class is archived"))
    try:
        return people.pupil_for(launch.platform_id, person, course), course
    except Declined as error:
        raise LaunchRefused(str(error)) from error


@transaction.atomic
def open_link(course: Course, claims: Claims, now: datetime) -> Assignment | None:
    """Its homework is set at the first click, so a link that was never saved sets none."""
    if not (claims.link and claims.work) or course.school_class.is_archived:
        return None
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)
    same_link = course.assignments.filter(link_id=claims.link.id)
    assignment = same_link.filter(work=claims.work).first() or course.assignments.create(
        link_id=claims.link.id,
        work=claims.work,
        homework=_set_homework(course.school_class, claims.work),
    )
    column = claims.gradebook and claims.gradebook.lineitem
    if column and column != assignment.line_item_url:
        # If the link has been given other work, the old work no longer counts in its column.
        marks.disconnect(same_link.exclude(pk=assignment.pk))
        marks.connect(assignment, column, now)
    return assignment


def _admit_teacher(launch: Launch, context: Context, now: datetime) -> tuple[User, Course]:
    teacher = people.teacher_for(launch.platform_id, launch.claims.person)
    if (course := _course(launch, context)) is None:
        name = tidy(context.title or context.label or "")[:MAX_NAME] or _("No name")
        course = Course.objects.create(
            deployment_id=launch.deployment_id,
            context_id=context.id,
            school_class=create_class(teacher, name=name, time_zone=settings.TIME_ZONE),
        )
    course.school_class.teachers.add(teacher)
    if (roster := launch.claims.roster) and roster.context_memberships_url:
        course.roster_url = roster.context_memberships_url
        course.save(update_fields=["roster_url"])
    rosters.ask_for(course, now)
    return teacher, course


def _course(launch: Launch, context: Context) -> Course | None:
    return Course.objects.filter(deployment=launch.deployment_id, context_id=context.id).first()


def _set_homework(school_class: SchoolClass, key: str) -> Homework:
    offers = (catalogue.work_for(teacher).get(key) for teacher in school_class.teachers.all())
    if (work := next(filter(None, offers), None)) is None:
        raise LaunchRefused(_("This link’s game is no longer published. It needs a new one."))
    with timezone.override(school_class.zone):
        due_at = usual_due_time()
    if (lesson := work.lesson) is None:
        return set_homework(school_class, activity=work.activity, due_at=due_at)
    scripts = scripts_by_language(lesson.release, lesson.script.slug)
    return set_homework(
        school_class,
        activity=work.activity,
        due_at=due_at,
        note=lesson.script.homework_note,
        note_translations={code: each.homework_note for code, each in scripts.items()},
        require_reasons=lesson.script.require_reasons,
    )
