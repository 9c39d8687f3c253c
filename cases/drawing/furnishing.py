"""Give each face of a room its form for one deal, and draw them all in."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Self, get_args

import msgspec
from msgspec import Struct
from PIL import Image

from cases.content import Corners, Difficulty, Face, Shape
from cases.drawing.encodings import BEST_QUALITY, sharp_quality
from cases.drawing.faces import Light, box_of, draw_face
from cases.drawing.forms import Closeness, Form, innocents

Symbols = Mapping[Shape, tuple[Form, ...]]

# The share of innocent forms that are busy enough to need a second look.
NEAR_MISSES: dict[Difficulty, float] = {"easy": 0.15, "medium": 0.5, "hard": 0.8, "mastermind": 1}
_AS_DRAWN = 0.35  # How often a face that has a form of its own keeps it.


class Pixels(Struct, array_like=True):
    mode: str
    size: tuple[int, int]
    data: memoryview  # So that decoding copies nothing.

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        return cls(image.mode, image.size, memoryview(image.tobytes()))

    def open(self) -> Image.Image:
        return Image.frombytes(self.mode, self.size, self.data)


class Sprites(Struct):
    """A room's faces, drawn beforehand in every form that they can take."""

    quality: int = BEST_QUALITY  # The best at which a deal of this room is light enough.
    pictures: dict[str, tuple[tuple[int, int], memoryview]] = {}

    def add(self, face: Face, form: Form, picture: Image.Image) -> None:
        packed = memoryview(zlib.compress(picture.tobytes()))
        self.pictures[self._key(face, form)] = picture.size, packed

    def open(self, face: Face, form: Form) -> Image.Image | None:
        if (known := self.pictures.get(self._key(face, form))) is None:
            return None
        return Image.frombytes("RGBA", known[0], zlib.decompress(known[1]))

    @staticmethod
    def _key(face: Face, form: Form) -> str:
        return form.key + msgspec.json.encode(face).decode()


def deal_forms(
    faces: Mapping[int, Face],
    hidden: Mapping[int, Form],
    symbols: Symbols,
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


def furnish(
    room: Image.Image,
    dealt: Sequence[tuple[Face, Form]],
    light_at: Callable[[Corners], Light | None],
    sprites: Sprites | None = None,
    scale: int = 1,
) -> Image.Image:
    """Draws on `room` itself, and returns it."""
    for face, form in dealt:
        known = sprites.open(face, form) if sprites else None
        picture = known or draw_face(face, form, light_at(face.corners), scale)
        left, top, _right, _bottom = box_of(face)
        room.paste(picture, (left * scale, top * scale), picture)
    return room


def draw_sprites(
    job: tuple[Image.Image, Mapping[int, Face], Mapping[Corners, Light | None], Symbols],
) -> bytes:
    """From a bare room, its faces, their light and the symbols: its `Sprites`, as MessagePack."""
    room, faces, lighting, symbols = job
    sprites = Sprites()
    for face in faces.values():
        own = symbols[face.shape]
        others = (innocents(face.shape, closeness, own) for closeness in get_args(Closeness))
        for form in chain(own, *others):
            sprites.add(face, form, draw_face(face, form, lighting[face.corners]))
    busiest = deal_forms(faces, {}, symbols, "mastermind", Random(0))
    sprites.quality = sharp_quality(furnish(room, busiest, lighting.get, sprites))
    return msgspec.msgpack.encode(sprites)
