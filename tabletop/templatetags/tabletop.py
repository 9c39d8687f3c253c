from typing import Any

from django import template

from tabletop.core.registry import all_kinds
from tabletop.rendering import filters, templates

register = template.Library()
register.filter(filters.initial)
register.filter(filters.minutes)
register.simple_tag(all_kinds, name="game_kinds")


@register.simple_tag
def macro(name: str, /, **arguments: Any) -> str:
    """`{% macro "cases/rules.jinja#rules" case=case %}` puts a piece of a live screen on a page."""
    return templates.render_macro(name, arguments)
