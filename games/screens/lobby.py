"""The case file and the host's options, before the clock starts."""

from typing import Any

from cases.content import Museum
from games.engine.dealing import case_for, takes_witnesses, time_limit
from games.screens import aids
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.screen import PlaylistView, PublicSeat


def _briefing(
    museum: Museum, playlist: PlaylistView, seats: tuple[PublicSeat, ...]
) -> dict[str, Any]:
    devices = sum(seat.will_play for seat in seats)
    case = case_for(museum, playlist.options, devices)
    seconds = time_limit(case, playlist.options.seconds)
    return {"case": (playlist, case, round(seconds * playlist.options.extra_time))}


def _options(museum: Museum, playlist: PlaylistView, **fields: Any) -> dict[str, Any]:
    written = museum.case[playlist.options.case]
    chosen = {name: fields[name] for name in aids.CHOSEN.split()}
    return {
        "presets": aids.preset(museum, aids_given=fields["aids_given"], **chosen).values(),
        "offers": aids.switches(museum, **chosen).values(),
        "asked": dict(playlist.asked),
        "written": written,
        "played": case_for(museum, playlist.options, devices=2),
        "takes_witnesses": takes_witnesses(written) and written.culprits == 1,
    }


_CHOICES = f"code playlist history is_host aids_given {aids.CHOSEN}"
REGIONS = [
    ListRegion("briefing", "games/lobby.jinja#briefing", "playlist seats", _briefing),
    Region("options", "games/lobby.jinja#options", _CHOICES, _options),
]
