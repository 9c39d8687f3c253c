"""What a game tells `tabletop` in order to have a daily."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django_stubs_ext import StrOrPromise

from tabletop.core.dice import Dice
from tabletop.core.table import GameSpec


@dataclass(frozen=True)
class DailyKind:
    game: str
    title: StrOrPromise
    blurb: StrOrPromise
    lid_template: str  # The picture at the top of its card.
    # The day's game for one player, or None if there is no public content to make it from.
    choose: Callable[[date, Dice], GameSpec | None]
    # From a game's steps, JSON that shows how it went and spoils nothing. It is stored.
    facts: Callable[[Sequence[Any]], Mapping[str, Any]]
    summary: Callable[..., str]  # Given those facts by name, a line to share.
    # Shown before the clock starts, given the release's `content` and the spec's `options`.
    briefing_template: str = ""
    # The leaderboard is ordered by this metric, if there is one, and then by time.
    effort: str = ""
    effort_label: StrOrPromise = ""
    # Options that give a player more time. They must leave the deal as it is.
    extra_time: Mapping[str, Any] = field(default_factory=dict)
