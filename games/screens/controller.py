"""Beside a stage, a player may arrest anyone in its line-up, whoever holds their card."""

from typing import Any

from cases.content import Museum
from games.engine.state import Card
from games.screens.stage import STANDING, Slugs, standing
from tabletop.rendering.regions import ListRegion, Region


def _accusable(
    museum: Museum, line_up: tuple[Card, ...], caught: Slugs, **fields: Slugs
) -> dict[str, Any]:
    shown = standing(line_up, **fields).difference(caught)
    return {slug: (slug, slug in shown) for slug, _ in line_up}


def _footer(
    museum: Museum, caught: Slugs, is_too_soon_to_arrest: bool, **fields: Any
) -> dict[str, Any]:
    count = len(standing(**fields).difference(caught))
    return {"can_accuse": count > 0, "suspects_left": count}


REGIONS = [
    ListRegion("standing", "games/suspects.jinja#accusable", STANDING, _accusable),
    Region(
        "standing-footer",
        "games/suspects.jinja#arrest_footer",
        f"{STANDING} game.is_too_soon_to_arrest",
        _footer,
    ),
    Region(
        "lay-open",
        "games/suspects.jinja#lay_open",
        "game.hand_is_open game.has_company game.case.named_culprits",
    ),
]
