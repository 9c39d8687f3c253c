from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from accounts.devices import visitor_of
from accounts.ranks import Rank
from cases import labels
from cases.drawing.deals import has_large_copy
from games import pictures
from games.engine.state import State
from games.selectors import playable_museums
from packs.releases import load_release
from tabletop.core import codes
from tabletop.core.engine import Refused
from tabletop.live import loop, tables
from tabletop.storage import StoreUnavailable
from tabletop.web.views import explains_refusals


@require_safe
@explains_refusals
def browse_cases(request: HttpRequest) -> HttpResponse:
    """Choose a case or a shift: for a new table, or for the one that `table` names."""
    choices = playable_museums(visitor_of(request).user)
    slug = request.GET.get("pack")
    if (chosen := next((s for s in choices if slug in (None, s.pack.slug)), None)) is None:
        raise Http404
    action, cases, code = reverse("tabletop:create", args=["museum"]), chosen.museum.cases, ""
    if request.GET.get("table"):
        code = codes.parse(request.GET["table"])
        action = reverse("tabletop:options", args=[code])
    context = {
        "choices": choices,
        "chosen": chosen,
        "code": code,
        "action": action,
        "mixes": [(mix, Rank(mix.rank).label) for mix in chosen.museum.mixes],
        "drawers": [
            (difficulty, label, drawer, sum(case.solo for case in drawer))
            for difficulty, label in labels.DIFFICULTIES.items()
            if (drawer := [case for case in cases if case.difficulty == difficulty])
        ],
    }
    return render(request, "games/cases.html", context)


@require_safe
def scene_picture(request: HttpRequest, code: str, key: str) -> HttpResponse:
    """Only a seat's view gives out a scene's key, and only the current and last keys work.

    A wrong code gets the same answer as a wrong key, so guessing needs no limit here.
    """
    try:
        table = loop.run(tables.read(codes.parse(code)))
    except Refused:
        raise Http404 from None
    except StoreUnavailable:
        return HttpResponse(status=503)
    if table.game is None or table.pause or not isinstance(state := table.game.state, State):
        raise Http404
    dealt = [state.scene, *([state.reveal.scene] if state.reveal else [])]
    if (scene := next((scene for scene in dealt if scene.key == key), None)) is None:
        raise Http404
    loaded = load_release(table.spec.release)
    if "large" in request.GET and has_large_copy(loaded.content.scene[scene.room]):
        jpeg = pictures.large_picture(loaded, state.deal, scene.number)
    else:
        jpeg = pictures.scene_picture(loaded, state.deal, scene.number)
    if jpeg is None:
        return HttpResponse(status=503, headers={"Retry-After": "5"})
    pictures.look_ahead(loaded, state.deal, state.scene.number + 1)
    response = HttpResponse(jpeg, "image/jpeg")
    patch_cache_control(response, private=True, max_age=3600, immutable=True)
    return response
