"""The case file and the host's options, before the clock starts."""

from typing import Any

from cases.content import Museum
from games.engine.dealing import case_for
from tabletop.screens.regions import Region
from tabletop.screens.screen import Bill, Chair


def _briefing(museum: Museum, bill: Bill, chairs: tuple[Chair, ...]) -> dict[str, Any]:
    devices = sum(chair.will_play for chair in chairs)
    case = case_for(museum, bill.options, devices)
    seconds = case.seconds if bill.options.seconds is None else bill.options.seconds
    return {"case": case, "seconds": round(seconds * bill.options.extra_time)}


REGIONS = [
    Region("briefing", "games/lobby.html#briefing", "bill chairs", _briefing),
    Region(
        "options",
        "games/lobby.html#options",
        "code bill is_host history",
        lambda museum, bill, **_: {"asked": dict(bill.asked)},
    ),
]
