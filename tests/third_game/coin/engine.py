"""Call a coin. The first call ends the game."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tabletop.core.dice import Dice
from tabletop.core.engine import End, Engine, Move, Outcome, Voice


class Options(Struct, frozen=True):
    pass


class Call(Move, frozen=True, tag="call"):
    side: Literal["heads", "tails"]


class Deal(Struct, frozen=True):
    side: str


class State(Struct, frozen=True):
    deal: Deal
    seats: tuple[int, ...]
    called: str = ""


class View(Struct, frozen=True):
    called: str


def start(content, options, players, seed):
    return State(Deal(Dice(seed).choice(content.sides)), tuple(player.seat for player in players))


def apply(state, seat, move, moment):
    if isinstance(move, Call | End):
        return replace(state, called=getattr(move, "side", "nothing"))
    return state


def outcome(state):
    verdict = "won" if state.called == state.deal.side else "lost"
    return Outcome(dict.fromkeys(state.seats, verdict), "coin", "Coin") if state.called else None


ENGINE = Engine(
    version=1,
    state_type=State,
    options_type=Options,
    moves=[Call],
    start=start,
    apply=apply,
    views=lambda state, seats, is_paused: [View(state.called)] * len(seats),
    phase=lambda state: "called" if state.called else "calling",
    deadline=lambda state: None,
    outcome=outcome,
    voice=lambda state, seat: Voice(),
)
