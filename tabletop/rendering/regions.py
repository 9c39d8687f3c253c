"""A screen is a frame with regions in it, each marked by `<!--region NAME-->`.

A region's template is given only the fields that the region names. Those fields are therefore a
complete cache key: it is rendered once for all who see the same, and sent only when they change.
"""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from packs.releases import LoadedRelease

_WHITESPACE = re.compile(r"[ \t\r\n]+")


class Region:
    """`fields` are dotted paths into a `Screen`. The template knows each by its last part.

    `present` is given the content and those fields by name, and returns more context.
    """

    def __init__(
        self,
        name: str,
        template: str,
        fields: str,
        present: Callable[..., Mapping[str, Any]] | None = None,
    ) -> None:
        self.name, self.template, self.present = name, template, present
        self.paths = [path.split(".") for path in fields.split()]
        self.names = [path[-1] for path in self.paths]
        self.read = attrgetter(*fields.split())


@dataclass(frozen=True)
class Layout:
    """A game's screens. Its regions must include `briefing` and `options`, for the lobby."""

    frame: Region
    regions: Sequence[Region]
    stylesheets: Sequence[str]
    scripts: Sequence[str]
    home_template: str  # Its card on the home page.


class Rendered(NamedTuple):
    html: bytes
    key: bytes  # Lets a browser skip what it already shows.


@lru_cache(maxsize=1024)
def render(region: Region, loaded: LoadedRelease, values: Any) -> Rendered:
    fields = dict(zip(region.names, values if region.names[1:] else [values], strict=True))
    presented = region.present(loaded.content, **fields) if region.present else {}
    text = render_to_string(region.template, {"content": loaded.content, **fields, **presented})
    # One line, as a server-sent event needs.
    html = _WHITESPACE.sub(" ", text).strip().encode(errors="replace")
    return Rendered(html, hashlib.blake2b(html, digest_size=6).hexdigest().encode())
