"""Lets a curator try a pack of any game before publishing it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from packs.errors import PackError
from packs.models import Pack
from tabletop.core.messages import message
from tabletop.core.table import Playlist
from tabletop.live.refusals import EXPECTED, explain
from tabletop.web.views import host_table

# From a pack, the digest of its frozen draft and the trial that the curator chose.
Planner = Callable[[Pack, str, str], Playlist]


def play_draft(plan: Planner, request: HttpRequest, pack: Pack, digest: str) -> HttpResponse:
    """With a game's planner bound to it, this is the `play_draft` of its `ContentKind`."""
    try:
        planned = plan(pack, digest, request.POST.get("trial", ""))
        playlist = Playlist(
            specs=tuple(replace(spec, ranked=False) for spec in planned.specs),
            title=message(_("Draft: %(title)s"), title=planned.title),
            fixed=True,  # Changing its options would plan it afresh, from what is published.
        )
        return host_table(request, playlist)
    except EXPECTED as error:
        raise PackError(explain(error).detail) from error
