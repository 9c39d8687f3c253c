from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import badges, casebook, portraits
from accounts.casebook import Casebook
from accounts.devices import visitor_of
from accounts.models import Result
from accounts.selectors import rank_of, results_of, unseen_promotion
from classroom.selectors import homework_of
from tabletop import selectors
from tabletop.core import registry
from tabletop.models import GameRecord


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    open_tables, results = selectors.open_tables(visitor), results_of(visitor)
    guest_games = 0 if visitor.user else results.count()
    is_returning = bool(visitor.user or open_tables or guest_games)
    career = casebook.career() if is_returning else None
    prospects = career.prospects(visitor, Casebook(results), open_tables) if career else None
    table = prospects.table if prospects else next(iter(open_tables), None)
    context = {
        "kinds": registry.all_kinds(),
        "is_returning": is_returning,
        "rank": rank_of(visitor.user),
        "career": career,
        "prospects": prospects,
        "table": table,
        "other_tables": [other for other in open_tables if other is not table],
        "promotion": unseen_promotion(visitor.user),
        "guest_games": guest_games,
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
    before, after = Casebook(results).around(result)
    section = casebook.sections.get(result.game)
    career = section.career if section else None
    is_won = result.verdict == Result.Verdict.WON
    context = {
        "code": record.code,
        "homework_to_retry": None if is_won else homework_of(visitor.user, record.series),
        "has_pupils": record.has_pupils,
        "career": career,
        "news": career and career.news(visitor, result, before, after),
        "promotion": unseen_promotion(visitor.user),
        "badges": badges.newly_earned(before, after),
        "portraits": portraits.newly_earned(before, after),
    }
    return render(request, "accounts/after_game.html", context)
