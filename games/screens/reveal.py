"""Where each symbol steps out to when a check gives the answer."""

import cmath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cases.content import Scene, Spot

BADGE = 64  # Half the width of the card that a symbol ends on, in the room's pixels.
SYMBOL = 92  # Its width there.
_DIRECTIONS = [cmath.rect(1, -cmath.pi / 2 + turn * cmath.pi / 6) for turn in range(12)]


class StepOut(NamedTuple):
    """Two SVG transforms for a symbol that is centred on the origin."""

    end: str
    start: str  # From the end pose back onto its object.


def reach_of(spot: Spot) -> int:
    """The radius of the ring around a spot."""
    return round(spot.size * 0.8)


def steps_out(room: Scene, spots: Sequence[Spot]) -> Iterator[StepOut]:
    """Each symbol ends beside its ring, so that it can be compared with the object."""
    taken = [(complex(spot.x, spot.y), reach_of(spot)) for spot in spots]

    def clearance(point: complex) -> float:
        edges = (point.real, point.imag, room.width - point.real, room.height - point.imag)
        return min(BADGE, *edges, *(abs(point - centre) - radius for centre, radius in taken))

    for spot in spots:
        centre = complex(spot.x, spot.y)
        around = (centre + way * (reach_of(spot) + BADGE + 1) for way in _DIRECTIONS)
        end = max(around, key=clearance)
        taken.append((end, BADGE))
        across, down = (side / SYMBOL for side in _sides(spot))
        matrix = " ".join(f"{z.real:.2f} {z.imag:.2f}" for z in (across, down, centre - end))
        yield StepOut(f"translate({end.real:.0f} {end.imag:.0f})", f"matrix({matrix})")


def _sides(spot: Spot) -> tuple[complex, complex]:
    """The top and left sides of the parallelogram nearest to the spot's outline."""
    if spot.face:
        a, b, c, d = (complex(*corner) for corner in spot.face.corners)
        return (b - a + c - d) / 2, (d - a + c - b) / 2
    across = cmath.rect(spot.size, spot.tilt * cmath.pi / 180)
    return across, across * 1j * spot.squash
