"""What the studio's pages say about packs."""

from typing import Any

from django import template
from django.db.models import Q

from accounts.models import User
from packs.models import Pack
from packs.registry import kind_of
from packs.selectors import editable_packs, visible_packs

register = template.Library()

MOST_SHOWN = 12


@register.filter
def game_title(pack: Pack) -> str:
    return str(kind_of(pack.game).title or pack.game.capitalize())


@register.filter
def has_scenes(pack: Pack) -> bool:
    return kind_of(pack.game).without_scenes is not None


@register.filter
def has_sheets(pack: Pack) -> bool:
    return bool(kind_of(pack.game).sheets)


@register.simple_tag
def front_page_packs(user: User) -> dict[str, Any]:
    """The front page's packs: the curator's newest, and others to start from."""
    packs = visible_packs(user)
    others = packs.filter(~Q(owner=user), is_public=True, current__isnull=False).order_by("pk")
    return {
        "own": packs.filter(owner=user).order_by("-pk")[:MOST_SHOWN],
        "others": others[:MOST_SHOWN],
        "editable": editable_packs(user).count(),
    }
