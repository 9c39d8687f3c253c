"""Giving marks, and getting them to the gradebook."""

import logging
from collections.abc import Iterable
from contextlib import ExitStack, closing
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Result
from lms import selectors
from lms.client import Client
from lms.errors import CallFailed
from lms.models import Assignment, Mark
from lms.services import jobs
from tabletop.supervision import GameRecord

logger = logging.getLogger(__name__)
UNSENT = {"state": Mark.State.WAITING, "tries": 0, "failure": None}


def record(assignment: Assignment, results: Iterable[Result], now: datetime) -> None:
    """A mark only rises. A pupil whom the platform does not know gets none."""
    pupils = assignment.course.school_class.pupils.filter(
        user__lms_identity__platform=assignment.course.deployment.registration_id
    )
    for result in results:
        if result.verdict == Result.Verdict.LEFT or result.user_id is None:
            continue
        if pupil := pupils.filter(user=result.user_id).first():
            score = Mark.WON if result.verdict == Result.Verdict.WON else Mark.FINISHED
            fields = {"score": score, "given_at": result.finished_at, "next_try_at": now, **UNSENT}
            assignment.marks.get_or_create(pupil=pupil, defaults=fields)
            assignment.marks.filter(pupil=pupil, score__lt=score).update(**fields)


def connect(assignment: Assignment, line_item_url: str, now: datetime) -> None:
    """Give it a column in the gradebook, and send that whatever has been earned so far."""
    assignment.line_item_url = line_item_url
    assignment.save(update_fields=["line_item_url"])
    assignment.marks.update(next_try_at=now, **UNSENT)
    if assignment.homework:
        games = GameRecord.objects.filter(series=assignment.homework.series)
        record(assignment, Result.objects.filter(game_id__in=games.values("id")), now)


def disconnect(assignments: QuerySet[Assignment]) -> None:
    Mark.objects.filter(assignment__in=assignments).delete()
    assignments.update(line_item_url="")


def send_again(mark: Mark, now: datetime) -> None:
    """Dated afresh, so that it replaces whatever the gradebook has."""
    Mark.objects.filter(pk=mark.pk).update(given_at=now, next_try_at=now, **UNSENT)


def retry_now(marks: QuerySet[Mark], now: datetime) -> None:
    marks.filter(state=Mark.State.WAITING).update(next_try_at=now, failure=None)


def send_due() -> None:
    """A platform that is down is tried once, so that it holds up no other."""
    clients: dict[int, Client] = {}
    down: set[int] = set()
    with ExitStack() as stack:
        while mark := _next_due(excluding=down):
            if not jobs.claim(mark, timezone.now()):
                continue
            platform = mark.assignment.course.deployment.registration
            if platform.pk not in clients:
                clients[platform.pk] = stack.enter_context(closing(Client(platform)))
            try:
                jobs.settle(mark, state=_send(clients[platform.pk], mark), **jobs.DONE)
            except CallFailed as error:
                logger.warning("%s did not take a mark (status %d).", platform, error.status)
                jobs.settle(mark, failure=error.status)
                if error.is_outage:
                    down.add(platform.pk)


def _next_due(*, excluding: set[int]) -> Mark | None:
    return (
        selectors.due_marks(timezone.now())
        .exclude(assignment__course__deployment__registration__in=excluding)
        .select_related("assignment__course__deployment__registration", "pupil__user__lms_identity")
        .order_by("next_try_at", "pk")
        .first()
    )


def _send(client: Client, mark: Mark) -> Mark.State:
    subject = mark.pupil.user.lms_identity.subject
    try:
        client.send_score(mark.assignment.line_item_url, subject, mark.score, mark.given_at)
    except CallFailed as error:
        # Moodle answers as the standard says. Canvas gives a 400, with these words.
        if error.status == 409 or "before last updated timestamp" in error.body:
            return Mark.State.SUPERSEDED
        raise
    return Mark.State.SENT
