"""Limits on requests that are still arriving, which uvicorn would wait for without end.

A move arrives in an instant. So when too many requests are unfinished, the quietest are dropped,
and nobody new is ever refused.
"""

import asyncio
import ctypes
import math
import sys
import time

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

KILOBYTE = 1024
PATIENCE_SECONDS = 20
SLOWEST_RATE = 4 * KILOBYTE  # A second. An upload that keeps this up has no deadline.
MAX_HEAD = 64 * KILOBYTE
MAX_HEADERS = 200
MOST_HELD = 128 * KILOBYTE  # Of one request. The rest of a body is on the disk.
TOTAL_HELD = 16 * KILOBYTE * KILOBYTE
MAX_UNFINISHED = 4096
# A browser shows a refusal only once it has sent its whole form, so this much is read and dropped.
MAX_DISCARDED = 64 * KILOBYTE * KILOBYTE

HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-length: 0\r\nconnection: close\r\n\r\n"
)


class Unfinished:
    """Connections that owe the server a request, or the rest of one, the quietest first."""

    def __init__(self) -> None:
        self.most = MAX_UNFINISHED
        self._held: dict[Connection, int] = {}
        self._total = self._peak = 0

    def note(self, connection: "Connection", received: int) -> None:
        self.forget(connection)
        self._held[connection] = held = min(received, MOST_HELD)
        self._total += held
        self._peak = max(self._peak, self._total)
        while self._total > TOTAL_HELD:
            self._drop(next(each for each, held in self._held.items() if held))
        if len(self._held) > self.most:
            self._drop(next(iter(self._held)))

    def forget(self, connection: "Connection") -> None:
        self._total -= self._held.pop(connection, 0)

    def drop_overdue(self) -> None:
        now = time.monotonic()
        for connection in [each for each in self._held if each.due < now]:
            self._drop(connection)

    def give_memory_back(self) -> None:
        """After a flood, since glibc would keep for good what has been freed."""
        if self._peak - self._total > TOTAL_HELD / 4 and sys.platform == "linux":
            self._peak = self._total
            if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
                trim(0)

    def _drop(self, connection: "Connection") -> None:
        self.forget(connection)
        connection.transport.abort()


unfinished = Unfinished()
_chunks: list[tuple[asyncio.Transport, bytes]] = []  # To be written in the next turn.


def _write_chunks() -> None:
    """All at once, since taking turns with rendering would empty the CPU's caches for both."""
    chunks = _chunks.copy()
    _chunks.clear()
    for transport, chunk in chunks:
        if not transport.is_closing():
            transport.write(chunk)


class Connection(HttpToolsProtocol):
    due: float
    _closes_at = math.inf  # Unless another request comes.
    _last_whole: object = None  # The scope of the latest request that has arrived in full.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = {**self.app_state, "write_chunk": self.write_chunk}
        self._expect_request()
        unfinished.note(self, 0)

    def connection_lost(self, exc: Exception | None) -> None:
        unfinished.forget(self)
        self.app_state = {}  # Or this cycle would keep the connection until a collection.
        super().connection_lost(exc)

    def write_chunk(self, body: bytes) -> bool:
        """For a stream that has begun: what ASGI's `send` does, with no task to await it."""
        if self.transport.is_closing():
            return False
        if not _chunks:
            self.loop.call_soon(_write_chunks)
        _chunks.append((self.transport, b"%x\r\n%b\r\n" % (len(body), body)))
        return not self.flow.write_paused

    def data_received(self, data: bytes) -> None:
        earlier, self._closes_at = self._last_whole, math.inf
        super().data_received(data)
        if self._last_whole is self.scope and self.scope is not earlier:
            unfinished.forget(self)
            return
        if self._timed_after is not self._last_whole:
            self._expect_request()
        self._received += len(data)
        self.due = min(self.due + len(data) / SLOWEST_RATE, time.monotonic() + PATIENCE_SECONDS)
        has_head = self.cycle and self.cycle.scope is self.scope is not self._last_whole
        if (not has_head and self._received > MAX_HEAD) or len(self.headers or ()) > MAX_HEADERS:
            self.transport.write(HEAD_TOO_LARGE)
            self.transport.close()
        elif has_head and self.cycle.response_complete and self._received > MAX_DISCARDED:
            self.transport.close()
        unfinished.note(self, self._received)

    def on_message_complete(self) -> None:
        self._last_whole = self.scope
        super().on_message_complete()
        if self.cycle.response_complete:  # It was answered early, and is idle only from now.
            self._closes_at = time.monotonic() + self.timeout_keep_alive

    def on_response_complete(self) -> None:
        if self.pipeline or self.flow.read_paused:
            super().on_response_complete()
        else:  # uvicorn would set a timer for every move, and cancel it for the next.
            self._closes_at = time.monotonic() + self.timeout_keep_alive

    def close_if_idle(self, now: float) -> None:
        if self._closes_at < now:
            self.transport.close()

    def _expect_request(self) -> None:
        self._timed_after, self._received = self._last_whole, 0
        self.due = time.monotonic() + PATIENCE_SECONDS
