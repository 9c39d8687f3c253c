"""What a team does on its turn: suggesting, confirming, taking notes and asking for a hint."""

from collections.abc import Mapping

from msgspec.structs import replace

from mansion.engine import match, moves
from mansion.engine.deduction import most_informative_guess
from mansion.engine.state import Column, Member, Mystery, Note, Picks, Proposal, State, Suggestion
from tabletop.core.engine import Malformed, Moment


def propose_or_play(
    state: State, member: Member, mystery: Mystery, move: moves.RowMove, moment: Moment
) -> State:
    """Play a whole row, unless a teammate who is connected has yet to agree to it."""
    columns = state.deal.columns
    cards = tuple(card for card in _read(columns, move.cards) if card is not None)
    if len(cards) < len(columns):
        raise Malformed(f"Send a card for each of: {', '.join(c.slug for c in columns)}.")
    mystery = _with_suggestion(mystery, Suggestion(member.seat, cards))
    proposal = mystery.proposal
    is_confirmed = proposal and proposal.cards == cards and proposal.seat != member.seat
    if is_confirmed or set(state.teammates(member)) <= set(moment.absent):
        return match.play_cards(state, mystery, cards)
    return state.with_mystery(replace(mystery, proposal=Proposal(member.seat, cards)))


def suggest(state: State, member: Member, mystery: Mystery, move: moves.SuggestCards) -> State:
    picks = _read(state.deal.columns, move.cards)
    return state.with_mystery(_with_suggestion(mystery, Suggestion(member.seat, picks)))


def mark(state: State, mystery: Mystery, move: moves.MarkCard) -> State:
    column, card = _locate(state.deal.columns, move.category, move.card)
    notes = [note for note in mystery.notebook if (note.column, note.card) != (column, card)]
    if move.mark:
        notes.append(Note(column, card, move.mark))
    return state.with_mystery(replace(mystery, notebook=tuple(notes)))


def hint(state: State, mystery: Mystery) -> State:
    """A hint is worked out from the steps alone, so it can give nothing away."""
    cards = most_informative_guess(state.deal.sizes, mystery.evidence)
    return replace(state.with_mystery(replace(mystery, hint=cards)), was_helped=True)


def _with_suggestion(mystery: Mystery, suggestion: Suggestion) -> Mystery:
    others = [other for other in mystery.suggestions if other.seat != suggestion.seat]
    return replace(mystery, suggestions=tuple(sorted([*others, suggestion])))


def _read(columns: tuple[Column, ...], slugs: Mapping[str, str]) -> Picks:
    picks = dict(_locate(columns, category, card) for category, card in slugs.items())
    return tuple(map(picks.get, range(len(columns))))


def _locate(columns: tuple[Column, ...], category: str, card: str) -> tuple[int, int]:
    for index, column in enumerate(columns):
        if column.slug == category:
            if card not in column.cards:
                raise Malformed(f"`{category}` must be one of: {', '.join(column.cards)}.")
            return index, column.cards.index(card)
    raise Malformed(f"The categories are: {', '.join(column.slug for column in columns)}.")
