from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone

from accounts.devices import visitor_of
from dailies import selectors
from tabletop.core.registry import daily_kinds
from tabletop.results import days

register = template.Library()


@register.simple_tag
def todays_dailies(request: HttpRequest) -> list[dict[str, Any]]:
    today, visitor, cards = days.day_at(timezone.now()), visitor_of(request), []
    for kind in daily_kinds().values():
        outcomes = selectors.outcomes(kind.slug, visitor)
        streak = selectors.streak_of(outcomes, today)
        cards.append({"kind": kind, "solved": outcomes.get(today), "streak": streak.current})
    return cards
