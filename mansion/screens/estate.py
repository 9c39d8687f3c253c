"""The house, its twelve steps and the pegs' track."""

from typing import Any

from mansion.content import Mansion
from mansion.engine.state import HOLES, RED, TEAMS, Column, Options, Pegs, Way
from mansion.engine.view import Flight
from mansion.screens.pieces import SIDES, faces, named
from tabletop.rendering.regions import Region

MAX_HOLES_DRAWN = 28


def stairs(mansion: Mansion, columns: tuple[Column, ...], flight: Flight) -> dict[str, Any]:
    blanks = (None,) * len(columns)
    steps = []
    for index, holes in enumerate(HOLES):
        row = flight.rows[index] if index < len(flight.rows) else None
        steps.append(
            {
                "holes": holes,
                "row": row,
                "cards": faces(mansion.deck, row.cards if row else blanks),
                "is_spent": index < len(flight.rows),
                "is_next": index == len(flight.rows) and flight.is_open and flight.is_set,
                "is_solution": row and row.correct == len(columns),
            }
        )
    return {"flight": flight, "steps": steps, "porch": faces(mansion.deck, flight.secret or blanks)}


def track(mansion: Mansion, pegs: Pegs, way: Way, options: Options, **_: Any) -> dict[str, Any]:
    drawn = min(options.track, MAX_HOLES_DRAWN)
    lanes = [
        {
            "side": SIDES[team],
            "total": pegs[team],
            "hole": min(drawn, pegs[team] * drawn // options.track),
        }
        for team in ((RED,) if way is Way.SOLO else TEAMS)
    ]
    return {"lanes": lanes, "holes": range(drawn + 1)}


def _ended_stairs(
    mansion: Mansion, columns: tuple[Column, ...], reveal: Flight | None
) -> dict[str, Any]:
    return stairs(mansion, columns, reveal) if reveal else {}


def _latest(mansion: Mansion, on_show: Flight) -> dict[str, Any]:
    row = on_show.rows[-1] if on_show.rows else None
    return {"row": row, "names": named(mansion.deck, row.cards) if row else ""}


_PEGS = "game.pegs game.way game.options"
REGIONS = [
    Region(
        "stairs",
        "mansion/estate.html#stairs",
        "game.columns game.on_show",
        lambda mansion, columns, on_show: stairs(mansion, columns, on_show),
    ),
    Region("ended-stairs", "mansion/estate.html#stairs", "game.columns game.reveal", _ended_stairs),
    Region("track", "mansion/estate.html#track", _PEGS, track),
    Region("totals", "mansion/estate.html#totals", f"{_PEGS} game.round game.team", track),
    Region("latest", "mansion/estate.html#latest", "game.on_show", _latest),
    Region("timer", "mansion/estate.html#timer", "game.ends_at"),
]
