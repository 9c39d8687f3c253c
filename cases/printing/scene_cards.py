"""Scene cards. A card's key fixes its deal, so its front and its back always agree."""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cases import labels
from cases.content import DIFFICULTIES, SHAPES, VARIANTS, Difficulty, Museum, Scene, Spot, Symbol
from cases.drawing.deals import draw_deal
from cases.printing.leaves import lay_out

MOST_DEALS = 5


class Options(forms.Form):
    difficulty = forms.ChoiceField(
        label=_("Hiding"), choices=labels.DIFFICULTIES.items(), initial="easy"
    )
    deals = forms.TypedChoiceField(
        label=_("Cards of each scene"),
        choices=[(count, count) for count in range(1, MOST_DEALS + 1)],
        coerce=int,
        initial=2,
    )


@dataclass(frozen=True)
class Card:
    museum: Museum
    scene: Scene
    difficulty: Difficulty
    deal: int

    @property
    def key(self) -> str:
        return f"{self.difficulty}-{self.deal}-{self.scene.slug}"

    @cached_property
    def hidden(self) -> dict[int, Symbol]:
        """One symbol of each shape, in the codex's order, by the index of its spot."""
        if self.scene.is_fixed:
            drawn = {spot.shape: (index, spot) for index, spot in enumerate(self.scene.spots)}
            return {
                drawn[shape][0]: self.museum.symbol[shape, drawn[shape][1].variant]
                for shape in SHAPES
            }
        rng = random.Random(self.key)
        return {
            index: self.museum.symbol[shape, rng.choice(VARIANTS)]
            for shape, index in self.scene.pick_spots(self.difficulty, rng).items()
        }

    @property
    def answers(self) -> list[tuple[Spot, Symbol]]:
        return [(self.scene.spots[index], symbol) for index, symbol in self.hidden.items()]


def sheet(museum: Museum, difficulty: Difficulty, deals: int) -> dict[str, Any]:
    cards = [
        Card(museum, scene, difficulty, deal)
        for deal in range(1, deals + 1)
        for scene in museum.scenes
        if deal == 1 or not scene.is_fixed
    ]
    return {"leaves": lay_out(cards, columns=1, rows=2)}


def draw(museum: Museum, key: str) -> bytes:
    deals = {f"{d}-{n}": (d, n) for d in DIFFICULTIES for n in range(1, MOST_DEALS + 1)}
    parts = key.split("-", 2)
    card = Card(museum, museum.scene[parts[2]], *deals[f"{parts[0]}-{parts[1]}"])
    pictures = {index: symbol.picture for index, symbol in card.hidden.items()}
    return draw_deal(museum, card.scene, pictures, card.difficulty, card.key)
