"""The mansion game, as `tabletop` knows it."""

from django.utils.translation import gettext_lazy as _

from mansion import planning, presenting, wording
from mansion.bots import BOTS
from mansion.engine import ENGINE
from mansion.screens import LAYOUT
from tabletop.core.registry import GameKind

MANSION = GameKind(
    slug=planning.GAME,
    title=_("The Mansion"),
    engine=ENGINE,
    max_players=12,
    request_type=planning.Request,
    plan=planning.plan,
    layout=LAYOUT,
    bots=BOTS,
    present=presenting.present,
    presented_type=presenting.SeatView,
    refusals=wording.REFUSALS,
    phrases=wording.PHRASES,
    teams=wording.TEAM_NAMES,
)
