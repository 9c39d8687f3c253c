"""The mansion game's rules. Pure: no Django, no clock, and no randomness but the seed."""

from mansion.engine import match, rules
from mansion.engine.moves import MOVES
from mansion.engine.state import Options, State
from mansion.engine.view import views
from tabletop.core.engine import Engine

ENGINE = Engine(
    version=1,
    state_type=State,
    options_type=Options,
    moves=MOVES,
    start=match.start,
    apply=rules.apply,
    views=views,
    phase=lambda state: state.phase,
    deadline=rules.deadline,
    outcome=rules.outcome,
    voice=rules.voice,
)
