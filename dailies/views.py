from contextlib import suppress
from datetime import date
from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.dateparse import parse_date
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.devices import Visitor, user_of, visitor_of
from accounts.limits import client_of
from dailies import selectors, services
from hosts.public_urls import public_url
from packs.releases import load_release
from tabletop.core.messages import Text
from tabletop.core.registry import DailyKind, daily_kinds
from tabletop.live import limits, loop, upkeep
from tabletop.models import Daily, DailyTry
from tabletop.results import days
from tabletop.web.views import explains_refusals

WEEK = 7


@require_safe
@never_cache
def index(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """Today's dailies, or an earlier day's results."""
    today = days.day_at(timezone.now())
    if day and day != today and not Daily.objects.filter(day=day).exists():
        raise Http404
    day = day or today
    dealt = Daily.objects.values_list("day", flat=True)
    context = {
        "day": day,
        "is_today": day == today,
        "ends_at": days.end_of(today),
        "earlier": dealt.filter(day__lt=day).order_by("-day").first(),
        "cards": [_card(request, kind, day, today) for kind in daily_kinds().values()],
    }
    return render(request, "dailies/index.html", context)


@require_POST
@explains_refusals
def play(request: HttpRequest, game: str) -> HttpResponse:
    now, visitor = timezone.now(), visitor_of(request)
    today = days.day_at(now)
    if (kind := daily_kinds().get(game)) is None:
        raise Http404
    if (day := _day_shown(request) or today) != today:
        return _resume_try(request, game, day, visitor)
    if (daily := services.deal(kind, today)) is None:
        raise Http404
    limits.NEW_TABLES.spend(client_of(request))
    code = services.play(kind, daily, visitor, now, extra_time="extra_time" in request.POST)
    return redirect("tabletop:table", code)


def _day_shown(request: HttpRequest) -> date | None:
    with suppress(ValueError):
        return parse_date(request.POST.get("day", ""))
    return None


def _resume_try(request: HttpRequest, game: str, day: date, visitor: Visitor) -> HttpResponse:
    """The page was left open past midnight, and its button was not for today's try."""
    daily = Daily.objects.filter(game=game, day=day).first()
    if daily and (attempt := selectors.try_at(daily, visitor)):
        return redirect("tabletop:table", services.sit_down(attempt, visitor))
    messages.info(request, _("A new day has begun. These are today’s dailies."))
    return redirect("dailies:index")


@require_safe
@explains_refusals
def from_table(request: HttpRequest, code: str) -> HttpResponse:
    """The verdict's link. It can be followed before the game has been archived."""
    loop.run(upkeep.settle(code))
    if (daily := Daily.objects.filter(tries__code=code).first()) is None:
        return redirect("dailies:index")
    return redirect(f"{reverse('dailies:day', args=[daily.day])}#{daily.game}")


@require_POST
@login_required
def choose_visibility(request: HttpRequest) -> HttpResponse:
    if user := user_of(request):
        services.show_on_leaderboards(user, "shown" in request.POST)
    return redirect("dailies:index")


def _card(request: HttpRequest, kind: DailyKind, day: date, today: date) -> dict[str, Any]:
    dealt, visitor = Daily.objects.filter(game=kind.slug, day=day), visitor_of(request)
    if (daily := services.deal(kind, day) if day == today else dealt.first()) is None:
        return {"kind": kind}
    attempt, outcomes = selectors.try_at(daily, visitor), selectors.outcomes(kind.slug, visitor)
    streak = selectors.streak_of(outcomes, today)
    week = [today - ago * days.A_DAY for ago in reversed(range(WEEK))]
    return {
        "kind": kind,
        "title": msgspec.convert(daily.spec["title"], Text),
        "content": load_release(daily.spec["release"]).translated,
        "options": daily.spec["options"],
        "attempt": attempt,
        "streak": streak,
        "week": [(each, outcomes.get(each)) for each in week],
        "board": selectors.leaderboard(daily, attempt),
        "share_text": attempt and _share(request, kind, attempt, streak.current * (day == today)),
    }


def _share(request: HttpRequest, kind: DailyKind, attempt: DailyTry, streak: int) -> str:
    """The result as text to paste anywhere. It names nobody, and gives nothing away."""
    in_a_row = ngettext("%(count)d day in a row", "%(count)d days in a row", streak)
    day = date_format(attempt.daily.day, gettext("j M Y"))
    lines = [
        f"MacGuffin · {kind.title} · {day}",
        selectors.summary_of(attempt),
        in_a_row % {"count": streak} if streak > 1 else "",
        public_url(request, reverse("dailies:index")),
    ]
    return "\n".join(filter(None, lines))
