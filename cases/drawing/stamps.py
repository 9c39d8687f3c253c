"""Stamp symbols and ornaments into a room, and flatten the result so that it keeps its secret."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from cases.content import Style
from cases.drawing.encodings import BEST_FIRST, MAX_SCENE_BYTES, Encoding
from cases.drawing.inks import Colour, Ink, luminance, mix_ink

MASK_SIZE = 128

# Pixels kept free around a stamp's outline for its lip or blur.
_MARGIN = 3

# Below this luminance a darker ink sinks into the surface, whatever their contrast ratio.
_NIGHT = 0.11

_LAMPLIGHT = Ink((255, 243, 208), 0.22)
_SHADE = Ink((26, 15, 36), 0.3)


@dataclass(frozen=True)
class Hiding:
    """How well the symbols are hidden at one difficulty."""

    scale: float  # Share of a spot's size that its stamp takes up.
    contrast: float  # Above 3 at every level, with some to spare for what JPEG takes.
    tilt: float  # Greatest tilt added to a spot's own, in degrees either way.
    ornaments: float  # Share of the spare spots that get an ornament.


HIDING: Mapping[str, Hiding] = {
    "easy": Hiding(scale=1.0, contrast=4.5, tilt=0, ornaments=0.6),
    "medium": Hiding(scale=0.95, contrast=4.2, tilt=5, ornaments=0.9),
    "hard": Hiding(scale=0.91, contrast=3.9, tilt=8, ornaments=0.95),
    "mastermind": Hiding(scale=0.88, contrast=3.7, tilt=10, ornaments=1.0),
}


@dataclass(frozen=True)
class Stamp:
    """A symbol or an ornament, with where and how it goes into a room."""

    mask: Image.Image  # Mode "L", inked only within the inscribed ellipse.
    x: float  # Of the centre, in pixels.
    y: float
    size: float  # Diameter, in pixels.
    tilt: float  # Degrees clockwise.
    squash: float  # Height over width.
    style: Style
    contrast: float  # WCAG ratio wanted between ink and surface.

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The square of the room that this stamp may change."""
        reach = math.ceil(self.size / 2) + _MARGIN
        x, y = round(self.x), round(self.y)
        return x - reach, y - reach, x + reach, y + reach

    @property
    def span(self) -> tuple[int, int]:
        """The mask's width and height in the room, before it is tilted."""
        return max(1, round(self.size)), max(1, round(self.size * self.squash))

    def outline(self) -> Image.Image:
        """Return the mask scaled, squashed and tilted, on a canvas the size of the box."""
        left, top, right, bottom = self.box
        canvas = Image.new("L", (right - left, bottom - top))
        mask = scaled(self.mask, self.span)
        canvas.paste(mask, ((canvas.width - mask.width) // 2, (canvas.height - mask.height) // 2))
        return canvas.rotate(-self.tilt, Image.Resampling.BILINEAR)


def scaled(mask: Image.Image, span: tuple[int, int]) -> Image.Image:
    return mask if mask.size == span else mask.resize(span, Image.Resampling.HAMMING)


def stamp_scene(
    room: Image.Image, stamps: Sequence[Stamp], encodings: Sequence[Encoding] = BEST_FIRST
) -> bytes:
    """Return a stamped copy of an RGB room, in the first encoding that is light enough."""
    for encoding in encodings:
        scene = encoding.backdrop(room)
        for stamp in stamps:
            _press(scene, stamp)
        if len(jpeg := encoding.encode(scene)) <= MAX_SCENE_BYTES:
            return jpeg
    raise ValueError(f"A {room.width}x{room.height} room does not fit in {MAX_SCENE_BYTES} bytes.")


def _press(scene: Image.Image, stamp: Stamp) -> None:
    box = stamp.box
    patch = scene.crop(box)
    _TECHNIQUES[stamp.style](patch, stamp.outline(), _surface_colour(patch), stamp.contrast)
    scene.paste(patch, box)


def _surface_colour(patch: Image.Image) -> Colour:
    """Average the middle of the patch, since its corners may lie on some other object."""
    inset = patch.width // 4
    middle = (inset, inset, patch.width - inset, patch.height - inset)
    return cast(Colour, patch.reduce(patch.width - 2 * inset, middle).getpixel((0, 0)))


def _engrave(patch: Image.Image, outline: Image.Image, surface: Colour, contrast: float) -> None:
    """Cut a groove with a lit lower lip; in a dark surface the cut is pale and its lip shaded."""
    groove = mix_ink(surface, contrast, pale=_is_night(surface))
    is_pale = luminance(groove.pigment) > luminance(surface)
    _lay(patch, _SHADE if is_pale else _LAMPLIGHT, _lip(outline, -1 if is_pale else 2))
    _lay(patch, groove, outline)


def _paint(patch: Image.Image, outline: Image.Image, surface: Colour, contrast: float) -> None:
    """Brush on a richer colour from next door on the colour wheel."""
    render = mix_ink(surface, contrast, pale=_is_dark(surface), hue_shift=-0.03, saturation=1.5)
    _lay(patch, render, outline)


def _stitch(patch: Image.Image, outline: Image.Image, surface: Colour, contrast: float) -> None:
    """Sew slanting threads, a little stronger than asked to make up for the gaps between them."""
    thread = mix_ink(surface, contrast**1.25, pale=_is_dark(surface), saturation=0.8)
    _lay(patch, thread, ImageChops.multiply(outline, _threads(outline.width)))


def _shade(patch: Image.Image, outline: Image.Image, surface: Colour, contrast: float) -> None:
    """Cast a soft shadow, or a glimmer where it is too dark for one."""
    shadow = mix_ink(surface, contrast**1.05, pale=_is_night(surface), saturation=0.5)
    _lay(patch, shadow, outline.filter(ImageFilter.BoxBlur(0.6)))


def _lead(patch: Image.Image, outline: Image.Image, surface: Colour, contrast: float) -> None:
    """Set grey strips of lead, with a glint along their upper edge, or all over by night."""
    is_night = _is_night(surface)
    _lay(patch, _SHADE if is_night else _LAMPLIGHT, _lip(outline, 2 if is_night else -1))
    _lay(patch, mix_ink(surface, contrast, pale=is_night, saturation=0.15), outline)


def _stencil(patch: Image.Image, outline: Image.Image, surface: Colour, contrast: float) -> None:
    """Prime a busy surface with its own colour, and paint boldly to be seen amid the bustle."""
    patch.paste(surface, mask=_primer(outline.width))
    _paint(patch, outline, surface, contrast**1.6)


_TECHNIQUES: Mapping[Style, Callable[[Image.Image, Image.Image, Colour, float], None]] = {
    "engraved": _engrave,
    "painted": _paint,
    "stitched": _stitch,
    "shadow": _shade,
    "leaded": _lead,
    "stencilled": _stencil,
}


def _is_dark(surface: Colour) -> bool:
    return luminance(surface) < 0.22


def _is_night(surface: Colour) -> bool:
    return luminance(surface) < _NIGHT


def _lay(patch: Image.Image, ink: Ink, outline: Image.Image) -> None:
    opacity = Image.new("L", outline.size, round(255 * ink.opacity))
    patch.paste(ink.pigment, mask=ImageChops.multiply(outline, opacity))


def _lip(outline: Image.Image, drop: int) -> Image.Image:
    """Return the sliver just below each stroke, or just above it if the drop is negative."""
    return ImageChops.subtract(ImageChops.offset(outline, drop // 2, drop), outline)


@lru_cache(maxsize=64)
def _primer(side: int) -> Image.Image:
    """A disc with a soft rim, thin enough to leave a trace of the grain."""
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((2, 2, side - 3, side - 3), fill=236)
    return disc.filter(ImageFilter.BoxBlur(2))


@lru_cache(maxsize=64)
def _threads(side: int) -> Image.Image:
    strand = (255, 255, 200, 120, 200)
    weave = bytes(strand[(x + y) % len(strand)] for y in range(side) for x in range(side))
    return Image.frombytes("L", (side, side), weave)
