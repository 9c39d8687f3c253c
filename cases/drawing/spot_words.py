"""The words that are generated for a hiding spot, from where it lies in its picture."""

import colorsys

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace
from PIL import Image, ImageStat

from cases.content import Spot

# Three columns by two rows.
AREAS = (
    _("the top left"),
    _("the top middle"),
    _("the top right"),
    _("the bottom left"),
    _("the bottom middle"),
    _("the bottom right"),
)
# Each reaches up to this many degrees round the colour wheel.
_HUES = (
    (15, _("on something red")),
    (45, _("on something orange or brown")),
    (70, _("on something yellow")),
    (170, _("on something green")),
    (260, _("on something blue")),
    (335, _("on something purple")),
    (361, _("on something red")),
)
_DARK, _WHITE, _GREY = _("on something dark"), _("on something white"), _("on something grey")


def area_number(room: Image.Image, x: int, y: int) -> int:
    return min(1, 2 * y // room.height) * 3 + min(2, 3 * x // room.width)


def _words_at(room: Image.Image, x: int, y: int) -> dict[str, str]:
    """A spot's area and place."""
    patch = room.crop((x - 16, y - 16, x + 16, y + 16))
    return {"area": str(AREAS[area_number(room, x, y)]), "place": _surface_name(patch)}


def generated_words() -> set[str]:
    """In the curator's language and the site's. Any other words are a curator's own."""
    words = (*AREAS, *(name for _limit, name in _HUES), _DARK, _WHITE, _GREY)
    with translation.override(settings.LANGUAGE_CODE):
        usual = set(map(str, words))
    return usual | set(map(str, words))


def new_words(room: Image.Image, spot: Spot) -> dict[str, str]:
    """The area and place that are true of the spot now, for those that it has no own words for."""
    replaceable = generated_words() | {""}
    words = _words_at(room, spot.x, spot.y)
    return {field: new for field, new in words.items() if getattr(spot, field) in replaceable}


def described(room: Image.Image, spot: Spot) -> Spot:
    return replace(spot, **new_words(room, spot))


def _surface_name(patch: Image.Image) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(c / 255 for c in ImageStat.Stat(patch).median))
    if value < 0.22:
        return str(_DARK)
    if saturation < 0.16:
        return str(_WHITE if value > 0.8 else _GREY)
    return str(next(name for limit, name in _HUES if hue * 360 < limit))
