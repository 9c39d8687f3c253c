"""A screen is a frame with regions in it, each marked by `<!--region NAME-->`.

A region's template is given only the fields that the region names. Those fields are therefore a
complete cache key: it is rendered once for all who see the same, at whatever table, and is sent
only when they change.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from packs.releases import LoadedRelease
from tabletop.rendering.templates import in_language, macro_named, render_macro

ELEMENT = b'<div id="%b" data-region="%b">%b</div>'


class Rendered(NamedTuple):
    key: bytes  # Lets a browser skip what it already shows. A list's covers only its items' order.
    element: bytes = b""
    items: tuple[bytes, ...] | None = None  # A list's, in place of an element of its own.


class Region:
    """`fields` are dotted paths into a `Screen`. The template knows each by its last part.

    `present` is given the content and those fields by name, and returns more context.
    """

    def __init__(
        self,
        name: str,
        template: str,
        fields: str,
        present: Callable[..., Mapping[str, Any]] = lambda content, **fields: {},
    ) -> None:
        self.name, self.template, self.present = name, template, present
        self.paths = [path.split(".") for path in fields.split()]
        self.names = [path[-1] for path in self.paths]
        self.read = attrgetter(*fields.split())

    def render(self, loaded: LoadedRelease, language: str, fields: dict[str, Any]) -> Rendered:
        with in_language(language):
            context = fields | {"content": loaded.content, **self.present(loaded.content, **fields)}
            return _element(self.name, render_macro(self.template, context))


class ListRegion(Region):
    """A row of cards, say. Each item is rendered and sent by itself, while the order stays.

    `present` returns a tuple for each item, under a key that becomes the end of its element's id.
    The macro is given the content and then that tuple. Only the macro may translate anything.
    """

    def render(self, loaded: LoadedRelease, language: str, fields: dict[str, Any]) -> Rendered:
        items = self.present(loaded.content, **fields)
        elements = [_item(self, loaded, language, *item) for item in items.items()]
        return Rendered(_digest(" ".join(items).encode()), items=tuple(elements))


@dataclass(frozen=True)
class Layout:
    """A game's screens. Its regions must include `briefing` and `options`, for the lobby.

    Its frame may read only what stays the same throughout a game.
    """

    frame: Region
    regions: Sequence[Region]
    stylesheets: Sequence[str]
    scripts: Sequence[str]
    home_template: str  # Its card on the home page.


@lru_cache(maxsize=2048)
def render(region: Region, loaded: LoadedRelease, language: str, values: Any) -> Rendered:
    fields = dict(zip(region.names, values if region.names[1:] else [values], strict=True))
    return region.render(loaded, language, fields)


def whole(region: Region, rendered: Rendered) -> bytes:
    if rendered.items is None:
        return rendered.element
    return ELEMENT % (region.name.encode(), rendered.key, b"".join(rendered.items))


def difference(region: Region, old: Rendered, new: Rendered) -> bytes:
    if old.key != new.key:
        return whole(region, new)
    pairs = zip(old.items or (), new.items or (), strict=True)
    return b"".join([item for before, item in pairs if item != before])


@lru_cache(maxsize=4096)
def _item(region: Region, loaded: LoadedRelease, language: str, key: str, item: Any) -> bytes:
    with in_language(language):
        html = macro_named(region.template, language)(loaded.content, *item)
    return _element(f"{region.name}-{key}", html).element


def _element(name: str, html: str) -> Rendered:
    # One line, as a server-sent event needs. A curator's text may have line breaks.
    inner = html.encode(errors="replace").replace(b"\r", b" ").replace(b"\n", b" ").strip()
    return Rendered(key := _digest(inner), ELEMENT % (name.encode(), key, inner))


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=6).hexdigest().encode()
