"""A line plot in SVG, with its figures in a table for those who cannot see it."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

register = template.Library()

LEFT, RIGHT, TOP, BOTTOM = 46, 346, 12, 142  # The plotting area, within a 360 × 170 picture.
BANDS = 4
MOST_DOTS = 40
# A casebook has eighty of each, and a template's loop takes several times as long over them.
DOT = '<circle cx="{}" cy="{}" r="{}"><title>{}: {}</title></circle>'
ROW = '<tr><th scope="row">{}</th><td>{}</td></tr>'


class Point(NamedTuple):
    label: object
    figure: str
    x: str  # As text, which a template leaves alone. It would localise a number.
    y: str


@register.filter
def per_cent(share: object) -> str:
    # Translators: A percentage, such as "75%". Some languages put a space before the sign.
    return _("%(share)s%%") % {"share": share}


@register.inclusion_tag("accounts/line_plot.html")
def line_plot(
    points: Iterable[tuple[object, float | None]],
    title: str,
    unit: str = "",
    top: float | None = None,
    note: str = "",
) -> dict[str, Any]:
    """`{% line_plot points title unit="%" top=100 %}`, on a page that links accounts/plots.css.

    Points are (label, value) pairs, oldest first and evenly spaced. A value of None is left out.
    """
    known = [(label, value) for label, value in points if value is not None]
    ceiling = top or round_ceiling(max((value for _, value in known), default=0))

    def y(value: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * min(value / ceiling, 1):.0f}"

    def x(index: int) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (index / (len(known) - 1) if known[1:] else 0.5):.0f}"

    def figure(value: float, places: int = -1) -> str:
        number = floatformat(value, places)
        return per_cent(number) if unit == "%" else f"{number}{unit}"

    placed = [
        Point(label, figure(value), x(index), y(value))
        for index, (label, value) in enumerate(known)
    ]
    levels = [ceiling * band / BANDS for band in range(BANDS + 1)]
    dots = [
        (point.x, point.y, 5 if point is placed[-1] else 3, point.label, point.figure)
        for point in (placed if len(placed) <= MOST_DOTS else placed[-1:])
    ]
    return {
        "title": title,
        "note": note,
        "points": placed,
        "first": placed[0] if placed else None,
        "last": placed[-1] if placed else None,
        "line": " ".join(f"{point.x},{point.y}" for point in placed),
        "dots": format_html_join("", DOT, dots),
        "rows": format_html_join("", ROW, ((point.label, point.figure) for point in placed)),
        "grid": [(figure(level, _places_in(level)), y(level)) for level in levels],
    }


def _places_in(level: float) -> int:
    return len(f"{level:g}".partition(".")[2])


def round_ceiling(highest: float) -> float:
    """The lowest top for the axis that puts every grid line on a round number."""
    step = (highest or BANDS) / BANDS
    magnitude = 10.0 ** math.floor(math.log10(step))
    return BANDS * next(m * magnitude for m in (1, 2, 3, 5, 10) if m * magnitude >= step)
