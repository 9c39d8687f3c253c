"""Gives notice about pupils' data that nobody uses, and then deletes it."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, F, OuterRef

from accounts.models import Result, User
from accounts.services import delete_account
from classroom.lessons.services.running import end_lessons
from classroom.models import Lesson, Participant
from classroom.services.erasing import delete_pupils
from privacy.audit.services import Origin, Subject, acting_as, record
from privacy.models import AuditEntry, Policy, RetentionClock
from privacy.retention.mail import mail_notices
from privacy.retention.selectors import NOTICE, deletion_time, last_use, notices, served_since
from tabletop.supervision import GameRecord, TableRecord, destroy_tables

LOCK, LOCK_SECONDS = "retention-sweep", 30 * 60


def sweep(now: datetime) -> None:
    # Every web process asks for housekeeping, and a teacher should get one message.
    if not cache.add(LOCK, True, LOCK_SECONDS):
        return
    try:
        _start_clocks()
        review_notices(now)
        _count_notices(now)
        mail_notices(now)
        with acting_as(lambda: Origin(AuditEntry.Channel.RETENTION)):
            _delete_overdue(now)
    finally:
        cache.delete(LOCK)


def review_notices(now: datetime) -> None:
    """Give notice where time is running out, and withdraw it where that is no longer so."""
    limit = now + NOTICE - Policy.current().retention
    for clock in notices().filter(started_at__gt=limit):
        _restart(clock, clock.started_at)
    for clock in RetentionClock.objects.filter(started_at__lte=limit).select_related("user"):
        if (used_at := last_use(clock)) > limit:
            _restart(clock, used_at)
        elif clock.notice_at is None:
            unchanged = RetentionClock.objects.filter(pk=clock.pk, started_at=clock.started_at)
            unchanged.update(
                started_at=used_at, notice_at=now, notice_served=timedelta(0), counted_at=now
            )


@transaction.atomic
def keep(clocks: Iterable[RetentionClock], now: datetime) -> None:
    for clock in clocks:
        _restart(clock, now)
        record(AuditEntry.Action.KEEP, Subject(clock.user_id, lesson_id=clock.lesson_id))


def _restart(clock: RetentionClock, at: datetime) -> None:
    RetentionClock.objects.filter(pk=clock.pk).update(started_at=at, notice_at=None)
    clock.mailed_to.clear()


def _count_notices(now: datetime) -> None:
    for counted_at in set(notices().values_list("counted_at", flat=True)):
        notices().filter(counted_at=counted_at).update(
            notice_served=F("notice_served") + served_since(counted_at, now), counted_at=now
        )


def _start_clocks() -> None:
    """Whatever is older than this app was given its clock by a migration."""
    RetentionClock.objects.filter(user__is_pupil=False).delete()
    pupils = User.objects.filter(is_pupil=True, retention_clock=None)
    accountless = Participant.objects.filter(lesson=OuterRef("pk"), pupil=None)
    lessons = Lesson.objects.filter(Exists(accountless), retention_clock=None)
    RetentionClock.objects.bulk_create(
        [RetentionClock(user=user, started_at=user.date_joined) for user in pupils]
        + [RetentionClock(lesson=lesson, started_at=lesson.created_at) for lesson in lessons],
        ignore_conflicts=True,
    )


def _delete_overdue(now: datetime) -> None:
    for pk in list(notices().filter(notice_served__gte=NOTICE).values_list("pk", flat=True)):
        # Read again, since a teacher may keep someone while others are being deleted.
        clock = notices().filter(pk=pk).first()
        if clock is None:
            continue
        clock.started_at = last_use(clock)
        if deletion_time(clock, Policy.current(), now) > now:
            continue
        if clock.user:
            delete_pupil_account(clock.user)
        elif clock.lesson:
            _delete_accountless(clock.lesson)


def delete_pupil_account(user: User) -> None:
    if enrolments := list(user.enrolments.all()):
        delete_pupils(enrolments)
    else:
        delete_account(user)


def _delete_accountless(lesson: Lesson) -> None:
    """Pupils with accounts have their own clocks, so their part in the lesson stays."""
    end_lessons([lesson])
    codes = [lesson.code, *lesson.tables.values_list("code", flat=True)]
    destroy_tables(TableRecord.objects.filter(code__in=codes))
    children = lesson.participants.filter(pupil=None)
    games = GameRecord.objects.filter(series=lesson.series)
    with transaction.atomic():
        results = Result.objects.filter(game_id__in=games.values("id"), user=None)
        results.filter(participant__in=children.values("result_key")).delete()
        games.filter(~Exists(Result.objects.filter(game_id=OuterRef("pk")))).only("id").delete()
        children.delete()
        if lesson.school_class_id or lesson.participants.exists():
            RetentionClock.objects.filter(lesson=lesson).delete()
            record(AuditEntry.Action.DELETE, Subject(None, lesson.school_class_id, lesson.pk))
        else:
            lesson.delete()
