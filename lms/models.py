"""django-lti keeps registrations, deployments and keys.

Its tables for people and courses stay empty, since they would take addresses and photographs.
"""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from lti_tool.models import LtiDeployment, LtiRegistration

from classroom.models import Homework, Pupil, SchoolClass

MAX_ID = 255  # LTI's own limit.


class Platform(LtiRegistration):
    # Not always the issuer: every Canvas that Instructure hosts has the same one.
    site_url = models.URLField(
        _("address"), help_text=_("Where teachers and pupils open the platform.")
    )

    class Meta:
        # Translators: A school's course website, such as Moodle or Canvas.
        verbose_name = _("learning platform")
        verbose_name_plural = _("learning platforms")


class Identity(models.Model):
    """The account of somebody on a platform: made for them, or linked by its owner.

    Someone who teaches one course and takes another has two.
    """

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    subject = models.CharField(max_length=MAX_ID)  # The platform's id for them.
    is_teacher = models.BooleanField()
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lms_identity"
    )

    class Meta:
        verbose_name_plural = "identities"
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "subject", "is_teacher"], name="one_account_a_role"
            )
        ]

    def __str__(self) -> str:
        return self.subject


class Job(models.Model):
    """A call to a platform that is made until it works. The broker may lose its task."""

    next_try_at = models.DateTimeField(null=True, db_index=True)  # None if there is nothing to do.
    tries = models.PositiveIntegerField(default=0)
    # The HTTP status of the last failure, or 0 if there was no answer that could be read.
    failure = models.PositiveSmallIntegerField(null=True)

    class Meta:
        abstract = True


class Course(Job):
    """A platform's course, and the class that it became. Its job is to read the roster."""

    deployment = models.ForeignKey(LtiDeployment, models.CASCADE, related_name="+")
    context_id = models.CharField(max_length=MAX_ID)
    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="course")
    roster_url = models.TextField(blank=True)
    roster_read_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deployment", "context_id"], name="one_class_a_course")
        ]

    def __str__(self) -> str:
        return str(self.school_class)

    def get_absolute_url(self) -> str:
        return reverse("lms:course", args=[self.school_class_id])


class RosterEntry(models.Model):
    """A pupil whom a course has added once. It outlasts them, so that a deleted one stays out."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="roster_entries")
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "digest"], name="one_entry_each")]

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def digest_of(course_id: int, subject: str) -> str:
        """Keyed, since a platform's ids may be small numbers."""
        return salted_hmac("lms.roster", f"{course_id}:{subject}", algorithm="sha256").hexdigest()


class Assignment(models.Model):
    """A link in a course, and the homework that it opens."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    link_id = models.CharField(max_length=MAX_ID)
    work = models.CharField(max_length=MAX_ID)  # A key from `lms.catalogue`.
    # None once it is withdrawn, so that a pupil's click does not set it again.
    homework = models.OneToOneField(Homework, models.SET_NULL, null=True, related_name="+")
    line_item_url = models.TextField(blank=True)  # Its column in the gradebook, if it has one.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "link_id", "work"], name="one_work_a_link")
        ]

    def __str__(self) -> str:
        return self.work


class Mark(Job):
    """A pupil's best try at an assignment. Its job is to reach the gradebook."""

    FINISHED, WON = 50, 100

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("a pupil’s mark", "Waiting to be sent")
        SENT = "sent", pgettext_lazy("a pupil’s mark", "Sent")
        SUPERSEDED = "superseded", _("The gradebook has this mark or a later one")

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="marks")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="+")
    score = models.PositiveSmallIntegerField()
    # A platform keeps whichever mark is dated later, which makes sending twice harmless.
    given_at = models.DateTimeField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "pupil"], name="one_mark_each")
        ]

    def __str__(self) -> str:
        return f"{self.score}/{self.WON}"


class UsedNonce(models.Model):
    """Stops a launch from being used twice, even across a restart."""

    value = models.CharField(max_length=MAX_ID, primary_key=True)
    used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.value
