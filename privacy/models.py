from datetime import timedelta

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from classroom.models import Lesson

MONTH = timedelta(days=365.25 / 12)


class Policy(models.Model):
    """What the site's operator has decided. There is at most one row."""

    ONLY = 1

    operator = models.CharField(
        _("run by"), max_length=200, blank=True, help_text=_("The school, district or person.")
    )
    email = models.EmailField(
        _("email address"),
        blank=True,
        help_text=_("For questions about privacy and accessibility. Anyone can read it."),
    )
    details = models.TextField(
        _("more details"),
        max_length=2000,
        blank=True,
        help_text=_("Such as a postal address, your legal basis, or where the server is."),
    )
    retention_months = models.PositiveSmallIntegerField(
        _("months to keep unused pupils"),
        default=18,
        validators=[MinValueValidator(3), MaxValueValidator(120)],
        help_text=_("From 3 to 120. Teachers always get 30 days’ notice before a deletion."),
    )

    class Meta:
        verbose_name = _("privacy settings")
        verbose_name_plural = _("privacy settings")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> "Policy":
        return cls.objects.filter(pk=cls.ONLY).first() or cls(pk=cls.ONLY)

    @property
    def retention(self) -> timedelta:
        return self.retention_months * MONTH


class RetentionClock(models.Model):
    """Counts down to the deletion of a pupil's account, or of a lesson's children without one."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="retention_clock"
    )
    lesson = models.OneToOneField(Lesson, models.CASCADE, null=True, related_name="retention_clock")
    # The last use that has been looked for, which happens only as the time runs out.
    started_at = models.DateTimeField(db_index=True)
    notice_at = models.DateTimeField(null=True, db_index=True)
    # How much of the notice had run by `counted_at`, leaving out days when the site was off.
    notice_served = models.DurationField(default=timedelta(0))
    counted_at = models.DateTimeField(null=True)
    mailed_to = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user__isnull=True, lesson__isnull=False)
                | models.Q(user__isnull=False, lesson__isnull=True),
                name="clock_of_user_or_lesson",
            )
        ]

    def __str__(self) -> str:
        return f"Since {self.started_at:%Y-%m-%d}"


class AuditEntry(models.Model):
    """One use of pupils' data. It outlasts what it is about, so it has ids, and no child's name."""

    class Action(models.TextChoices):
        READ = "read", pgettext_lazy("what was done with data", "Read")
        EXPORT = "export", pgettext_lazy("what was done with data", "Exported")
        DELETE = "delete", pgettext_lazy("what was done with data", "Deleted")
        KEEP = "keep", pgettext_lazy("what was done with data", "Kept for longer")
        RESTORE = "restore", pgettext_lazy("what was done with data", "Restored from a backup")

    class Channel(models.TextChoices):
        PAGE = "page", _("A page")
        COVER = "cover", _("A cover link")
        API = "api", _("The API")
        ADMIN = "admin", _("The admin’s pages")
        COMMAND = "command", _("A command")
        RETENTION = "retention", _("The time limit")
        BACKGROUND = "background", _("A background task or script")

    at = models.DateTimeField(pgettext_lazy("audit log", "time"), default=timezone.now)
    # An adult's username, or for a command the computer's.
    actor = models.CharField(pgettext_lazy("audit log", "who"), max_length=150, blank=True)
    action = models.CharField(pgettext_lazy("audit log", "action"), max_length=10, choices=Action)
    # Translators: The way by which data was reached, such as a page or a command.
    channel = models.CharField(
        pgettext_lazy("audit log", "channel"), max_length=10, choices=Channel
    )
    source = models.CharField(max_length=200, blank=True)  # A path with no query, or a command.
    account_id = models.BigIntegerField(null=True)
    class_id = models.BigIntegerField(null=True)
    lesson_id = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["-at", "-pk"]
        indexes = [models.Index(fields=["at"])]
        default_permissions = ["view"]
        verbose_name = _("audit log entry")
        verbose_name_plural = _("audit log entries")

    def __str__(self) -> str:
        return self.get_action_display()


class PupilAccountManager(models.Manager["PupilAccount"]):
    def get_queryset(self) -> models.QuerySet["PupilAccount"]:
        return super().get_queryset().filter(is_pupil=True)


class PupilAccount(User):
    """Lets an admin find a pupil by name, to export or delete their data."""

    objects = PupilAccountManager()  # type: ignore[assignment, misc]

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = _("pupil’s data")
        verbose_name_plural = _("pupils’ data")

    def __str__(self) -> str:
        names = dict.fromkeys(pupil.full_name for pupil in self.enrolments.all())
        return " / ".join(names) or self.first_name or self.username
