"""A player's own casebook, and the little of it that they may choose to show."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import badges, casebook, selectors, services
from accounts.casebook import Casebook
from accounts.devices import user_of, visitor_of
from accounts.ranks import Rank

PAGE_SIZE = 20


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    book = Casebook(selectors.results_of(visitor))
    dates = selectors.rank_dates(visitor.user) if visitor.user else {}
    return _page(
        request,
        "accounts/overview.html",
        ladder=[(rank, dates.get(rank)) for rank in Rank],
        totals=book.totals(),
        badges=badges.progress(book),
        plots=book.plots(),
    )


@require_safe
@never_cache
def chapter(request: HttpRequest, game: str) -> HttpResponse:
    if (chapter := casebook.chapters.get(game)) is None:
        raise Http404
    visitor = visitor_of(request)
    records = Casebook(selectors.results_of(visitor)).records(chapter, visitor.user)
    stars = [record.stars for record in records if record.stars is not None]
    return _page(
        request,
        chapter.template,
        chapter=chapter,
        records=records,
        stars=sum(stars),
        most=3 * len(stars),
    )


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    results = selectors.results_of(visitor_of(request)).defer("metrics")
    if only := casebook.chapters.get(request.GET.get("game", "")):
        results = results.filter(game=only.game)
    page = Paginator(results, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(result, casebook.label_of(result)) for result in page]
    return _page(request, "accounts/history.html", page=page, rows=rows, only=only)


@require_safe
@never_cache
def profile(request: HttpRequest, username: str) -> HttpResponse:
    """A private profile and a name that nobody has get the same answer."""
    if not username.isprintable():
        raise Http404
    player = get_object_or_404(selectors.public_players(), username=username)
    book = Casebook(selectors.results_for(player))
    context = {
        "name": player.username,
        "rank": player.rank_enum,
        "totals": book.totals(),
        "badges": badges.earned(book),
    }
    return render(request, "accounts/profile.html", context)


@require_POST
def acknowledge_promotions(request: HttpRequest) -> HttpResponse:
    if user := user_of(request):
        services.acknowledge_promotions(user)
    return HttpResponse(status=204)


def _page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    user = user_of(request)
    rank = user.rank_enum if user else Rank.ROOKIE
    return render(
        request, template, {"chapters": casebook.chapters.values(), "rank": rank, **context}
    )
