"""A partner that searches at a human pace. It knows only its own seat's view."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from cases.content import COLOURS, SHAPES, Colour
from games.engine import moves
from games.engine.deduction import expected_left, fits, is_cleared, tiles_left
from games.engine.state import Phase
from games.engine.view import View
from tabletop.core.dice import Dice
from tabletop.core.engine import Move
from tabletop.core.registry import Bots, BotSeat

PARTNER = "partner"
Intention = tuple[float, Move]  # Seconds of thought, then the move.


def _intentions(bot: BotSeat) -> Iterator[Intention]:
    """What the bot would do, most pressing first."""
    view: View = bot.view
    # With people at the table, the colour and the arrest are theirs to decide.
    decides = view.is_operator and not view.people
    if decides and (suspect := _suspect_to_arrest(view)):
        yield 2, moves.Arrest(suspect)
    has_cards = not view.case.named_culprits  # Otherwise they lie on the table.
    if has_cards and not view.hand_is_open:
        yield 0.5, moves.ShowHand()
    if view.phase is Phase.CHOOSING_CLUE:
        if decides:
            yield 2, moves.TakeClue(best_colour(view), scene=view.scene_number)
        elif bot.seat not in dict(view.suggestions):
            yield 1, moves.Suggest(best_colour(view), scene=view.scene_number)
    if view.phase is not Phase.LAST_CHANCE and has_cards:
        for card in view.line_up:
            is_held = card.slug in view.hand and card.slug not in view.ruled_out
            if is_held and is_cleared(card, view.drawn, len(view.tiles)):
                yield 0.7, moves.RuleOut(card.slug)
    if view.phase is Phase.SEARCHING:
        yield from _searching(bot, view)


def _searching(bot: BotSeat, view: View) -> Iterator[Intention]:
    scene = view.scene_number
    found = {h.shape: h.variant for search in view.searched for h in search.found or ()}
    if view.is_operator:
        known = {call.shape: call.variant for call in view.call_outs} | found
        for shape, variant in known.items():
            if view.codex[shape] != variant:
                yield 1.5, moves.Dial(shape, variant, scene=scene)
        if all(view.codex[shape] for shape in SHAPES):
            yield 2, moves.Check(scene=scene)
    elif not view.is_silent:
        for shape, variant in found.items():
            if (bot.seat, shape, variant) not in view.call_outs:
                yield 1.5, moves.Call(shape, variant, scene=scene)
    if len(found) < len(SHAPES) and all(search.found is not None for search in view.searched):
        searched = [search.area for search in view.searched]
        for area in Dice(bot.seed, scene).shuffled(range(view.scene.areas if view.scene else 0)):
            if area not in searched:
                yield 2, moves.Explore(area, scene=scene)


def best_colour(view: View) -> Colour:
    left = tiles_left(view.deck_sizes, view.drawn)
    wanted = _wanted_clues(view)

    def cost(colour: Colour) -> tuple[bool, float]:
        traits = {card.traits[COLOURS.index(colour)] for card in view.line_up}
        suspects = (
            expected_left(view.line_up, view.drawn, culprit, colour, left[colour])
            for culprit in range(len(view.tiles))
        )
        return not wanted & traits, sum(suspects)

    return min((colour for colour in COLOURS if left[colour]), key=cost)


def _wanted_clues(view: View) -> set[str]:
    named = {t for card in view.line_up for t in card.traits} if view.case.named_culprits else set()
    return (named | set(view.case.required_clues)) - {drawn.clue for drawn in view.drawn}


def _suspect_to_arrest(view: View) -> str | None:
    if view.case.named_culprits or _wanted_clues(view):
        return None
    for culprit in range(len(view.tiles)):
        fitting = [card.slug for card in view.line_up if fits(card, view.drawn, culprit)]
        free = [slug for slug in fitting if slug not in view.caught]
        if view.phase is Phase.LAST_CHANCE:
            if candidates := [slug for slug in free if slug in view.last_line_up]:
                return candidates[0]
        elif len(fitting) == len(free) == 1:
            return free[0]
    return None


BOTS = Bots(
    levels={PARTNER: _("Constable Cog")},
    pause=lambda bot: next((seconds for seconds, _move in _intentions(bot)), None),
    move=lambda bot: next(move for _seconds, move in _intentions(bot)),
)
