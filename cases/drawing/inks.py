"""Mix an ink from a surface's own colour, so that a mark looks as if it belongs there."""

import colorsys
from dataclasses import dataclass
from functools import lru_cache

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

# Lightnesses to try for a pigment, the most colourful first.
_PALE = (0.7, 0.86)
_DARK = (0.26, 0.08)

_LINEAR_LIGHT = [
    level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
    for level in (byte / 255 for byte in range(256))
]


@dataclass(frozen=True)
class Ink:
    """A pigment laid on thinly enough for the surface's grain and lighting to show through."""

    pigment: Colour
    opacity: float

    def over(self, surface: Colour) -> Colour:
        red, green, blue = (
            round(below + (above - below) * self.opacity)
            for below, above in zip(surface, self.pigment, strict=True)
        )
        return red, green, blue


def luminance(colour: Colour) -> float:
    """Return the relative luminance as WCAG defines it, from 0 to 1."""
    red, green, blue = colour
    return (
        0.2126 * _LINEAR_LIGHT[red] + 0.7152 * _LINEAR_LIGHT[green] + 0.0722 * _LINEAR_LIGHT[blue]
    )


def contrast_ratio(first: Colour, second: Colour) -> float:
    """Return the WCAG contrast ratio, from 1 to 21."""
    ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05)
    return max(ratio, 1 / ratio)


@lru_cache(maxsize=4096)  # A spot asks for the same ink in every deal of one difficulty.
def mix_ink(
    surface: Colour, contrast: float, *, pale: bool, hue_shift: float = 0, saturation: float = 1
) -> Ink:
    """Return a pale or dark shade of the surface, just strong enough to reach the contrast.

    A surface with no room for the shade asked for gets the opposite one, and failing that plain
    black or white. The hue shift is in turns; the saturation is a multiple of the surface's.
    """
    hue, _, own_saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in surface))
    for lightness in _PALE + _DARK if pale else _DARK + _PALE:
        pigment = _from_hls(hue + hue_shift, lightness, min(1, own_saturation * saturation))
        if contrast_ratio(pigment, surface) >= contrast:
            return _thin(pigment, surface, contrast)
    starkest = max(BLACK, WHITE, key=lambda pigment: contrast_ratio(pigment, surface))
    return _thin(starkest, surface, contrast)


def _from_hls(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return round(red * 255), round(green * 255), round(blue * 255)


def _thin(pigment: Colour, surface: Colour, contrast: float) -> Ink:
    """Bisect for the least opacity that still reaches the contrast."""
    too_thin, enough = 0.0, 1.0
    for _ in range(7):
        opacity = (too_thin + enough) / 2
        if contrast_ratio(Ink(pigment, opacity).over(surface), surface) >= contrast:
            enough = opacity
        else:
            too_thin = opacity
    return Ink(pigment, enough)
