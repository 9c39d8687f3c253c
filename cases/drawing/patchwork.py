"""A JPEG of which only some parts change, so that only those are encoded again.

Restart markers cut a JPEG's data into cells that decode independently. The cells that may change
are stacked into one narrow strip. Encoding that strip, and splicing its cells between the others,
gives the same file as encoding the whole picture, in a third of the time.
"""

import re
from collections.abc import Iterable
from itertools import chain, cycle, product
from typing import Self

from msgspec import Struct
from PIL import Image

from cases.drawing.encodings import Encoding

Box = tuple[int, int, int, int]
Patch = tuple[tuple[int, int], Image.Image]  # An RGBA picture, after its top left corner.

_BLOCK = 16  # Pixels. JPEG's unit, with colour at half resolution.
_TALLEST = 65_500  # Of any JPEG.
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_MARKERS = [bytes((0xFF, 0xD0 + number)) for number in range(8)]
_START_OF_SCAN, _END = b"\xff\xda", b"\xff\xd9"


class Pixels(Struct, array_like=True):
    mode: str
    size: tuple[int, int]
    data: memoryview  # So that decoding copies nothing.

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        return cls(image.mode, image.size, memoryview(image.tobytes()))

    def open(self) -> Image.Image:
        return Image.frombytes(self.mode, self.size, self.data)


class Patchwork(Struct):
    size: tuple[int, int]
    quality: int
    strip: Pixels
    cells: dict[tuple[int, int], int]  # By row and column, in order: each one's place in the strip.
    fixed: list[bytes]  # The file's data before, between and after those cells.

    @classmethod
    def of(cls, picture: Image.Image, boxes: Iterable[Box], quality: int) -> Self | None:
        """None if the boxes cover nothing, or too much for one strip."""
        across, down = (-(-side // _BLOCK) for side in picture.size)
        # Wider cells waste fewer bytes on markers, but no cell may run on into the next row.
        blocks = next(count for count in (4, 5, 3, 2, 1) if across % count == 0)
        width = blocks * _BLOCK
        changing = {cell for box in boxes for cell in product(*_spans(box, picture.size, width))}
        if not 0 < len(changing) * _BLOCK <= _TALLEST:
            return None
        places = {cell: place for place, cell in enumerate(sorted(changing, key=lambda c: c[::-1]))}

        padded = picture.resize((across * _BLOCK, down * _BLOCK))  # Black would bleed in.
        padded.paste(picture)
        strip = Image.new("RGB", (width, len(places) * _BLOCK))
        for (row, column), place in places.items():
            left, top = column * width, row * _BLOCK
            strip.paste(padded.crop((left, top, left + width, top + _BLOCK)), (0, place * _BLOCK))

        header, encoded = _encode_cells(picture, quality, blocks)
        fixed = [bytearray(header)]
        for number, (data, marker) in enumerate(zip(encoded, cycle(_MARKERS))):
            if divmod(number, across // blocks) in places:
                fixed.append(bytearray())
            else:
                fixed[-1] += data
            fixed[-1] += marker if number + 1 < len(encoded) else _END
        cells = dict(sorted(places.items()))
        return cls(picture.size, quality, Pixels.of(strip), cells, list(map(bytes, fixed)))

    def encode(self, patches: Iterable[Patch]) -> bytes:
        """Each patch must lie within one of the boxes."""
        strip = self.strip.open()
        for (left, top), picture in patches:
            box = (left, top, left + picture.width, top + picture.height)
            rows, columns = _spans(box, self.size, strip.width)
            if top < 0 or box[3] > self.size[1]:  # It would spill into another column's cells.
                bottom = min(picture.height, self.size[1] - top)
                picture, top = picture.crop((0, max(0, -top), picture.width, bottom)), max(0, top)
            for column in columns:
                y = self.cells[rows[0], column] * _BLOCK + top % _BLOCK
                strip.paste(picture, (left - column * strip.width, y), picture)
        _header, encoded = _encode_cells(strip, self.quality, strip.width // _BLOCK)
        changed = [*(encoded[place] for place in self.cells.values()), b""]
        return b"".join(chain.from_iterable(zip(self.fixed, changed, strict=True)))


def _spans(box: Box, size: tuple[int, int], width: int) -> tuple[range, range]:
    """The rows and the columns of the cells that a box touches."""
    left, top, right, bottom = box
    rows = range(max(0, top) // _BLOCK, -(-min(bottom, size[1]) // _BLOCK))
    return rows, range(max(0, left) // width, -(-min(right, size[0]) // width))


def _encode_cells(picture: Image.Image, quality: int, blocks: int) -> tuple[bytes, list[bytes]]:
    """The header, and each cell's data. Unoptimised files all share one Huffman table."""
    jpeg = Encoding(quality, optimize=False).encode(picture, restart_marker_blocks=blocks)
    length_at = jpeg.rindex(_START_OF_SCAN) + 2
    start = length_at + int.from_bytes(jpeg[length_at : length_at + 2])
    return jpeg[:start], _RESTART.split(jpeg[start : -len(_END)])
