"""The cards to pick from: a team's picks, marks and proposal, and the help that it is given."""

from typing import Any

from django.utils.formats import number_format

from mansion.content import Mansion
from mansion.engine.board import Cards
from mansion.engine.state import Column, Note, Picks, Proposal, Suggestion
from mansion.screens.pieces import Items, named, racks
from tabletop.rendering.placeholders import name_of
from tabletop.rendering.regions import ListRegion, Region
from tabletop.rendering.screen import PublicSeat, portrait_of


def frame(mansion: Mansion, columns: tuple[Column, ...], **_: Any) -> dict[str, Any]:
    return {"racks": racks(mansion.deck, columns)}


def _picks(mansion: Mansion, picks: Picks) -> Items:
    return {str(column): (column, card) for column, card in enumerate(picks)}


def _suggestions(mansion: Mansion, suggestions: tuple[Suggestion, ...]) -> Items:
    return {
        f"{seat}-{column}": (column, card, seat)
        for seat, picks in suggestions
        for column, card in enumerate(picks)
    }


def _teammates(
    mansion: Mansion, teammates: tuple[int, ...], seats: tuple[PublicSeat, ...]
) -> Items:
    return {str(seat): (seat, name_of(seat), portrait_of(seats, seat)) for seat in teammates}


def _marks(mansion: Mansion, columns: tuple[Column, ...], notebook: tuple[Note, ...]) -> Items:
    """Every card has an item, marked or not, so that a new mark is sent by itself."""
    blank = {
        f"{index}-{card}": (index, card, "")
        for index, column in enumerate(columns)
        for card in range(len(column.cards))
    }
    return blank | {f"{note.column}-{note.card}": note for note in notebook}


def _fitting(mansion: Mansion, fitting: int | None) -> dict[str, Any]:
    return {"number": number_format(fitting, force_grouping=True)} if fitting else {}


def _hint(mansion: Mansion, hint: Cards | None, **_: Any) -> dict[str, Any]:
    return {"names": named(mansion.deck, hint)} if hint else {}


def _actions(
    mansion: Mansion, teammates: tuple[int, ...], absent: tuple[int, ...], **_: Any
) -> dict[str, Any]:
    return {"needs_confirming": not set(teammates) <= set(absent)}


def _proposer(mansion: Mansion, proposer: int | None, you: int) -> Items:
    if proposer is None:
        return {}
    return {"name": (None if proposer == you else name_of(proposer),)}


def _proposed(mansion: Mansion, proposal: Proposal | None) -> Items:
    cards = proposal.cards if proposal else ()
    return {f"{column}-{card}": (column, card) for column, card in enumerate(cards)}


_ACTIONS = "game.proposer game.teammates absent"
REGIONS = [
    Region("turn", "mansion/pad.jinja#turn", "game.task game.shown.number"),
    ListRegion("picks", "mansion/pad.jinja#pick", "game.picks", _picks),
    ListRegion("suggestions", "mansion/pad.jinja#pick", "game.suggestions", _suggestions),
    ListRegion("teammates", "mansion/pad.jinja#teammate", "game.teammates seats", _teammates),
    ListRegion("marks", "mansion/pad.jinja#mark", "game.columns game.notebook", _marks),
    Region("fitting", "mansion/pad.jinja#fitting", "game.fitting", _fitting),
    Region("contradiction", "mansion/pad.jinja#contradiction", "game.contradicts"),
    Region("hint", "mansion/pad.jinja#hint", "game.hint game.hint_contradicts game.fitting", _hint),
    ListRegion("proposer", "mansion/pad.jinja#proposer", "game.proposer you", _proposer),
    ListRegion("proposed", "mansion/pad.jinja#proposed_card", "game.proposal", _proposed),
    Region("answers", "mansion/pad.jinja#answers", f"{_ACTIONS} you", _actions),
    Region(
        "actions", "mansion/pad.jinja#actions", f"{_ACTIONS} game.task game.options.hints", _actions
    ),
]
