"""Give each face of a room its form for one deal, and draw them all in."""

import zlib
from collections.abc import Mapping
from random import Random

from PIL import Image

from cases.content import Difficulty, Face, Shape
from cases.drawing.faces import Light, box_of, draw_face
from cases.drawing.forms import Closeness, Form, innocents

# The share of innocent forms that are busy enough to need a second look.
NEAR_MISSES: dict[Difficulty, float] = {"easy": 0.15, "medium": 0.5, "hard": 0.8, "mastermind": 1}
_AS_DRAWN = 0.35  # How often a face that has a form of its own keeps it.


def deal_forms(
    faces: Mapping[int, Face],
    hidden: Mapping[int, Form],
    symbols: Mapping[Shape, tuple[Form, ...]],
    difficulty: Difficulty,
    rng: Random,
) -> list[tuple[Face, Form]]:
    """Innocent forms are not used twice while there are others, or a symbol would stand out."""
    dealt: list[tuple[Face, Form]] = []
    for index, face in faces.items():
        if index in hidden:
            dealt.append((face, hidden[index]))
        elif not (face.drawn and rng.random() < _AS_DRAWN):
            closeness: Closeness = "near" if rng.random() < NEAR_MISSES[difficulty] else "plain"
            forms = innocents(face.shape, closeness, symbols[face.shape])
            used = {form for _face, form in dealt}
            dealt.append((face, rng.choice([f for f in forms if f not in used] or forms)))
    return dealt


class Stage:
    """A bare room that remembers each face as it was drawn, to make later deals quick."""

    def __init__(self, bare: Image.Image, lighting: Mapping[Face, Light]) -> None:
        self._bare, self._lighting = bare, lighting
        # Compressed, since a room has some 500 of these.
        self._drawn: dict[tuple[Face, Form], tuple[tuple[int, int], bytes]] = {}

    def furnish(self, dealt: list[tuple[Face, Form]]) -> Image.Image:
        scene = self._bare.copy()
        for face, form in dealt:
            picture = self._picture(face, form)
            scene.paste(picture, box_of(face)[:2], picture)
        return scene

    def _picture(self, face: Face, form: Form) -> Image.Image:
        if known := self._drawn.get((face, form)):
            return Image.frombytes("RGBA", known[0], zlib.decompress(known[1]))
        picture = draw_face(face, form, self._lighting.get(face))
        self._drawn[face, form] = picture.size, zlib.compress(picture.tobytes(), 1)
        return picture
