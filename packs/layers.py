"""Makes one picture of several."""

from collections.abc import Callable, Sequence

from PIL import Image

from packs.pictures import open_picture

Layout = Callable[..., Image.Image]

_layouts: dict[str, Layout] = {}


def register_layout(name: str, layout: Layout) -> None:
    """Layers that end in this name are drawn by calling `layout` with each of their pictures."""
    _layouts[name] = layout


def compose(layers: Sequence[str]) -> Image.Image:
    """The pictures over one another, bottom first, unless a layout's name follows them."""
    if layout := _layouts.get(layers[-1]):
        return layout(*map(open_picture, layers[:-1]))
    canvas, *overlays = map(open_picture, layers)
    for overlay in overlays:
        canvas.alpha_composite(overlay.resize(canvas.size))
    return canvas
