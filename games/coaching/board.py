"""A case at one step of its replay, with the secrets shown."""

from typing import Any

from msgspec.structs import replace

from cases import labels
from cases.content import Museum, Spot
from games import pictures
from games.coaching.phrases import average
from games.engine import moves
from games.engine.coach import Step, Steps, findings, odds
from games.engine.state import State
from packs.releases import LoadedRelease
from tabletop.models import GameRecord

CLOSE_UP = 1.6  # The width of a symbol's close-up, in sizes of the symbol.


def board(museum: Museum, record: GameRecord, step: Step) -> dict[str, Any]:
    state, chances = step.state, odds.chances(step.state)
    culprits = {card.slug for card in state.deal.culprits}
    suspects = [
        {
            "slug": card.slug,
            "is_culprit": card.slug in culprits,
            "is_caught": card.slug in state.caught,
            "is_ruled_out": card.slug in state.ruled_out and card.slug not in state.caught,
            "is_cleared": card.slug not in chances and card.slug not in state.caught,
            "is_current": card.slug == getattr(step.move, "suspect", None),
        }
        for card in state.deal.cards
    ]
    context = {
        "museum": museum,
        "suspects": suspects,
        "in_question": len(chances),
        "clues": [(museum.clue.get(tile.clue), tile) for tile in state.drawn],
    }
    if isinstance(step.move, moves.TakeClue):
        return context | _choice(museum, state)
    if focus := getattr(step.move, "suspect", None):
        return context | _close_up(museum, state, focus) | {"chance": chances.get(focus)}
    return context | _scene(museum, state)


def picture(loaded: LoadedRelease, steps: Steps, number: int) -> bytes | None:
    last = steps[-1].state
    if not 1 <= number <= last.scene.number:
        return None
    jpeg = pictures.scene_picture(loaded, last.deal, number)
    pictures.look_ahead(loaded, last.deal, min(number + 1, last.scene.number))
    return jpeg


def _scene(museum: Museum, state: State) -> dict[str, Any]:
    room = museum.scene[state.scene.room]
    symbols = [
        {
            "hidden": museum.symbol[shape, variant],
            "dialled": museum.symbol.get((shape, state.codex[shape])),
            "spot": room.spots[spot],
            "view_box": _around(room.spots[spot]),
        }
        for shape, variant, spot in state.hidden
    ]
    return {"room": room, "number": state.scene.number, "symbols": symbols}


def _around(spot: Spot) -> str:
    side = round(spot.size * CLOSE_UP)
    return f"{spot.x - side // 2} {spot.y - side // 2} {side} {side}"


def _choice(museum: Museum, state: State) -> dict[str, Any]:
    """The decks as they were just before the latest clue."""
    tile, before = state.drawn[-1], replace(state, drawn=state.drawn[:-1])
    forecast, count = odds.forecast(before), len(odds.chances(before))
    wanted, is_open = findings.wanted(before), not findings.is_certain(before)
    is_hunting = bool(wanted) and not is_open
    decks = [
        {
            "colour": colour,
            "label": labels.COLOURS[colour],
            "figure": str(wanted.get(colour, 0)) if is_hunting else average(expected),
            "percent": round(100 * (wanted.get(colour, 0) if is_hunting else expected / count)),
            "is_best": is_open and expected == min(forecast.values()),
            "is_wanted": colour in wanted,
            "is_picked": colour == tile.colour,
        }
        for colour, expected in forecast.items()
    ]
    clue = museum.clue.get(tile.clue)
    return {"decks": decks, "before": count, "is_hunting": is_hunting, "tile": tile, "clue": clue}


def _close_up(museum: Museum, state: State, slug: str) -> dict[str, Any]:
    """One suspect, compared with each clue."""
    traits = museum.suspect[slug].traits
    tests = [
        {
            "clue": museum.clue[tile.clue],
            "has": tile.clue in traits,
            "matches": tile.matches,
            "fits": (tile.clue in traits) in tile.matches,
        }
        for tile in state.drawn
        if tile.matches
    ]
    return {"focus": slug, "tests": tests, "is_caught": slug in state.caught}
