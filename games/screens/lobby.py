"""The case file and the host's options, before the clock starts."""

from typing import Any

from cases.content import Museum
from games.engine.dealing import case_for
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.screen import PlaylistView, PublicSeat


def _briefing(
    museum: Museum, playlist: PlaylistView, seats: tuple[PublicSeat, ...]
) -> dict[str, Any]:
    devices = sum(seat.will_play for seat in seats)
    case = case_for(museum, playlist.options, devices)
    seconds = case.seconds if playlist.options.seconds is None else playlist.options.seconds
    return {"case": (playlist, case, round(seconds * playlist.options.extra_time))}


REGIONS = [
    ListRegion("briefing", "games/lobby.jinja#briefing", "playlist seats", _briefing),
    Region(
        "options",
        "games/lobby.jinja#options",
        "code playlist is_host history",
        lambda museum, playlist, **_: {"asked": dict(playlist.asked)},
    ),
]
