"""Server-sent events. A stream has no queue: when woken, it sends what differs from last time."""

import asyncio
import math
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from tabletop.engine import require
from tabletop.live import dispatch, tables
from tabletop.live.copies import copy_of
from tabletop.live.loop import live_loop, side_threads, spawn
from tabletop.refusals import EXPECTED
from tabletop.rules import presence
from tabletop.screens.painting import Painter
from tabletop.table import Seat

MAX_FOR_A_TABLE = 120
# So that a page need not be refused in order to learn why its stream has ended.
UNSEATED = b"event: unseated\ndata: no_seat\n\n"

# A whole screen takes milliseconds, so a class starting at once would hold up every other table.
_easel = side_threads(1, "painting")
_open: set["Stream"] = set()


class Stream:
    """A page `pings`, since its connection may die unnoticed. A program's stream speaks for it."""

    __slots__ = (
        *("code", "copy", "device", "name"),
        *("_is_ended", "_lease", "_renew_at", "_waker"),
    )

    def __init__(self, code: str, device: str, *, pings: bool) -> None:
        self._lease = presence.LEASE_SECONDS if pings else presence.STREAM_LEASE_SECONDS
        self.code, self.device = code, device
        self.name = secrets.token_hex(4)
        self.copy = copy_of(code)
        self._waker: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._is_ended = False
        self._renew_at = math.inf

    async def connect(self) -> None:
        require(len(self.copy.watchers) < MAX_FOR_A_TABLE, "too_fast")
        await self._attend()

    async def run(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        """Send the body of a response, until the seat goes or the stream is ended."""
        loop, copy, painter = asyncio.get_running_loop(), self.copy, Painter()
        painted_game: str | None = ""
        copy.watch(self.wake, time.time())
        _open.add(self)
        try:
            while not self._is_ended and (seat := copy.table.seat_of(self.device)):
                self._waker = loop.create_future()
                game = copy.table.game.id if copy.table.game else None
                if game == painted_game:
                    await send(_event(copy.table.version, painter.paint_from(copy.snapshot, seat)))
                else:
                    await send(await self._whole_event(painter, seat))
                painted_game = game
                if copy.snapshot.now > self._renew_at:
                    spawn(self._attend())
                await self._waker
            farewell = b"" if copy.table.seat_of(self.device) else UNSEATED
            await send({"type": "http.response.body", "body": farewell})
        finally:
            _open.discard(self)
            copy.watchers.remove(self.wake)
            spawn(self._hang_up())

    def wake(self) -> None:
        if not self._waker.done():
            self._waker.set_result(None)

    def end(self) -> None:
        self._is_ended = True
        self.wake()

    async def _whole_event(self, painter: Painter, seat: Seat) -> dict[str, Any]:
        table, edition = self.copy.table, self.copy.edition
        # The time is read late, so that the clock is right however long this has queued.
        html = await live_loop().run_in_executor(
            _easel, lambda: painter.paint(table, edition, seat, time.time())
        )
        return _event(table.version, html)

    async def _attend(self) -> None:
        if self._lease == presence.STREAM_LEASE_SECONDS:
            self._renew_at = time.time() + self._lease / 2
        await dispatch.attend(self.code, self.device, stream=self.name, seconds=self._lease)

    async def _hang_up(self) -> None:
        with suppress(*EXPECTED):
            await tables.change(
                self.code,
                lambda table, _, now: presence.hang_up(table, self.device, now, stream=self.name),
            )


def _event(version: int, html: bytes) -> dict[str, Any]:
    body = b"id: %d\ndata: %b\n\n" % (version, html)
    return {"type": "http.response.body", "body": body, "more_body": True}


def end_for(code: str | None = None) -> None:
    for stream in _open:
        if code in (None, stream.code):
            stream.end()


def end_all_soon() -> None:
    """Safe to call from a signal handler."""
    live_loop().call_soon_threadsafe(end_for)
