"""The line under a verdict that says why the game was unranked."""

from collections.abc import Mapping
from typing import Any

from django_stubs_ext import StrOrPromise

from tabletop.rendering.regions import Region
from tabletop.results.ranking import WORDS, Unranked


def unranked_region(words: Mapping[Any, StrOrPromise]) -> Region:
    """For a game whose view lists its own reasons as `unranked`, given a sentence for each."""

    def present(
        content: Any, unranked: tuple[str, ...], unranked_by_table: tuple[Unranked, ...], **_: Any
    ) -> dict[str, Any]:
        # A game can say better than the table how it was set up.
        others = (r for r in unranked_by_table if not (unranked and r is Unranked.SET_UP))
        return {"reasons": [*map(words.__getitem__, unranked), *map(WORDS.__getitem__, others)]}

    fields = "is_running game.unranked unranked_by_table"
    return Region("unranked", "tabletop/unranked.jinja#line", fields, present)
