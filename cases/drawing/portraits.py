"""Draws a suspect's portrait so that all four traits show, whatever pictures it is made from."""

from PIL import Image, ImageOps

from cases.content import COLOURS, Colour
from cases.drawing.fitting import WALL, badge, cropped, padded

_CARD = (600, 720)
# Shares of the card. The starter's busts cover up to two thirds, and what they wear a tenth.
_MAX_FIGURE = 0.7
_MAX_WORN = 0.3
_FRAMED = (420, 504)
_FRAME = 8


def layered(background: Image.Image, figure: Image.Image, *worn: Image.Image) -> Image.Image:
    """A figure before its purple clue, wearing its green, red and blue ones."""
    card = _card(background)
    bust = padded(figure, _CARD)
    card.alpha_composite(_framed(figure) if coverage(bust) > _MAX_FIGURE else bust)
    colours: tuple[Colour, ...] = ("green", "red", "blue")
    for colour, picture in zip(colours, worn, strict=True):
        layer = padded(picture, _CARD)
        card.alpha_composite(_badge(picture, colour) if coverage(layer) > _MAX_WORN else layer)
    return card


def whole(figure: Image.Image, *tiles: Image.Image) -> Image.Image:
    """A picture that fills the card, with a clue's tile in each corner."""
    card = _card(figure)
    for colour, tile in zip(COLOURS, tiles, strict=True):
        card.alpha_composite(_badge(tile, colour))
    return card


def coverage(layer: Image.Image) -> float:
    """The share of whatever is behind this layer that it hides."""
    return sum(layer.getchannel("A").histogram()[128:]) / (layer.width * layer.height)


def _card(picture: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", _CARD, WALL), cropped(picture, _CARD))


def _badge(tile: Image.Image, colour: Colour) -> Image.Image:
    return badge(tile, colour).resize(_CARD)


def _framed(figure: Image.Image) -> Image.Image:
    """Small enough to leave the background in view on every side."""
    photo = ImageOps.expand(cropped(figure.crop(figure.getbbox()), _FRAMED), _FRAME, "#2a1a14")
    layer = Image.new("RGBA", _CARD)
    layer.paste(photo, ((layer.width - photo.width) // 2, (layer.height - photo.height) // 2))
    return layer
