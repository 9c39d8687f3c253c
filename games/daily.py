"""The daily case. It gets harder as the week goes on."""

from datetime import date

from django.utils.translation import gettext_lazy as _

from games import planning
from games.selectors import shelves
from tabletop.core.dailies import DailyKind
from tabletop.core.dice import Dice
from tabletop.core.table import GameSpec

WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # From Monday.


def choose(day: date, dice: Dice) -> GameSpec | None:
    for shelf in shelves(None):
        if cases := [case for case in shelf.museum.cases if case.solo]:
            case = dice.choice([c for c in cases if c.difficulty == WEEK[day.weekday()]] or cases)
            playlist = planning.plan_from(
                shelf.release, shelf.pack.slug, case.slug, planning.Request()
            )
            return playlist.specs[0]
    return None


DAILY = DailyKind(
    game=planning.GAME,
    title=_("The daily case"),
    blurb=_("The clock starts at once. The quickest to solve it wins."),
    lid_template="games/daily.html#lid",
    choose=choose,
    briefing_template="games/daily.html#briefing",
    extra_time={"extra_time": 2},
)
