"""A deck as a game to cut out: its cards, its story, and the board with its tokens and pegs."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from mansion.content import BLANK, Mansion
from mansion.engine.state import HOLES, STEPS, Options
from mansion.screens.pieces import SIDES
from packs.registry import Sheet

FULL_SET = STEPS + 1  # A card may be guessed on every step, and be the secret too.
CARDS_A_PAGE = 42
STEPS_A_PAGE = STEPS // 2
SHORT_PHRASE = 110  # UTF-8 bytes of a name and its phrase that fit half a page's width.


class CardOptions(forms.Form):
    copies = forms.IntegerField(
        label=_("Copies of each card"), min_value=1, max_value=FULL_SET, initial=FULL_SET
    )


def _cards(mansion: Mansion, copies: int) -> dict[str, Any]:
    cards = [
        (number, category, card)
        for number, category in enumerate(mansion.deck.categories, 1)
        for card in category.cards * copies
    ]
    return {"pages": [cards[at : at + CARDS_A_PAGE] for at in range(0, len(cards), CARDS_A_PAGE)]}


def _story(mansion: Mansion) -> dict[str, Any]:
    categories = list(enumerate(mansion.deck.categories, 1))
    blanks = {category.slug: (category.name, number) for number, category in categories}
    # Splitting on a pattern with one group leaves the blanks at the odd places.
    parts = enumerate(BLANK.split(mansion.deck.story))
    texts = (card.name + card.phrase for _number, each in categories for card in each.cards)
    is_short = all(len(text.encode()) <= SHORT_PHRASE for text in texts)
    return {
        "parts": [blanks[text] if at % 2 else (text, 0) for at, text in parts],
        "pages": [categories] if is_short else [categories[:2], categories[2:]],
    }


def _board(mansion: Mansion) -> dict[str, Any]:
    steps, holes = list(enumerate(HOLES, 1)), range(Options().track + 1)
    half, most = len(holes) // 2 + 1, len(mansion.deck.categories)
    return {
        "halves": [(steps[STEPS_A_PAGE:], holes[half:]), (steps[:STEPS_A_PAGE], holes[:half])],
        "tokens": [*sorted([*range(most)] * STEPS), most, most],
        "sides": SIDES,
    }


SHEETS = (
    Sheet(
        slug="cards",
        title=_("Cards"),
        advice=_("Print on card, on one side, and cut along the lines. A full set has 13 of each."),
        template="mansion/print/cards.html",
        context=_cards,
        options=CardOptions,
        samples=lambda mansion: [category.cards[0].picture for category in mansion.deck.categories],
    ),
    Sheet(
        slug="story",
        title=_("The story"),
        advice=_("The words for every card. Print one for each table."),
        template="mansion/print/story.html",
        context=_story,
        samples=lambda mansion: [card.picture for card in mansion.deck.categories[0].cards[:4]],
    ),
    Sheet(
        slug="board",
        title=_("Board, tokens and pegs"),
        advice=_("Print on one side. Tape the steps together, and fold the house into a screen."),
        template="mansion/print/board.html",
        context=_board,
        samples=lambda mansion: [card.picture for card in mansion.deck.categories[-1].cards[:4]],
    ),
)
