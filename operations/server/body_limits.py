"""Caps on request bodies, each and together. A body is spooled whole before Django looks at it.

Small bodies are not counted, so no number of large ones can keep a player out.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.utils.translation import gettext_lazy as _

from classroom.permissions import may_teach
from tabletop.live.loop import in_thread
from tabletop.storage import StoreUnavailable
from tabletop.web.live_app import TEXT, Message, Receive, Send, respond

MEGABYTE = 1024 * 1024
SMALL = 64 * 1024
OPEN_LIMIT = MEGABYTE  # For anyone, and for everyone in the API.
PAGE_LIMIT = 32 * MEGABYTE  # Enough to explain why a class list is too large.
ADMIN_LIMIT = 520 * MEGABYTE  # It takes whole packs.
OPEN_TOTAL = 64 * MEGABYTE
TRUSTED_TOTAL = 2 * ADMIN_LIMIT + 4 * PAGE_LIMIT


class Refusal(NamedTuple):
    status: int
    code: str
    detail: Any


TOO_LARGE = Refusal(413, "too_large", _("That request is too large."))
SIGN_IN_FIRST = Refusal(
    413,
    "too_large",
    _(
        "Only a teacher or a curator can send this much, and your sign-in may have ended. "
        "Sign in on another tab, then go back and send it again."
    ),
)
BUSY = Refusal(
    503, "unavailable", _("The server cannot take an upload now. Try again in a minute.")
)


@dataclass
class Pool:
    room: int


class BodyLimits:
    def __init__(self, site: Callable[[Any, Any, Any], Awaitable[None]]) -> None:
        self.site = site
        # Apart, so that strangers cannot use up the room for teachers and curators.
        self.open, self.trusted = Pool(OPEN_TOTAL), Pool(TRUSTED_TOTAL)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = Body(self, scope)

        async def receive_within_limits() -> Message:
            message = await receive()
            body.received += len(message.get("body", b""))
            if refusal := await body.grow_to(body.received):
                await _refuse(refusal, scope, send)
                return {"type": "http.disconnect"}
            return message

        try:
            declared = int(dict(scope["headers"]).get(b"content-length", 0))
            if refusal := await body.grow_to(declared):
                await _refuse(refusal, scope, send)
            else:
                await self.site(scope, receive_within_limits, send)
        finally:
            body.release()


class Body:
    """One request's claim on a pool."""

    def __init__(self, limits: BodyLimits, scope: Message) -> None:
        self.limits, self.scope = limits, scope
        self.pool, self.limit = limits.open, 0
        self.received = self.claimed = 0

    async def grow_to(self, size: int) -> Refusal | None:
        if size <= max(SMALL, self.claimed):
            return None
        if size > (most := _most_for(self.scope["path"])):
            return TOO_LARGE
        if not self.limit:
            try:
                self.limit = min(most, await _allowance(self.scope))
            except StoreUnavailable:
                return BUSY
            self.pool = self.limits.trusted if self.limit > OPEN_LIMIT else self.limits.open
        if size > self.limit:
            return SIGN_IN_FIRST if self.limit == OPEN_LIMIT else TOO_LARGE
        if size - self.claimed > self.pool.room:
            return BUSY
        self.pool.room -= size - self.claimed
        self.claimed = size
        return None

    def release(self) -> None:
        self.pool.room += self.claimed


def _most_for(path: str) -> int:
    if path.startswith("/api/"):
        return OPEN_LIMIT
    return ADMIN_LIMIT if path.startswith("/admin/") else PAGE_LIMIT


async def _allowance(scope: Message) -> int:
    cookies = b";".join(value for name, value in scope["headers"] if name == b"cookie")
    key = parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME)
    return await in_thread(_allowance_of_session, key) if key else OPEN_LIMIT


def _allowance_of_session(key: str) -> int:
    """Anyone can sign up, so an account alone earns nothing."""
    request = HttpRequest()
    request.session = SessionStore(key)
    if (user := auth.get_user(request)).is_staff:
        return ADMIN_LIMIT
    return PAGE_LIMIT if may_teach(user) else OPEN_LIMIT


async def _refuse(refusal: Refusal, scope: Message, send: Send) -> None:
    if scope["path"].startswith("/api/"):
        headers = [(b"content-type", b"application/json")]
        body = msgspec.json.encode({"code": refusal.code, "detail": str(refusal.detail)})
    else:
        headers, body = TEXT, str(refusal.detail).encode()
    await respond(send, refusal.status, headers, body)
