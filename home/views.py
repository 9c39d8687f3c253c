from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import badges
from accounts.devices import visitor_of
from accounts.selectors import results_of, unseen_promotion
from tabletop import selectors
from tabletop.core import registry
from tabletop.models import GameRecord
from tabletop.results import promotions


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    open_tables = selectors.open_tables(visitor)
    context = {
        "kinds": registry.all_kinds(),
        "open_tables": open_tables,
        "standing": promotions.standing_at(open_tables[0], visitor) if open_tables else None,
        "promotion": unseen_promotion(visitor.user),
        "guest_games": 0 if visitor.user else results_of(visitor).count(),
    }
    return render(request, "home.html", context)


@require_safe
@never_cache
def after_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """What a game meant for the visitor. The verdict comes first, so the page may have to wait."""
    if (record := GameRecord.objects.defer("log").filter(id=game_id).first()) is None:
        return HttpResponse(status=204)
    visitor = visitor_of(request)
    results = results_of(visitor)
    if (result := results.filter(game_id=game_id).first()) is None:
        return HttpResponse()
    context = {
        "code": record.code,
        "has_pupils": record.has_pupils,
        "standing": promotions.standing_after(record, visitor),
        "promotion": unseen_promotion(visitor.user),
        "badges": badges.earned_by(result, results),
    }
    return render(request, "accounts/after_game.html", context)
