"""What a seat can do in the mansion."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from mansion.content import Slug
from mansion.engine.state import Mark
from tabletop.core.engine import Hint, Move

_OWN_FIELDS = frozenset({"type", "mystery", "step", "cards"})
# No category may take a name that a move's form or JSON already uses.
RESERVED_FIELDS = _OWN_FIELDS | {"id", "game", "csrfmiddlewaretoken"}


class TurnMove(Move, frozen=True, kw_only=True):
    # If given, the move is refused once the team has gone on to another mystery or step.
    mystery: int | None = None
    step: int | None = None


class RowMove(TurnMove, frozen=True):
    cards: dict[Slug, Slug] = {}

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        """Each category may be a field of its own, in place of `cards`."""
        if "cards" in fields:
            return super().from_fields(fields)
        own = {name: value for name, value in fields.items() if name in _OWN_FIELDS}
        cards = {name: value for name, value in fields.items() if name not in RESERVED_FIELDS}
        return super().from_fields({**own, "cards": cards})


class SetMystery(RowMove, frozen=True, tag="set"):
    """Hide a card of each category. With teammates, one of them must send the same cards."""


class MakeGuess(RowMove, frozen=True, tag="guess"):
    """Guess a card of each category. With teammates, one of them must send the same cards."""


class SuggestCards(RowMove, frozen=True, tag="suggest"):
    """Show your team the cards you have in mind, for any of the categories."""


class Withdraw(TurnMove, frozen=True, tag="withdraw"):
    """Call off the cards that are waiting for a teammate to confirm them."""


class MarkCard(TurnMove, frozen=True, tag="mark"):
    """Write in the team's notebook. A blank mark rubs one out."""

    category: Slug
    card: Slug
    mark: Literal[Mark, ""] = ""


MOVES: tuple[type[Move], ...] = (SetMystery, MakeGuess, SuggestCards, Withdraw, MarkCard, Hint)
