"""Renders one seat's screen: everything at first, and after that only what has changed."""

import hashlib
import re
from functools import cache, lru_cache
from itertools import starmap
from operator import ne
from typing import Any

from django.templatetags.static import static
from msgspec.structs import astuple

from packs.releases import LoadedRelease
from tabletop.core.registry import kind_of
from tabletop.core.table import Seat
from tabletop.rendering import placeholders, shared_regions
from tabletop.rendering.placeholders import Names
from tabletop.rendering.regions import Region, render
from tabletop.rendering.screen import Screen
from tabletop.rendering.snapshots import Snapshot

SCREEN = b'<div id="screen" data-region="%b%b-%b-%b" data-game="%b" data-kind="%b" %b>'
_MARKER = re.compile(rb"<!--region ([\w-]+)-->")

Changes = bytes  # A flag for each field of a struct. Empty if none has changed.


class Frame:
    """A rendered frame, cut at its markers."""

    def __init__(self, element: bytes, kind: str, view_fields: tuple[str, ...]) -> None:
        known = {r.name: r for r in (*shared_regions.REGIONS, *kind_of(kind).layout.regions)}
        parts = _MARKER.split(element.partition(b">")[2])
        self.pieces, self.regions = parts[::2], [known[name.decode()] for name in parts[1::2]]
        self._view_fields = view_fields
        self.readers = lru_cache(maxsize=256)(self._readers)

    def _readers(self, of_screen: Changes, of_view: Changes) -> list[Region]:
        """The regions that read any changed field."""
        screen = dict(zip(Screen.__struct_fields__, of_screen, strict=False))
        view = dict(zip(self._view_fields, of_view, strict=False))

        def has_changed(field: str, within: str = "", *deeper: str) -> int:
            # A property of the view may depend on any of it.
            return view.get(within, any(of_view)) if field == "game" else screen.get(field, 0)

        return [each for each in self.regions if any(starmap(has_changed, each.paths))]


_frame_of = lru_cache(maxsize=128)(Frame)


class Renderer:
    __slots__ = ("_frame", "_language", "_screen", "_shown", "_source", "_surroundings", "_view")
    _frame: Frame
    _screen: Screen
    _view: tuple[Any, ...]  # The fields of the screen's view of the game.
    _shown: dict[Region, tuple[Any, Any]]  # The values that each read, and what it made of them.

    def __init__(self, language: str) -> None:
        self._language = language
        self._source: tuple[object, ...] = ()
        self._surroundings: object = None

    def render(self, snapshot: Snapshot, seat: Seat) -> bytes:
        if snapshot.surroundings is self._surroundings:
            self._screen.game = snapshot.view_for(seat)
            html = self._render_changes(snapshot.loaded, b"")
        else:
            html = self._render_new_screen(snapshot, seat)
        if placeholders.MARK in html:
            html = placeholders.fill(html, self._screen.names)
        return snapshot.clock + html

    def fingerprint(self) -> bytes:
        """The same for as long as the screen is."""
        screen, shown = self._screen, [self._shown[each][1].whole for each in self._frame.regions]
        about = f"{screen.game_id}{screen.display}{screen.names!a}".encode()
        html = b"".join([about, *self._frame.pieces, *shown])
        return hashlib.blake2b(html, digest_size=8).hexdigest().encode()

    def _render_new_screen(self, snapshot: Snapshot, seat: Seat) -> bytes:
        self._surroundings = snapshot.surroundings
        screen = snapshot.screen_for(seat, self._language)
        frame = _frame_for(screen, seat)
        source = (snapshot.loaded, screen.game_id, frame, frame.read(screen), screen.display)
        if source != self._source:
            if source[:2] != self._source[:2]:  # One game's frames share many regions.
                self._shown = {}
            self._source, self._screen = source, screen
            return self._render_whole(snapshot.loaded, frame)
        before, self._screen = self._screen, screen
        before.game = screen.game  # The view is compared apart, field by field.
        changes = bytes(map(ne, astuple(before), astuple(screen)))
        html = self._render_changes(snapshot.loaded, changes)
        return html if before.names == screen.names else html + self._renamed_since(before.names)

    def _renamed_since(self, old: Names) -> bytes:
        """Whatever shows a name that has changed, to be filled in again."""
        digests = [placeholders.digest_of(seat) for seat, _ in {*old} - {*self._screen.names}]
        shown = [self._shown[each][1] for each in self._frame.regions if each.has_shown_names]
        return b"".join([each.containing(digest) for digest in digests for each in shown])

    def _render_changes(self, loaded: LoadedRelease, of_screen: Changes) -> bytes:
        screen, shown, html = self._screen, self._shown, b""
        before, self._view = self._view, astuple(screen.game) if screen.game else ()
        for region in self._frame.readers(of_screen, bytes(map(ne, before, self._view))):
            old_values, old = shown[region]
            if (values := region.read(screen)) != old_values:
                _, new = shown[region] = render(region, loaded, self._language, values)
                html += new.since(old)
        return html

    def _render_whole(self, loaded: LoadedRelease, frame: Region) -> bytes:
        screen, view = self._screen, self._screen.game
        _, (key, element) = render(frame, loaded, self._language, frame.read(screen))
        self._view = astuple(view) if view else ()
        self._frame = _frame_of(element, screen.kind, view.__struct_fields__ if view else ())
        game, kind, display = screen.game_id.encode(), screen.kind.encode(), screen.display.encode()
        attributes = _display_attributes(screen.kind, screen.display)
        shown, parts = self._shown, [SCREEN % (key, game, kind, display, game, kind, attributes)]
        for piece, region in zip(self._frame.pieces, self._frame.regions, strict=False):
            values = region.read(screen)
            if region not in shown or shown[region][0] != values:
                shown[region] = render(region, loaded, self._language, values)
            parts += piece, shown[region][1].whole
        return b"".join([*parts, self._frame.pieces[-1]])


def _frame_for(screen: Screen, seat: Seat) -> Region:
    if screen.game is not None:
        layout = kind_of(screen.kind).layout
        return layout.variants.get(screen.display, layout).frame
    if not seat.is_admitted:
        return shared_regions.OUTSIDE_FRAMES.get(screen.display, shared_regions.OUTSIDE)
    variant = shared_regions.LOBBY_VARIANTS.get(screen.display)
    return variant.frame if variant else shared_regions.LOBBY


@cache
def _display_attributes(kind: str, display: str) -> bytes:
    """The page fetches a display's files before it shows it, and already in the lobby."""
    variants = (
        shared_regions.LOBBY_VARIANTS.get(display),
        kind_of(kind).layout.variants.get(display),
    )
    files = [
        static(file) for each in variants if each for file in (*each.stylesheets, *each.scripts)
    ]
    return f'data-display="{display}" data-files="{" ".join(files)}"'.encode()
