from collections.abc import Sequence
from typing import Any

from django import template

from accounts.models import Result
from packs.lists import with_stop
from tabletop.core.registry import all_kinds
from tabletop.models import GameRecord
from tabletop.rendering import filters, templates
from tabletop.selectors import shown_titles

register = template.Library()
register.filter(filters.initial)
register.filter(filters.minutes)
register.filter(with_stop)
register.simple_tag(all_kinds, name="game_kinds")


@register.simple_tag
def macro(name: str, /, **arguments: Any) -> str:
    """`{% macro "cases/rules.jinja#rules" case=case %}` puts a piece of a live screen on a page."""
    return templates.render_macro(name, arguments)


@register.filter
def with_shown_titles(rows: Sequence[tuple[Result, str]]) -> list[tuple[Result, str, str]]:
    """A result keeps its title as the author wrote it, and only its game knows the release."""
    games = GameRecord.objects.filter(id__in=[result.game_id for result, _label in rows])
    titles = shown_titles(games)
    return [(result, label, titles.get(result.game_id, result.title)) for result, label in rows]
