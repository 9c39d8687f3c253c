"""Renders one seat's screen: everything at first, and after that only what has changed."""

import hashlib
import re
from functools import lru_cache
from operator import ne

from msgspec import Struct
from msgspec.structs import astuple, replace

from tabletop.core.registry import kind_of
from tabletop.core.table import Seat
from tabletop.rendering import shared_regions
from tabletop.rendering.regions import Region, Rendered, difference, render, whole
from tabletop.rendering.screen import Screen
from tabletop.rendering.snapshots import Snapshot

_MARKER = re.compile(rb"<!--region ([\w-]+)-->")

Changes = tuple[bool, ...]  # For each field of a struct. Empty if none has changed.


class Frame:
    """A rendered frame, cut at its markers."""

    def __init__(self, element: bytes, kind: str, view_fields: tuple[str, ...]) -> None:
        known = {r.name: r for r in (*shared_regions.REGIONS, *kind_of(kind).layout.regions)}
        parts = _MARKER.split(element.partition(b">")[2])
        self.pieces, self.regions = parts[::2], [known[name.decode()] for name in parts[1::2]]
        self._view_fields = view_fields
        self.readers = lru_cache(maxsize=256)(self._readers)

    def _readers(self, of_screen: Changes, of_view: Changes) -> list[tuple[int, Region]]:
        """The regions that read any changed field, each with its place in the frame."""
        screen = dict(zip(Screen.__struct_fields__, of_screen, strict=False))
        view = dict(zip(self._view_fields, of_view, strict=False))

        def has_changed(field: str, within: str = "", *deeper: str) -> bool:
            # A property of the view may depend on any of it.
            return view.get(within, any(of_view)) if field == "game" else screen.get(field, False)

        regions = enumerate(self.regions)
        return [each for each in regions if any(has_changed(*path) for path in each[1].paths)]


_frame_of = lru_cache(maxsize=128)(Frame)


class Renderer:
    __slots__ = ("_frame", "_language", "_screen", "_shown", "_stage", "_surroundings")
    _frame: Frame
    _screen: Screen
    _shown: list[Rendered]  # For each of the frame's regions.

    def __init__(self, language: str) -> None:
        self._language = language
        self._stage: tuple[object, ...] = ()
        self._surroundings: object = None

    def render(self, snapshot: Snapshot, seat: Seat) -> bytes:
        if snapshot.surroundings is self._surroundings:
            screen, changes = replace(self._screen, game=snapshot.view_for(seat)), ()
            return snapshot.stamp + self._render_changes(snapshot, screen, changes)
        self._surroundings = snapshot.surroundings
        screen = snapshot.screen_for(seat, self._language)
        if screen.game is not None:
            frame = kind_of(screen.kind).layout.frame
        else:
            frame = shared_regions.LOBBY if seat.is_admitted else shared_regions.OUTSIDE
        stage = (frame, snapshot.loaded, frame.read(screen), screen.game_id)
        if stage == self._stage:
            return snapshot.stamp + self._render_changes(
                snapshot, screen, _changes(self._screen, screen)
            )
        self._stage = stage
        return snapshot.stamp + self._render_whole(snapshot, screen, frame)

    def fingerprint(self) -> bytes:
        """The same for as long as the screen is."""
        shown = map(whole, self._frame.regions, self._shown)
        html = b"".join([self._screen.game_id.encode(), *self._frame.pieces, *shown])
        return hashlib.blake2b(html, digest_size=8).hexdigest().encode()

    def _render_changes(self, snapshot: Snapshot, screen: Screen, changes: Changes) -> bytes:
        before, self._screen, shown, html = self._screen, screen, self._shown, b""
        for place, region in self._frame.readers(changes, _changes(before.game, screen.game)):
            if (values := region.read(screen)) != region.read(before):
                old = shown[place]
                shown[place] = render(region, snapshot.loaded, self._language, values)
                html += difference(region, old, shown[place])
        return html

    def _render_whole(self, snapshot: Snapshot, screen: Screen, frame: Region) -> bytes:
        def rendered(region: Region) -> Rendered:
            return render(region, snapshot.loaded, self._language, region.read(screen))

        key, element, _items = rendered(frame)
        view_fields = () if screen.game is None else screen.game.__struct_fields__
        self._screen, self._frame = screen, _frame_of(element, screen.kind, view_fields)
        self._shown = list(map(rendered, self._frame.regions))
        regions = [*map(whole, self._frame.regions, self._shown), b""]
        game, kind = screen.game_id.encode(), screen.kind.encode()
        opening = b'<div id="stage" data-region="%b%b" data-game="%b" data-kind="%b">'
        inner = b"".join(map(bytes.__add__, self._frame.pieces, regions))
        return opening % (key, game, game, kind) + inner


def _changes(old: Struct, new: Struct) -> Changes:
    return () if old is new else tuple(map(ne, astuple(old), astuple(new)))
