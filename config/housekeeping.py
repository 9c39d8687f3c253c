"""Lets go of what nobody can reach any more."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef

from accounts.models import Result
from packs.models import Release
from packs.pruning import prune_pictures
from tabletop.live import loop, tables
from tabletop.models import DailyTry, GameRecord, TableRecord
from tabletop.selectors import peek

KEEP_ABANDONED = timedelta(days=90)


def clean_up(now: datetime) -> None:
    _forget_tables(now - KEEP_ABANDONED)
    _forget_guests(now - KEEP_ABANDONED)
    _forget_trials(now - KEEP_ABANDONED)
    prune_pictures(now)
    Session.objects.filter(expire_date__lt=now).delete()


def _forget_tables(before: datetime) -> None:
    idle = TableRecord.objects.filter(updated_at__lt=before)
    for code in list(idle.values_list("code", flat=True)):
        if loop.run(tables.store().load(code)) is None:
            idle.filter(code=code).delete()


def _forget_guests(before: datetime) -> None:
    """Guests who have not been back, and then the games that nobody is left to look at."""
    guests = Result.objects.filter(user=None).exclude(device="")  # Those go with their lesson.
    returned = guests.filter(finished_at__gte=before).values("device")
    guests.filter(finished_at__lt=before).exclude(device__in=returned).delete()
    DailyTry.objects.filter(user=None, started_at__lt=before).exclude(device__in=returned).delete()
    players = Result.objects.filter(game_id=OuterRef("pk"))
    GameRecord.objects.filter(~Exists(players), finished_at__lt=before).only("pk").delete()


def _forget_trials(before: datetime) -> None:
    trials = Release.objects.filter(origin=Release.Origin.TRIAL, created_at__lt=before)
    if (unplayed := trials.exclude(digest__in=GameRecord.objects.values("release"))).exists():
        in_play = filter(None, map(peek, TableRecord.objects.iterator()))
        pinned = {fixture.release for table in in_play for fixture in table.programme.fixtures}
        unplayed.exclude(digest__in=pinned).only("pk").delete()
