"""Find hiding spots in a picture: calm enough to read a symbol on, with plenty going on nearby."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, zip_longest
from typing import NamedTuple

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter

from cases.content import Spot, Style
from cases.drawing.deals import faults_of_spots
from cases.drawing.spot_words import AREAS, area_number, described

WANTED_SPOTS = 36
_SIZES = (56, 60, 64)
_STYLES: tuple[Style, ...] = ("painted", "engraved", "painted", "engraved", "shadow")
_TILTS = (0, -6, 4, 0, 8, -3, 0)
_STEP = 12  # Pixels between the places that are tried.
_CALM = 22  # The most detail, out of 255, that a faint symbol can be read over.
_GAP = 6


class _Place(NamedTuple):
    cost: float
    x: int
    y: int
    detail: int


def propose_spots(room: Image.Image, kept: Sequence[Spot] = ()) -> list[Spot]:
    """Readable spots all over the room, to bring those that are kept up to `WANTED_SPOTS`."""
    spots = list(kept)
    places = _places(room)
    # Far apart if there is room for that, and shoulder to shoulder if not.
    for spacing in (0.62 * math.sqrt(room.width * room.height / WANTED_SPOTS), 0):
        for place in islice(_spread(places, spots, spacing), max(0, WANTED_SPOTS - len(spots))):
            spots.append(_spot_at(room, place, len(spots)))
    proposed = sorted(
        spots[len(kept) :], key=lambda spot: (area_number(room, spot.x, spot.y), spot.y)
    )
    return _made_readable(room, proposed)


def _made_readable(room: Image.Image, spots: list[Spot]) -> list[Spot]:
    """Stencil each spot that fails its check. That changes the JPEG, so check the rest again."""
    while failed := [i for i in faults_of_spots(room, spots) if spots[i].style != "stencilled"]:
        for index in failed:
            spots[index] = replace(spots[index], style="stencilled")
    return spots


def _places(room: Image.Image) -> list[list[_Place]]:
    """Each area's places, the best first."""
    small = room.reduce(2)
    strays = ImageChops.difference(small, small.filter(ImageFilter.BoxBlur(5)))
    edges = reduce(ImageChops.lighter, strays.split()).point(lambda level: (level - 2) * 14)
    within = edges.filter(ImageFilter.BoxBlur(max(_SIZES) / 4))
    around = edges.filter(ImageFilter.BoxBlur(max(_SIZES) * 0.8))
    details, bustles = within.tobytes(), around.tobytes()

    margin = max(_SIZES) // 2 + _GAP
    areas: list[list[_Place]] = [[] for _area_name in AREAS]
    for y in range(margin, room.height - margin, _STEP):
        for x in range(margin, room.width - margin, _STEP):
            at = y // 2 * small.width + x // 2
            cost = details[at] - 0.3 * bustles[at]
            areas[area_number(room, x, y)].append(_Place(cost, x, y, details[at]))
    return [sorted(places) for places in areas]


def _spread(areas: list[list[_Place]], spots: list[Spot], spacing: float) -> Iterator[_Place]:
    """Take turns among the areas. The caller adds to `spots` as it goes."""

    def is_clear(place: _Place) -> bool:
        return all(
            math.hypot(place.x - spot.x, place.y - spot.y)
            >= max(spacing, (spot.size + max(_SIZES)) / 2 + _GAP)
            for spot in spots
        )

    for turn in zip_longest(*(filter(is_clear, places) for places in areas)):
        # An earlier place in the same turn may have come too close.
        yield from (place for place in turn if place and is_clear(place))


def _spot_at(room: Image.Image, place: _Place, number: int) -> Spot:
    spot = Spot(
        x=place.x,
        y=place.y,
        size=_SIZES[number % len(_SIZES)],
        tilt=_TILTS[number % len(_TILTS)],
        style=_STYLES[number % len(_STYLES)] if place.detail <= _CALM else "stencilled",
    )
    return described(room, spot)
