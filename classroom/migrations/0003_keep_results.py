from collections import defaultdict
from statistics import fmean

from django.db import migrations
from django.db.models import F


def keep_series(apps, schema_editor):
    """Games that are stored or running are labelled with these."""
    for model, prefix in (("Homework", "homework"), ("Lesson", "lesson")):
        rows = apps.get_model("classroom", model).objects
        for pk in rows.values_list("pk", flat=True):
            rows.filter(pk=pk).update(series=f"{prefix}:{pk}")


def move_results_from_devices(apps, schema_editor):
    Participant = apps.get_model("classroom", "Participant")
    Participant.objects.exclude(device="").update(result_key=F("device"))
    _lesson_results(apps).filter(user=None).update(participant=F("device"), device="")


def store_shares(apps, schema_editor):
    """Reports worked these out from teammates' results, which can be deleted."""
    Result = apps.get_model("accounts", "Result")
    games = defaultdict(list)
    for result in _lesson_results(apps).only("game_id", "seat", "metrics"):
        games[result.game_id].append(result)
    shared = []
    for results in games.values():
        by_seat = {result.seat: result.metrics.get("actions", 0) for result in results}
        if len(by_seat) > 1 and (even_share := fmean(by_seat.values())):
            for result in results:
                part = min(1, result.metrics.get("actions", 0) / even_share)
                result.metrics |= {"team_games": 1, "part": part}
            shared += results
    Result.objects.bulk_update(shared, ["metrics"], batch_size=500)


def mark_lesson_tables(apps, schema_editor):
    """Give each its door, and have pupils' seats released, as tabletop does for other tables."""
    TableRecord = apps.get_model("tabletop", "TableRecord")
    Membership = apps.get_model("tabletop", "Membership")
    for lesson in apps.get_model("classroom", "Lesson").objects.filter(ended_at=None):
        codes = [lesson.code, *lesson.tables.values_list("code", flat=True)]
        TableRecord.objects.filter(code__in=codes).update(door=f"/lessons/door/{lesson.key}/")
        if TableRecord.objects.filter(code=lesson.code).exists():
            for place in lesson.participants.exclude(pupil=None).exclude(device=""):
                ended = {"user_id": place.pupil_id, "sign_in": "ended"}
                Membership.objects.get_or_create(ended, table_id=lesson.code, device=place.device)


def _lesson_results(apps):
    games = apps.get_model("tabletop", "GameRecord").objects.filter(series__startswith="lesson:")
    return apps.get_model("accounts", "Result").objects.filter(game_id__in=games.values("id"))


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0002_safeguards_and_keys"),
        ("tabletop", "0003_end_unchecked_sign_ins"),
    ]

    operations = [
        migrations.RunPython(keep_series),
        migrations.RunPython(move_results_from_devices),
        migrations.RunPython(store_shares),
        migrations.RunPython(mark_lesson_tables),
    ]
