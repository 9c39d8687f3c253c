"""A whole deck as one form, with a slot for every category and card that it could have.

Curators see names only. Slugs follow from them, in the story's blanks too.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from mansion import drafts, models
from mansion.content import (
    CARD_COUNTS,
    CATEGORY_COUNTS,
    Card,
    Category,
    Deck,
    Mansion,
    reword_blanks,
)
from mansion.engine.moves import RESERVED_FIELDS
from mansion.faults import find_faults
from packs.admin import EditorForm
from packs.models import Pack
from packs.registry import Fault
from packs.slugs import free_slug

CARD_FIELDS = ("name", "picture", "phrase")


class Slot(NamedTuple):
    """The place of a category or a card. Its fields are named "KEY-COLUMN"."""

    key: str
    saved: Any  # What is there now, if anything.
    fields: Mapping[str, forms.BoundField]
    cards: Sequence["Slot"] = ()


def rack_key(index: int) -> str:
    return f"rack{index + 1}"


class DeckForm(EditorForm):
    story = forms.CharField(
        label=_("The story"), required=False, widget=forms.Textarea({"rows": 3})
    )
    child_friendly = forms.BooleanField(
        label=_("Child-friendly: nobody comes to harm"), required=False
    )

    def __init__(self, pack: Pack, *args: Any) -> None:
        super().__init__(pack, *args)
        self.saved = drafts.read_draft(pack).deck
        self.initial = {"story": self.saved.outline, "child_friendly": self.saved.child_friendly}
        places = zip_longest(range(max(CATEGORY_COUNTS)), self.saved.categories)
        self.racks = [self._rack(index, category) for index, (_, category) in enumerate(places)]

    def watched(self) -> list[QuerySet[Any]]:
        return [
            models.Deck.objects.filter(pack=self.pack),
            self.pack.category_set.all(),
            models.Card.objects.filter(category__pack=self.pack),
        ]

    def faults(self) -> Iterator[Fault]:
        """Those of the deck as it was last saved."""
        return find_faults(Mansion(self.saved))

    def clean(self) -> dict[str, Any] | None:
        for rack in self._kept(self.racks):
            self._require(rack, "name", _("Name this category, or remove it."))
            if set(self._entered(rack, "name") or "") & set("{}"):
                self.add_error(f"{rack.key}-name", _("Braces are for the story’s blanks."))
            for card in self._kept(rack.cards):
                self._require(card, "name", _("Name this card."))
                self._require(card, "picture", _("Give this card a picture."))
            self._refuse_namesakes(self._kept(rack.cards), _("Another card here has this name."))
        self._refuse_namesakes(self._kept(self.racks), _("Another category has this name."))
        if not self.errors:
            try:
                models.Deck._meta.get_field("story").run_validators(self.deck.story)
            except forms.ValidationError as error:
                self.add_error("story", error)
        return super().clean()

    def write(self) -> None:
        drafts.write_draft(self.pack, Mansion(self.deck))

    @cached_property
    def deck(self) -> Deck:
        """The deck as it was entered."""
        racks = self._kept(self.racks)
        slugs = self._slugs(racks, "category", reserved=RESERVED_FIELDS)
        categories = tuple(
            Category(slugs[rack.key], self._entered(rack, "name"), self._cards(rack))
            for rack in racks
        )
        # A blank that still has a category's former name follows it to its new one.
        blanks = {rack.saved.name: slugs[rack.key] for rack in racks if rack.saved}
        blanks |= {category.name: category.slug for category in categories}
        story = reword_blanks(" ".join(self.cleaned_data["story"].split()), blanks)
        return Deck(story, categories, self.cleaned_data["child_friendly"])

    def _rack(self, index: int, category: Category | None) -> Slot:
        key = rack_key(index)
        places = zip_longest(range(max(CARD_COUNTS)), category.cards if category else ())
        cards = [
            self._slot(f"{key}-card{at + 1}", at, card, models.Card, CARD_FIELDS)
            for at, (_, card) in enumerate(places)
        ]
        return self._slot(key, index, category, models.Category, ["name"])._replace(cards=cards)

    def _slot(self, key: str, index: int, saved: Any, model: Any, columns: Sequence[str]) -> Slot:
        fields = {column: model._meta.get_field(column).formfield() for column in columns}
        for column, field in fields.items():
            field.required, field.initial = False, getattr(saved, column, "")
            if column == "name":
                field.widget.attrs["placeholder"] = _("Name")
            elif column == "phrase":
                hint = {"rows": 3, "placeholder": _("its name, or words like “in the kitchen”")}
                field.widget = forms.Textarea(field.widget.attrs | hint)
        fields["position"] = forms.IntegerField(initial=index, widget=forms.HiddenInput)
        fields["remove"] = forms.BooleanField(required=False)
        self.fields.update({f"{key}-{column}": field for column, field in fields.items()})
        return Slot(key, saved, {column: self[f"{key}-{column}"] for column in fields})

    def _entered(self, slot: Slot, column: str) -> Any:
        return self.cleaned_data.get(f"{slot.key}-{column}")

    def _kept(self, slots: Sequence[Slot]) -> list[Slot]:
        """Those that are filled and not to be removed, in their new order."""
        kept = [
            slot
            for slot in slots
            if not self._entered(slot, "remove")
            and (any(self._entered(slot, name) for name in CARD_FIELDS) or self._kept(slot.cards))
        ]
        return sorted(kept, key=lambda slot: self._entered(slot, "position") or 0)

    def _require(self, slot: Slot, column: str, message: Any) -> None:
        if self._entered(slot, column) == "":
            self.add_error(f"{slot.key}-{column}", message)

    def _refuse_namesakes(self, slots: Sequence[Slot], message: Any) -> None:
        names = [(self._entered(slot, "name") or "").casefold() for slot in slots]
        for at, (slot, name) in enumerate(zip(slots, names, strict=True)):
            if name and name in names[:at]:
                self.add_error(f"{slot.key}-name", message)

    def _cards(self, rack: Slot) -> tuple[Card, ...]:
        cards = self._kept(rack.cards)
        slugs = self._slugs(cards, "card")
        return tuple(
            Card(slugs[card.key], **{name: self._entered(card, name) for name in CARD_FIELDS})
            for card in cards
        )

    def _slugs(
        self, slots: Sequence[Slot], fallback: str, reserved: Collection[str] = ()
    ) -> dict[str, str]:
        """By key. The API names cards by slug, so each lasts as long as its name does."""
        slugs = {
            slot.key: slot.saved.slug
            for slot in slots
            if slot.saved
            and slot.saved.name == self._entered(slot, "name")
            and slot.saved.slug not in reserved
        }
        for slot in slots:
            if slot.key not in slugs:
                taken = [*slugs.values(), *reserved]
                slugs[slot.key] = free_slug(self._entered(slot, "name"), taken, fallback)
        return slugs
