"""Paints one seat's screen: everything at first, and after that only what has changed."""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from operator import ne

from msgspec import Struct
from msgspec.structs import astuple, replace

from packs.releases import LoadedRelease
from tabletop.core.registry import kind_of
from tabletop.core.table import Seat, Table
from tabletop.rendering import shared_regions
from tabletop.rendering.regions import Region, Rendered, render
from tabletop.rendering.screen import Screen, screen_for
from tabletop.rendering.snapshots import Snapshot

_MARKER = re.compile(rb"<!--region ([\w-]+)-->")


@dataclass(eq=False)
class Plan:
    """A frame, cut at its markers."""

    pieces: list[bytes]
    regions: list[Region]
    readers: dict[str, list[Region]]  # Of each field of a screen.
    view_readers: dict[str, list[Region]]  # Of each field of the game's view.


class Renderer:
    __slots__ = ("_loaded", "_frame", "_plan", "_screen", "_serial", "_stage")
    _loaded: LoadedRelease
    _frame: Rendered
    _plan: Plan
    _screen: Screen

    def __init__(self) -> None:
        self._stage: tuple[object, ...] = ()
        self._serial = -1  # Of the snapshot that it last painted.

    def render(self, table: Table, loaded: LoadedRelease, seat: Seat, now: float) -> bytes:
        return self.render_from(Snapshot(table, loaded, now), seat)

    def render_from(self, snapshot: Snapshot, seat: Seat) -> bytes:
        is_amendment, self._serial = snapshot.amends == self._serial, snapshot.serial
        return snapshot.stamp + (
            self._amend(snapshot) if is_amendment else self._repaint(snapshot, seat)
        )

    def fingerprint(self) -> bytes:
        """The same for as long as the screen is."""
        keys = [self._frame.key, self._screen.game_id.encode()]
        keys += [self._render(region).key for region in self._plan.regions]
        return hashlib.blake2b(b"".join(keys), digest_size=8).hexdigest().encode()

    def _amend(self, snapshot: Snapshot) -> bytes:
        before, plan = self._screen, self._plan
        if before.game is None or not snapshot.amendments:
            return b""
        self._screen = replace(before, game=replace(before.game, **snapshot.amendments))
        # The same fields have changed for every seat, so the same regions have.
        if (regions := snapshot.amended_regions.get(plan)) is None:
            readers = set(plan.readers["game"])
            readers.update(*map(plan.view_readers.__getitem__, snapshot.amendments))
            regions = snapshot.amended_regions[plan] = self._changed_among(readers, before)
        return b"".join(map(self._paint_region, regions))

    def _repaint(self, snapshot: Snapshot, seat: Seat) -> bytes:
        screen, loaded = screen_for(snapshot.table, seat, snapshot.now), snapshot.loaded
        if screen.game is not None:
            frame = kind_of(screen.kind).layout.frame
        else:
            frame = shared_regions.LOBBY if seat.is_admitted else shared_regions.OUTSIDE
        stage = (frame, loaded, frame.read(screen), screen.game_id)
        if stage == self._stage:
            before, self._screen = self._screen, screen
            return b"".join(map(self._paint_region, self._changed_since(before)))
        self._stage, self._loaded, self._screen = stage, loaded, screen
        return self._paint_stage(render(*stage[:3]))

    def _changed_since(self, before: Screen) -> list[Region]:
        """Most moves change a field or two, so only the regions that read those are looked at."""
        screen, plan = self._screen, self._plan
        candidates = _readers_of_changes(plan.readers, before, screen)
        if screen.game is not None:
            candidates |= _readers_of_changes(plan.view_readers, before.game, screen.game)
        return self._changed_among(candidates, before)

    def _changed_among(self, candidates: set[Region], before: Screen) -> list[Region]:
        screen = self._screen
        changed = [region for region in candidates if region.read(before) != region.read(screen)]
        return sorted(changed, key=self._plan.regions.index)

    def _paint_stage(self, frame: Rendered) -> bytes:
        screen = self._screen
        view_fields = () if screen.game is None else screen.game.__struct_fields__
        self._frame, self._plan = frame, _plan_of(frame.html, screen.kind, view_fields)
        regions = [*map(self._paint_region, self._plan.regions), b""]
        html = b"".join(map(bytes.__add__, self._plan.pieces, regions))
        game, kind = screen.game_id.encode(), screen.kind.encode()
        opening = b'<div id="stage" data-region="%b%b" data-game="%b" data-kind="%b">'
        return opening % (frame.key, game, game, kind) + html + b"</div>"

    def _paint_region(self, region: Region) -> bytes:
        html, key = self._render(region)
        return b'<div id="%b" data-region="%b">%b</div>' % (region.name.encode(), key, html)

    def _render(self, region: Region) -> Rendered:
        return render(region, self._loaded, region.read(self._screen))


def _readers_of_changes(readers: dict[str, list[Region]], old: Struct, new: Struct) -> set[Region]:
    found: set[Region] = set()
    for field in compress(new.__struct_fields__, map(ne, astuple(old), astuple(new))):
        found.update(readers.get(field, ()))
    return found


@lru_cache(maxsize=128)
def _plan_of(frame: bytes, kind: str, view_fields: tuple[str, ...]) -> Plan:
    known = {
        region.name: region for region in (*shared_regions.REGIONS, *kind_of(kind).layout.regions)
    }
    parts = _MARKER.split(frame)
    regions = [known[name.decode()] for name in parts[1::2]]
    plan = Plan(parts[::2], regions, defaultdict(list), defaultdict(list))
    for region in regions:
        for field, *within in region.paths:
            # A property of the view may depend on any of it, and so counts as reading it all.
            if field == "game" and within and within[0] in view_fields:
                plan.view_readers[within[0]].append(region)
            else:
                plan.readers[field].append(region)
    return plan
