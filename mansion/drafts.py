"""Converts between a deck's editable rows and its frozen content."""

from collections.abc import Mapping

from msgspec.structs import asdict

from mansion import models
from mansion.content import Card, Category, Deck, Mansion
from packs.models import Pack

Path = tuple[str, ...]  # A category's slug, and for a card its own slug too.


def read_draft(pack: Pack) -> Mansion:
    row = models.Deck.objects.filter(pack=pack).first() or models.Deck()
    categories = tuple(map(_category, pack.category_set.prefetch_related("cards")))
    return Mansion(Deck(row.story, categories, row.child_friendly))


def write_draft(pack: Pack, mansion: Mansion, ids: Mapping[Path, int] | None = None) -> None:
    """Replace the whole draft. The rows that are in `ids` keep those primary keys."""
    deck, ids = mansion.deck, ids or {}
    models.Deck.objects.update_or_create(
        pack=pack, defaults={"story": deck.story, "child_friendly": deck.child_friendly}
    )
    pack.category_set.all().delete()
    category_rows = models.Category.objects.bulk_create(
        models.Category(
            pk=ids.get((category.slug,)),
            pack=pack,
            slug=category.slug,
            name=category.name,
            position=position,
        )
        for position, category in enumerate(deck.categories, 1)
    )
    models.Card.objects.bulk_create(
        models.Card(
            pk=ids.get((category.slug, card.slug)),
            category=category_row,
            position=position,
            **asdict(card),
        )
        for category_row, category in zip(category_rows, deck.categories, strict=True)
        for position, card in enumerate(category.cards, 1)
    )


def _category(row: models.Category) -> Category:
    cards = (Card(card.slug, card.name, card.picture, card.phrase) for card in row.cards.all())
    return Category(row.slug, row.name, tuple(cards))
