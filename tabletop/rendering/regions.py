"""A screen is a frame with regions in it, each marked by `<!--region NAME-->`.

A region's template is given only the fields that the region names. Those fields are therefore a
complete cache key: it is rendered once for all who see the same, at whatever table, and is sent
only when they change.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import compress, starmap
from operator import attrgetter, ne
from typing import Any, NamedTuple

from packs.releases import LoadedRelease
from tabletop.rendering import placeholders
from tabletop.rendering.templates import in_language, macro_named, render_macro

ELEMENT = b'<div id="%b" data-region="%b">%b</div>'
UNCHANGED = b'<div id="%b-%b" data-region></div>'
BLANK = object()


class Rendered(NamedTuple):
    key: bytes  # Lets a browser skip what it already shows.
    whole: bytes

    def since(self, old: "Rendered") -> bytes:
        return b"" if self.key == old.key else self.whole

    def containing(self, text: bytes) -> bytes:
        return self.whole if text in self.whole else b""


class RenderedList:
    """Its items are rendered only as they are sent."""

    __slots__ = ("_items", "_name", "_render")

    def __init__(self, name: bytes, items: Mapping[str, Any], render: Callable[..., bytes]) -> None:
        self._name, self._items, self._render = name, items, render

    @property
    @lru_cache(maxsize=256)  # noqa: B019 - Seats and tables share lists.
    def whole(self) -> bytes:
        return self._around(starmap(self._render, self._items.items()))

    @lru_cache(maxsize=256)  # noqa: B019
    def since(self, old: "RenderedList") -> bytes:
        items, before = self._items, old._items
        if [*items] == [*before]:
            changed = compress(items.items(), map(ne, items.values(), before.values()))
            return b"".join(starmap(self._render, changed))
        name, render = self._name, self._render
        return self._around(
            [
                UNCHANGED % (name, key.encode()) if before.get(key) == item else render(key, item)
                for key, item in items.items()
            ]
        )

    def _around(self, elements: Iterable[bytes]) -> bytes:
        order = b"[%b]" % " ".join(self._items).encode()  # Each item has a key of its own.
        return ELEMENT % (self._name, order, b"".join(elements))

    @lru_cache(maxsize=256)  # noqa: B019
    def containing(self, text: bytes) -> bytes:
        elements = starmap(self._render, self._items.items())
        return b"".join([each for each in elements if text in each])


class Region:
    """`fields` are dotted paths into a `Screen`. The template knows each by its last part.

    `present` is given the content and those fields by name, and returns more context.
    While the field `only_with` is empty the region is blank, and the others are not even read.
    """

    def __init__(
        self,
        name: str,
        template: str,
        fields: str,
        present: Callable[..., Mapping[str, Any]] = lambda content, **fields: {},
        only_with: str = "",
    ) -> None:
        self.name, self.template, self.present = name, template, present
        self.paths = [path.split(".") for path in fields.split()]
        self.names = [path[-1] for path in self.paths]
        self.read: Callable[[Any], Any] = attrgetter(*fields.split())
        self.has_shown_names = False
        if only_with:
            read, is_shown = self.read, attrgetter(only_with)
            self.read = lambda screen: read(screen) if is_shown(screen) else BLANK
            self.paths.append(only_with.split("."))

    def blank(self) -> Any:
        return _element(self, self.name, "")

    def render(self, loaded: LoadedRelease, language: str, fields: dict[str, Any]) -> Any:
        content = loaded.content_in(language)
        with in_language(language):
            context = fields | {"content": content, **self.present(content, **fields)}
            return _element(self, self.name, render_macro(self.template, context, language))


class ListRegion(Region):
    """A row of cards, say. Each item is rendered by itself, and sent only if it has changed.

    `present` returns a tuple for each item, under a key that becomes the end of its element's id.
    The macro is given the content and then that tuple. Only the macro may translate anything.
    """

    def blank(self) -> Any:
        return RenderedList(self.name.encode(), {}, bytes)

    def render(self, loaded: LoadedRelease, language: str, fields: dict[str, Any]) -> Any:
        items = self.present(loaded.content_in(language), **fields)
        return RenderedList(self.name.encode(), items, partial(_item, self, loaded, language))


class Variant(NamedTuple):
    """A frame for one `Display`, and its files. A controller has its layout's files as well."""

    frame: Region
    stylesheets: Sequence[str] = ()
    scripts: Sequence[str] = ()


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
    whole_room_template: str = ""  # And among the whole-room games, if it is one.
    variants: Mapping[str, Variant] = field(default_factory=dict)  # By display. Else, `frame`.


@lru_cache(maxsize=2048)
def render(region: Region, loaded: LoadedRelease, language: str, values: Any) -> tuple[Any, Any]:
    """The values, so that seats share them too, and their `Rendered` or `RenderedList`."""
    if values is BLANK:
        return values, region.blank()
    names = region.names
    fields = dict(zip(names, values, strict=True)) if len(names) > 1 else {names[0]: values}
    return values, region.render(loaded, language, fields)


@lru_cache(maxsize=4096)
def _item(region: Region, loaded: LoadedRelease, language: str, key: str, item: Any) -> bytes:
    with in_language(language):
        html = macro_named(region.template, language)(loaded.content_in(language), *item)
    return _element(region, f"{region.name}-{key}", html).whole


def _element(region: Region, name: str, html: str) -> Rendered:
    inner, digests = placeholders.encode(html)
    region.has_shown_names |= bool(digests)
    key = hashlib.blake2b(inner, digest_size=6).hexdigest().encode() + digests
    return Rendered(key, ELEMENT % (name.encode(), key, inner))
