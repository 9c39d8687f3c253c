"""A match at one step of its replay, with the secret shown."""

from typing import Any

from msgspec.structs import replace

from mansion.content import Mansion
from mansion.engine.deduction import fitting_mysteries
from mansion.engine.state import State
from mansion.engine.view import mystery_view
from mansion.screens import estate
from mansion.screens.pieces import SIDES, racks
from tabletop.core.logs import Step
from tabletop.models import GameRecord


def board(mansion: Mansion, record: GameRecord, step: Step) -> dict[str, Any]:
    state: State = step.state
    deal, mystery = state.deal, state.mysteries[state.last_played - 1]
    fitting = fitting_mysteries(deal.sizes, mystery.evidence)
    possible = [set(cards) for cards in zip(*fitting, strict=True)]
    shown = replace(mystery_view(mystery), secret=mystery.secret)
    return {
        "content": mansion,
        **estate.whole_staircase(mansion, deal.columns, shown),
        **estate.track(mansion, state.pegs, deal.mode, deal.options.track),
        "solvers": SIDES[mystery.solver],
        "fitting": len(fitting),
        "racks": [
            (category, [(card, index in left) for index, card in enumerate(cards)])
            for (category, cards), left in zip(
                racks(mansion.deck, deal.columns), possible, strict=True
            )
        ],
    }
