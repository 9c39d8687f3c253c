"""A game that was stopped is neither won nor lost."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Result
from classroom.models import Homework, Lesson
from tabletop.supervision import End, GameRecord, game_archived

STOPPED = {
    Lesson.SERIES: Result.Verdict.CUT_SHORT,  # Only a teacher can stop it.
    Homework.SERIES: Result.Verdict.LEFT,  # Homework that was given up does not count as done.
}


@receiver(game_archived)
def mark_unfinished(record: GameRecord, results: list[Result], **kwargs: Any) -> None:
    verdict = STOPPED.get(record.series.partition(":")[0])
    if verdict and record.log[-1]["move"]["type"] == End.tag():
        stopped = [result for result in results if result.verdict != Result.Verdict.WON]
        for result in stopped:
            result.verdict = verdict
        Result.objects.bulk_update(stopped, ["verdict"])
