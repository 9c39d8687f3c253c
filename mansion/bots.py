"""Three opponents. Each knows only its own seat's view."""

from random import Random

from mansion.engine import moves, solver
from mansion.engine.state import evidence_of, sizes_of, slugs_of
from mansion.engine.view import View
from mansion.wording import BOT_NAMES
from tabletop.core.dice import Dice
from tabletop.core.engine import Move, Refused
from tabletop.core.registry import Bots, BotSeat

STRATEGIES: dict[str, solver.Strategy] = {
    "novice": solver.one_card_at_a_time,
    "sleuth": solver.anything_that_fits,
    "mastermind": solver.mastermind,
}


def _pause(bot: BotSeat) -> float | None:
    view: View = bot.view
    # In a team with people, the cards are theirs to choose.
    return view.options.pace if view.task and not view.teammates else None


def _move(bot: BotSeat) -> Move:
    view: View = bot.view
    if view.task is None:
        raise Refused("not_your_turn")
    mystery = view.shown
    sizes, dice = sizes_of(view.columns), Dice(bot.seed, mystery.number)
    if view.task == "set":
        secret = tuple(map(dice.below, sizes))
        return moves.SetMystery(slugs_of(view.columns, secret), mystery=mystery.number)
    guess = STRATEGIES[bot.level](sizes, evidence_of(mystery.rows), Random(dice.token()))
    return moves.MakeGuess(slugs_of(view.columns, guess), mystery=mystery.number, step=mystery.step)


BOTS = Bots(levels=BOT_NAMES, pause=_pause, move=_move)
