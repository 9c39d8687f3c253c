"""The museum game, as `tabletop` knows it."""

from django.utils.translation import gettext_lazy as _

from games import planning, presenting, wording
from games.bots import BOTS
from games.engine import ENGINE
from games.screens import LAYOUT
from tabletop.core.registry import GameKind

MUSEUM = GameKind(
    slug=planning.GAME,
    title=_("The Museum"),
    engine=ENGINE,
    max_players=6,
    request_type=planning.Request,
    plan=planning.plan,
    layout=LAYOUT,
    bots=BOTS,
    present=presenting.present,
    presented_type=presenting.SeatView,
    refusals=wording.REFUSALS,
    phrases=wording.PHRASES,
    keep_draw=planning.keep_draw,
)
