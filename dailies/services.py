"""Dealing a daily, and spending a try at it."""

import secrets
from contextlib import suppress
from datetime import date, datetime

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from accounts.devices import Visitor
from accounts.models import Result, User
from dailies import selectors
from tabletop import services as tables
from tabletop.core.dice import Dice
from tabletop.core.engine import Refused
from tabletop.core.messages import message
from tabletop.core.moves import Start
from tabletop.core.registry import DailyKind
from tabletop.core.table import GameSpec, Playlist
from tabletop.live import loop
from tabletop.live.dispatch import dispatch
from tabletop.models import Daily, DailyTry
from tabletop.results import days
from tabletop.selectors import guests_name


def deal(kind: DailyKind, day: date) -> Daily | None:
    """The day's daily. The first call fixes its content and its seed for everyone."""
    if daily := Daily.objects.filter(game=kind.slug, day=day).first():
        return daily
    if (spec := kind.choose(day, Dice(secrets.token_hex(16)))) is None:
        return None
    stored = msgspec.to_builtins(replace(spec, seed=secrets.token_hex(16)))
    return Daily.objects.get_or_create(game=kind.slug, day=day, defaults={"spec": stored})[0]


def play(
    kind: DailyKind, daily: Daily, visitor: Visitor, now: datetime, *, extra_time: bool = False
) -> str:
    """The code of the visitor's one table for this daily, with its game under way."""
    tables.require_may_play(visitor.user)
    if attempt := selectors.try_at(daily, visitor):
        try:
            return sit_down(attempt, visitor)
        except Refused as refusal:
            if refusal.reason != "table_lost" or attempt.record_id:
                raise
            attempt.delete()  # The server's fault costs nobody their try.
    code = tables.open_table(_playlist(kind, daily, extra_time))
    # Of two clicks at once, one gets the other's try, and its own table stays empty.
    owner = {"user": visitor.user} if visitor.user else {"user": None, "device": visitor.device}
    attempt, _ = daily.tries.get_or_create(
        **owner, defaults={"device": visitor.device, "code": code, "started_at": now}
    )
    return sit_down(attempt, visitor)


@transaction.atomic
def claim_tries(user: User, tries: QuerySet[DailyTry]) -> None:
    """Give an account its owner's other tries. Where it has one already, the other was practice."""
    seconds = tries.filter(daily__in=user.daily_tries.values("daily"))
    Result.objects.filter(game_id__in=seconds.values("record")).update(ranked=False)
    seconds.delete()
    tries.update(user=user)


def show_on_leaderboards(user: User, is_shown: bool) -> None:
    user.on_leaderboards = is_shown and not user.is_pupil
    user.save(update_fields=["on_leaderboards"])


def _playlist(kind: DailyKind, daily: Daily, extra_time: bool) -> Playlist:
    spec = msgspec.convert(daily.spec, GameSpec)
    if extra_time:
        spec = replace(spec, options={**spec.options, **kind.extra_time})
    series = days.series_for(daily.day)
    return Playlist((spec,), message(kind.title), series=series, fixed=True, solitary=True)


def sit_down(attempt: DailyTry, visitor: Visitor) -> str:
    table = tables.join(attempt.code, visitor, name=guests_name(visitor))
    if table.game is None and not table.history:
        with suppress(Refused):  # The other half of a double click has dealt.
            loop.run(dispatch(attempt.code, visitor.device, Start()))
    return attempt.code
