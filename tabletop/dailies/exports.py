"""A player's dailies, for the download of their data."""

from typing import Any

from accounts import exports
from accounts.models import User
from tabletop.dailies.selectors import summary_of
from tabletop.models import DailyTry


def daily_tries(user: User) -> list[dict[str, Any]]:
    """Newest first. One that is still being played has no `game_id`."""
    tries = DailyTry.objects.filter(user=user).select_related("daily").defer("daily__spec")
    return [
        {
            "day": each.daily.day,
            "game": each.daily.game,
            "started_at": each.started_at,
            "game_id": each.record_id,
            "solved": each.solved,
            "competes": each.competes,
            "effort": each.effort,
            "seconds": each.seconds,
            "summary": summary_of(each),
        }
        for each in tries.order_by("-daily__day", "daily__game")
    ]


exports.register("dailies", daily_tries)
