"""The scene deck, and passing the codex."""

from msgspec.structs import replace

from cases.content import SHAPES, VARIANTS
from games.engine.state import Codex, Deal, Hidden, Operator, Phase, Scene, State
from tabletop.core.dice import Dice


def hide(deal: Deal, number: int) -> tuple[Scene, tuple[Hidden, ...]]:
    """The deal's nth scene, counting from 1. An empty deck is reshuffled."""
    lap, position = divmod(number - 1, len(deal.rooms))
    room = Dice(deal.seed, "rooms", lap).shuffled(deal.rooms)[position]
    dice = Dice(deal.seed, "scene", number)
    scene = Scene(number, room.slug, max(room.areas) + 1, dice.token())
    if room.drawn_in:
        return scene, room.drawn_in
    if room.candidates:
        spots = [dice.choice(candidates) for candidates in room.candidates]
    else:
        spots = dice.shuffled(range(len(room.areas)))
    return scene, tuple(
        Hidden(shape, dice.choice(VARIANTS), spot)
        for shape, spot in zip(SHAPES, spots, strict=False)
    )


def next_scene(state: State) -> State:
    scene, hidden = hide(state.deal, state.scene.number + 1)
    return replace(
        state,
        phase=Phase.SEARCHING,
        scene=scene,
        hidden=hidden,
        operator=next_operator(state),
        codex=Codex(),
        call_outs=(),
        searches=(),
        hints=(),
        suggestions=(),
    )


def next_operator(state: State, *, skip: tuple[int, ...] = ()) -> Operator:
    """The next person clockwise whose seat is not to be skipped."""
    ring = [Operator(member.seat, head) for member in state.crew for head in range(member.heads)]
    after = ring.index(state.operator) + 1
    return next((o for o in ring[after:] + ring[:after] if o.seat not in skip), state.operator)
