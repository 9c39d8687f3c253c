"""Why a finished game counts towards no rank, as far as the table knows. Engines add their own."""

from collections.abc import Mapping
from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tabletop.core.table import Table
from tabletop.results import days


class Unranked(StrEnum):
    SET_UP = "set_up"
    PAUSED = "paused"
    DAILY_REPEATED = "daily_repeated"
    DAILY_LATE = "daily_late"


WORDS: Mapping[str, StrOrPromise] = {
    Unranked.SET_UP: _("It was set up as a practice game."),
    Unranked.PAUSED: _("A player paused the game."),
    Unranked.DAILY_REPEATED: _("Only the first try at a daily counts."),
    Unranked.DAILY_LATE: _("It was finished after the daily’s day was over."),
}


def unranked_reasons(table: Table) -> tuple[Unranked, ...]:
    """Empty until the game is over."""
    if (game := table.game) is None or game.finished_at is None:
        return ()
    day = days.day_of(table.playlist.series)
    reasons = {
        Unranked.SET_UP: not table.spec.ranked,
        Unranked.PAUSED: table.spec.ranked and not game.ranked,
        Unranked.DAILY_REPEATED: day and len(table.history) > 1,
        Unranked.DAILY_LATE: day and game.finished_at >= days.end_of(day).timestamp(),
    }
    return tuple(reason for reason, holds in reasons.items() if holds)
