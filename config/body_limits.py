"""Caps on request bodies. A body is spooled whole before Django looks at it."""

from collections.abc import Awaitable, Callable
from typing import Any

from tabletop.live.app import TEXT, Message, Receive, Send, respond

MEGABYTE = 1024 * 1024
LIMITS = {"/admin/": 520 * MEGABYTE, "/api/": MEGABYTE}  # The admin takes whole packs.
DEFAULT_LIMIT = 32 * MEGABYTE  # Enough to explain why a class list is too large.
REFUSAL = (TEXT, b"That is too large.")
API_REFUSAL = (
    [(b"content-type", b"application/json")],
    b'{"code": "too_large", "detail": "That request is too large."}',
)


class BodyLimits:
    def __init__(self, site: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self.site = site

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        limits = (limit for prefix, limit in LIMITS.items() if scope["path"].startswith(prefix))
        room = next(limits, DEFAULT_LIMIT)

        async def refuse() -> None:
            headers, body = API_REFUSAL if scope["path"].startswith("/api/") else REFUSAL
            await respond(send, 413, [(b"connection", b"close"), *headers], body)

        async def receive_within_limit() -> Message:
            nonlocal room
            message = await receive()
            if (room := room - len(message.get("body", b""))) >= 0:
                return message
            await refuse()
            return {"type": "http.disconnect"}

        if int(dict(scope["headers"]).get(b"content-length", 0)) > room:
            await refuse()
        else:
            await self.site(scope, receive_within_limit, send)
