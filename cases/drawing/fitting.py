"""Fit an uploaded picture to its place on a tile or a portrait, so that nothing stretches it."""

from itertools import product

from PIL import Image, ImageDraw, ImageOps

from cases.content import Colour

PORTRAIT = (500, 600)
TILE = (400, 400)

WALL = "#e6d6f0"
_BADGE = 164
# Each colour's badge keeps to its own corner, clear of the face.
_CORNERS = {"green": (6, 6), "purple": (330, 6), "red": (6, 430), "blue": (330, 430)}
_RIMS = {"green": "#35682f", "purple": "#6a3f8c", "red": "#a8352d", "blue": "#27578f"}


def padded(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """As `ImageOps.pad`, which fails on a picture so thin that it scales to nothing."""
    scale = min(size[0] / image.width, size[1] / image.height)
    width, height = (max(1, round(side * scale)) for side in image.size)
    canvas = Image.new(image.mode, size)
    canvas.paste(image.resize((width, height)), ((size[0] - width) // 2, (size[1] - height) // 2))
    return canvas


def on_white(image: Image.Image) -> Image.Image:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def cropped(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return ImageOps.fit(image, size, centering=(0.5, 0.35))


def layer_from_tile(tile: Image.Image, colour: Colour) -> Image.Image:
    """A portrait layer that shows a clue's tile: as wallpaper if purple, else as a badge."""
    if colour == "purple":
        layer = Image.new("RGBA", PORTRAIT, WALL)
        for corner in product(range(5, 500, 125), range(5, 600, 120)):
            layer.alpha_composite(padded(tile, (110, 110)), corner)
        # Faded, so that the suspect stands out from it.
        return Image.blend(layer, Image.new("RGBA", PORTRAIT, WALL), 0.45)
    return badge(tile, colour)


def badge(tile: Image.Image, colour: Colour) -> Image.Image:
    """A portrait layer with the tile in its colour's corner."""
    layer = Image.new("RGBA", PORTRAIT)
    x, y = _CORNERS[colour]
    frame = (x, y, x + _BADGE, y + _BADGE)
    ImageDraw.Draw(layer).rounded_rectangle(frame, 24, "#fffdf7", _RIMS[colour], width=9)
    layer.alpha_composite(padded(tile, (_BADGE - 32, _BADGE - 32)), (x + 16, y + 16))
    return layer
