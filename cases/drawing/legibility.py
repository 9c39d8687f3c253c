"""Check that hidden symbols can be read, and that two symbols can be told apart."""

import io
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple, Protocol

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from cases.drawing.inks import Colour, contrast_ratio
from cases.drawing.stamps import MASK_SIZE, Stamp, stamp_scene

MIN_SIZE = 36  # Pixels, across a stamp's narrower side.
MIN_CONTRAST = 3  # Between a symbol's parts, as a WCAG ratio.
TOO_ALIKE = 0.75

# One thin outline right across a spot takes up about 6% of it.
_MAX_CLUTTER = 0.04
# Grey levels by which soft lighting and faint grain may stray from a surface's usual tone.
_CALM_RANGE = 24
# Shares of a mask: less ink is a hairline or a speck, and more is a blot.
_MIN_INK, _MAX_INK = 0.06, 0.62
# A share of the picture. The starter's symbols reach 0.02, and its rooms start at about 0.25.
_MAX_SHADING = 0.15
# Pixels on a side of a symbol that is seen on a small screen.
_SILHOUETTE_SIZE = 32
# A tilt tells no two symbols apart, since stamps lean by this many degrees anyway.
_TILTS = range(-24, 25, 3)
# A grey level as up to eight set bits, so that `&` and `|` give the lesser and the greater level.
_DABS = bytes((1 << round(level * 8 / 255)) - 1 for level in range(256))


class Fault(StrEnum):
    CLIPPED = "clipped"
    OVERLAPPING = "overlapping"
    SMALL = "small"
    LARGE = "large"
    COVERED = "covered"
    FAINT = "faint"


class Placed(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...
    @property
    def squash(self) -> float: ...


class Silhouette(NamedTuple):
    """A symbol as it is seen on a small screen. Each integer has a bit for each dab of ink."""

    upright: int
    tilted: tuple[int, ...]


def spot_faults(room: Image.Image, stamps: Sequence[Stamp]) -> dict[int, list[Fault]]:
    """Return the faults of each stamp that has any, by index, in the scene as players get it."""
    scene = Image.open(io.BytesIO(stamp_scene(room, stamps)))
    faults = placing_faults(scene.width, scene.height, stamps)
    for index, stamp in enumerate(stamps):
        # Looks are judged only once a stamp is well placed, since moving it will change them.
        if index not in faults and (found := _reading_faults(scene, stamp)):
            faults[index] = found
    return faults


def placing_faults(
    width: int, height: int, spots: Sequence[Placed], scale: float = 1
) -> dict[int, list[Fault]]:
    """Return the faults that need no picture to find. Stamps may be shrunk by `scale`."""
    faults = defaultdict(list)
    for index, spot in enumerate(spots):
        if min(spot.x, spot.y, width - spot.x, height - spot.y) < spot.size / 2:
            faults[index].append(Fault.CLIPPED)
        if spot.size * spot.squash * scale < MIN_SIZE:
            faults[index].append(Fault.SMALL)
    for index in _overlapping(spots):
        faults[index].append(Fault.OVERLAPPING)
    return dict(faults)


@cache
def probe() -> Image.Image:
    """A stand-in for any symbol, so that a spot's verdict does not hang on the pack's own."""
    mask = Image.new("L", (MASK_SIZE, MASK_SIZE))
    pen = ImageDraw.Draw(mask)
    pen.ellipse((12, 12, 115, 115), outline=255, width=11)
    pen.line((64, 16, 64, 112), fill=255, width=11)
    return mask


def is_readable(mask: Image.Image) -> bool:
    """Whether enough of a symbol's strokes stay solid in the smallest spot allowed."""
    small = mask.resize((MIN_SIZE, MIN_SIZE), Image.Resampling.HAMMING)
    solid = sum(small.histogram()[160:]) / MIN_SIZE**2
    return _MIN_INK <= solid <= _MAX_INK


def is_shaded(ink: Image.Image) -> bool:
    """Whether much of it is neither ink nor paper, as in a photo."""
    return sum(ink.histogram()[24:200]) / (ink.width * ink.height) > _MAX_SHADING


def silhouette(mask: Image.Image) -> Silhouette:
    tilted = (mask.rotate(tilt, Image.Resampling.BILINEAR) for tilt in _TILTS)
    return Silhouette(_dabs(mask), tuple(map(_dabs, tilted)))


def likeness(first: Silhouette, second: Silhouette) -> float:
    """Return the share of their ink that two symbols have in common, from 0 to 1."""
    return max(
        (first.upright & other).bit_count() / ((first.upright | other).bit_count() or 1)
        for other in second.tilted
    )


def _dabs(mask: Image.Image) -> int:
    """Centre and shrink the ink, so that a shifted or resized copy still counts as a copy."""
    small = mask.resize(
        (_SILHOUETTE_SIZE, _SILHOUETTE_SIZE), Image.Resampling.BILINEAR, mask.getbbox()
    )
    return int.from_bytes(small.tobytes().translate(_DABS))


def _overlapping(spots: Sequence[Placed]) -> set[int]:
    """Sweep from left to right, since a pack has thousands of spots."""
    discs = sorted((s.x - s.size / 2, s.x, s.y, s.size / 2, i) for i, s in enumerate(spots))
    found = set()
    for position, (_, x, y, radius, index) in enumerate(discs, 1):
        for left, other_x, other_y, other_radius, other in discs[position:]:
            if left >= x + radius:
                break
            if math.hypot(x - other_x, y - other_y) < radius + other_radius:
                found |= {index, other}
    return found


def _reading_faults(scene: Image.Image, stamp: Stamp) -> list[Fault]:
    patch = scene.crop(stamp.box)
    ink, surface = _ink_and_surface(stamp)
    if not ink.getbbox():
        return [Fault.FAINT]
    contrast = contrast_ratio(_usual_colour(patch, ink), _usual_colour(patch, surface))
    checks = {
        Fault.COVERED: _clutter(patch.convert("L"), ink, surface) > _MAX_CLUTTER,
        Fault.FAINT: contrast < MIN_CONTRAST,
    }
    return [fault for fault, failed in checks.items() if failed]


def _ink_and_surface(stamp: Stamp) -> tuple[Image.Image, Image.Image]:
    """Return masks of the solid ink and of the bare spot, leaving out the edges between them."""
    disc = Image.new("L", (MASK_SIZE, MASK_SIZE))
    ImageDraw.Draw(disc).ellipse((0, 0, MASK_SIZE - 1, MASK_SIZE - 1), fill=255)
    outline = stamp.outline()
    edged = outline.filter(ImageFilter.MaxFilter(5))
    surface = ImageChops.subtract(replace(stamp, mask=disc).outline(), edged)
    if not _solid(surface).getbbox():  # A solid disc can only be seen against what surrounds it.
        surface = ImageChops.invert(edged)
    return _solid(outline), _solid(surface)


def _solid(mask: Image.Image) -> Image.Image:
    return mask.point(lambda alpha: 255 if alpha >= 224 else 0)


def _usual_colour(patch: Image.Image, where: Image.Image) -> Colour:
    red, green, blue = ImageStat.Stat(patch, where).median
    return red, green, blue


def _clutter(grey: Image.Image, ink: Image.Image, surface: Image.Image) -> float:
    """Return the share of the spot whose tone strays far enough to be mistaken for a stroke."""
    inked, bare = ImageStat.Stat(grey, ink), ImageStat.Stat(grey, surface)
    tolerance = max(_CALM_RANGE, 0.6 * abs(inked.median[0] - bare.median[0]))
    on_ink, on_surface = (
        sum(
            count for tone, count in enumerate(region.h) if abs(tone - region.median[0]) > tolerance
        )
        for region in (inked, bare)
    )
    # A line of the ink's own tone shows only on the surface.
    whole = (on_ink + on_surface) / (inked.count[0] + bare.count[0])
    return max(whole, on_surface / (bare.count[0] or 1))
