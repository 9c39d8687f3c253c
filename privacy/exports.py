"""One pupil's data, to hand to their family. It has no card code, and names no other child."""

from typing import Any

from django.db.models import F, Q

from accounts import exports
from accounts.models import Result, User
from accounts.serializers import ResultSerializer
from classroom.models import HomeworkLevel, Participant, Pupil
from curriculum.models import Attempt
from lms.models import Mark
from tabletop.models import GameRecord

Data = dict[str, Any]


def of_account(user: User) -> Data:
    """For an admin: every class, and what they played by themselves."""
    enrolments = user.enrolments.select_related("school_class", "group").order_by("pk")
    return {**exports.data_of(user), "classes": [_in_class(pupil) for pupil in enrolments]}


def of_enrolment(pupil: Pupil) -> Data:
    """For a teacher: their own class alone."""
    return {"rank": pupil.user.rank, "classes": [_in_class(pupil)]}


def _in_class(pupil: Pupil) -> Data:
    school_class = pupil.school_class
    fields = ("given_name", "family_name", "table_name", "extra_time", "aids", "language", "level")
    games = GameRecord.objects.filter(
        Q(series__in=school_class.lessons.values("series"))
        | Q(series__in=school_class.homework.values("series"))
    )
    results = Result.objects.filter(user=pupil.user_id, game_id__in=games.values("id"))
    places = Participant.objects.filter(pupil=pupil).values(
        *("name", "table_number", "level", "is_removed"),
        title=F("lesson__title"),
        started_at=F("lesson__started_at"),
    )
    attempts = Attempt.objects.filter(participant__pupil=pupil).values(
        *("answers", "metrics", "updated_at"),
        questions=F("stored_questions"),
        purpose=F("quiz__purpose"),
    )
    marks = Mark.objects.filter(pupil=pupil).values(
        "score", "given_at", "state", work=F("assignment__work")
    )
    levels = dict(HomeworkLevel.objects.filter(pupil=pupil).values_list("homework", "level"))
    return {
        "class": school_class.name,
        **{field: getattr(pupil, field) for field in fields},
        "group": pupil.group.name if pupil.group else None,
        "kept_apart_from": pupil.kept_apart.count(),
        "lessons": list(places),
        "homework": [
            {"title": work.title, "due_at": work.due_at, "level": levels.get(work.pk)}
            for work in school_class.homework.set_for(pupil.user)
        ],
        "results": ResultSerializer(results.order_by("finished_at"), many=True).data,
        "quizzes": list(attempts.order_by("pk")),
        "marks": list(marks.order_by("pk")),
    }
