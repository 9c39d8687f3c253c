from typing import Any

from django.dispatch import receiver

from accounts.models import Result, User
from accounts.signals import account_closing
from classroom.models import Homework, Lesson
from classroom.services import erasing
from tabletop.archive import game_archived
from tabletop.engine import End
from tabletop.models import GameRecord

STOPPED = {
    Lesson.SERIES: Result.Verdict.CUT_SHORT,  # Only the house can, so it is no defeat.
    Homework.SERIES: Result.Verdict.LEFT,  # Giving up is not handing in.
}


@receiver(account_closing)
def leave_classes(user: User, **kwargs: Any) -> None:
    if not user.is_pupil:
        erasing.leave_classes(user)


@receiver(game_archived)
def mark_unfinished(record: GameRecord, results: list[Result], **kwargs: Any) -> None:
    verdict = STOPPED.get(record.series.partition(":")[0])
    if verdict and record.log[-1]["move"]["type"] == End.tag():
        stopped = [result for result in results if result.verdict != Result.Verdict.WON]
        for result in stopped:
            result.verdict = verdict
        Result.objects.bulk_update(stopped, ["verdict"])
