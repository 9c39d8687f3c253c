"""A whole deck as one form, with a slot for every category and card that it could have.

Curators see names only. Slugs follow from them, in the story's blanks too.

A slot's fields are named after its row, never its place: a browser that goes Back fills fields in
again by name, and would otherwise put one card's edits on whichever card has taken its place.
"""

import re
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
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
from packs import checking, mentions
from packs.admin import EditorForm
from packs.models import Pack
from packs.registry import Fault
from packs.slugs import free_slug

CARD_FIELDS = ("name", "picture", "phrase")


class Slot(NamedTuple):
    """The place of a category or a card. Its fields are named "KEY-COLUMN"."""

    key: str
    saved: Any  # Its row, if it has one.
    fields: Mapping[str, forms.BoundField]
    cards: Sequence["Slot"] = ()


class WrappingInput(forms.Textarea):
    """One line of text, shown on as many as it needs."""

    def __init__(self, attrs: dict[str, Any]) -> None:
        super().__init__(attrs | {"rows": 1, "data-one-line": True})

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return " ".join(data.get(name, "").splitlines())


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
        rows = self._keyed("rack", pack.category_set.prefetch_related("cards"), CATEGORY_COUNTS)
        self.racks = [self._rack(key, index, row) for index, (key, row) in enumerate(rows.items())]

    def watched(self) -> list[QuerySet[Any]]:
        return [
            models.Deck.objects.filter(pack=self.pack),
            self.pack.category_set.all(),
            models.Card.objects.filter(category__pack=self.pack),
        ]

    def faults(self) -> list[Fault]:
        """Those of the deck as it was last saved."""
        draft = Mansion(self.saved)
        return [*find_faults(draft), *checking.outdated_texts(self.pack, draft)]

    def clean(self) -> dict[str, Any] | None:
        if not self.racks:
            self.add_error(None, _("The page did not arrive whole. Reload it and try again."))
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

    def is_already_saved(self) -> bool:
        return not self.errors and self.deck == self.saved

    def write(self) -> None:
        slots: dict[drafts.Path, Slot] = {}
        for rack, category in zip(self._kept(self.racks), self.deck.categories, strict=True):
            slots[category.slug,] = rack
            for slot, card in zip(self._kept(rack.cards), category.cards, strict=True):
                slots[category.slug, card.slug] = slot
        ids = {path: slot.saved.pk for path, slot in slots.items() if slot.saved}
        drafts.write_draft(self.pack, Mansion(self.deck), ids)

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

    def _keyed(self, prefix: str, rows: Iterable[Any], counts: range) -> dict[str, Any]:
        """Each slot's row, or None, by key. A page that is sent has the slots that it showed."""
        saved = {f"{prefix}{row.pk}": row for row in rows}
        if self.is_bound:
            sent = (re.fullmatch(rf"({prefix}\w+)-position", name) for name in self.data)
            return {found[1]: saved.get(found[1]) for found in sent if found}
        spare = (f"{prefix}_{secrets.token_hex(4)}" for _slot in range(len(saved), max(counts)))
        return saved | dict.fromkeys(spare)

    def _rack(self, key: str, index: int, category: models.Category | None) -> Slot:
        rows = self._keyed(f"{key}-card", category.cards.all() if category else (), CARD_COUNTS)
        cards = [
            self._slot(card_key, at, row, models.Card, CARD_FIELDS)
            for at, (card_key, row) in enumerate(rows.items())
        ]
        return self._slot(key, index, category, models.Category, ["name"])._replace(cards=cards)

    def _slot(self, key: str, index: int, saved: Any, model: Any, columns: Sequence[str]) -> Slot:
        fields = {column: model._meta.get_field(column).formfield() for column in columns}
        for column, field in fields.items():
            field.required, field.initial = False, getattr(saved, column, "")
            if column == "name":
                # A card is too narrow for a long name on one line.
                widget = WrappingInput if model is models.Card else forms.TextInput
                field.widget = widget(field.widget.attrs | {"placeholder": _("Name")})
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
            Card(
                slugs[card.key],
                self._entered(card, "name"),
                self._entered(card, "picture"),
                self._phrase(card),
            )
            for card in cards
        )

    def _phrase(self, card: Slot) -> str:
        """One that was left as it was follows its card's new name."""
        name, phrase = str(self._entered(card, "name")), str(self._entered(card, "phrase"))
        if not card.saved or phrase != card.saved.phrase or name == card.saved.name:
            return phrase
        if mentions.mentions(phrase, name) and not mentions.mentions(card.saved.name, name):
            return phrase  # "Bedroom" became "Second-best bedroom", which it says already.
        limit = card.fields["phrase"].field.max_length  # type: ignore[attr-defined]
        return mentions.renamed(phrase, {card.saved.name: name}, limit, re.IGNORECASE)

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
