"""Flatten a scene into a JPEG that is light enough to send, as cheaply as that can be done."""

import tempfile
from itertools import dropwhile
from typing import NamedTuple

from PIL import Image, ImageFilter

MAX_SCENE_BYTES = 250_000
BEST_QUALITY = 60
QUALITIES = range(BEST_QUALITY, 0, -5)
_LIGHT_ROOM_BYTES = 215_000


class Encoding(NamedTuple):
    quality: int
    # Only the room is ever blurred: for a grainy photograph that saves more bytes than a ruinous
    # quality would, and leaves the stamps sharp.
    blur: int = 0
    optimize: bool = True

    def backdrop(self, room: Image.Image) -> Image.Image:
        """A copy of the room, to stamp."""
        return room.filter(ImageFilter.BoxBlur(self.blur)) if self.blur else room.copy()

    def encode(self, scene: Image.Image, **options: int) -> bytes:
        # Pillow lets go of the GIL only when it encodes to a real file, and moves must not wait.
        with tempfile.TemporaryFile() as file:
            scene.save(file, "JPEG", quality=self.quality, optimize=self.optimize, **options)
            file.seek(0)
            return file.read()


BEST_FIRST = (
    Encoding(BEST_QUALITY),
    Encoding(50),
    Encoding(40),
    Encoding(40, blur=1),
    Encoding(30, blur=3),
    Encoding(20, blur=8),
)
# The same pixels as the best, in two thirds of the time and 5% more bytes.
_QUICK = BEST_FIRST[0]._replace(optimize=False)


def worth_trying(room: Image.Image) -> tuple[Encoding, ...]:
    """The encodings to try for each deal of a room, judged by its weight when bare."""

    def is_too_heavy(encoding: Encoding) -> bool:
        return len(encoding.encode(encoding.backdrop(room))) > MAX_SCENE_BYTES

    if len(_QUICK.encode(room)) <= _LIGHT_ROOM_BYTES:
        return (_QUICK, *BEST_FIRST)
    return tuple(dropwhile(is_too_heavy, BEST_FIRST))


def encode_sharp(scene: Image.Image) -> bytes:
    """For a scene whose symbols are drawn in already, so that no part of it may be blurred."""
    for quality in QUALITIES:
        if len(jpeg := Encoding(quality, optimize=False).encode(scene)) <= MAX_SCENE_BYTES:
            break
    return jpeg
