"""The daily mystery: one, set by the computer, for one player."""

from datetime import date

from django.utils.translation import gettext_lazy as _

from mansion import planning
from mansion.selectors import boxes
from tabletop.core.dailies import DailyKind
from tabletop.core.dice import Dice
from tabletop.core.table import GameSpec


def choose(day: date, dice: Dice) -> GameSpec | None:
    # Everyone gets the same deal, and everyone includes pupils.
    if not (decks := boxes(None, for_children=True)):
        return None
    request = planning.Request(opponent="solo", rounds=1)
    return planning.plan_from(decks[0].release, decks[0].pack.title, request).specs[0]


DAILY = DailyKind(
    game=planning.GAME,
    title=_("The daily mystery"),
    blurb=_("Solve it in twelve guesses. Fewer guesses win, then a quicker time."),
    lid_template="mansion/daily.html#lid",
    choose=choose,
    briefing_template="mansion/daily.html#briefing",
    effort="guesses",
    effort_label=_("Guesses"),
)
