"""Keeps a new recovery code or token for a few minutes, so that its page can be reloaded.

The session holds it under a one-time pad, and a cookie holds the pad. So it cannot be read from
the database or a backup, nor from the browser once its owner has signed out.
"""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

KEEP_SECONDS = 15 * 60


def keep(request: HttpRequest, response: HttpResponse, name: str, secret: str) -> None:
    pad = secrets.token_bytes(len(secret.encode()))
    request.session[name] = sealed = _xor(secret.encode(), pad).hex()
    response.set_signed_cookie(
        name,
        pad.hex(),
        salt=sealed,
        max_age=KEEP_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def read(request: HttpRequest, name: str) -> str:
    """The secret, or nothing once it is forgotten or too old."""
    sealed = request.session.get(name, "")
    pad = request.get_signed_cookie(name, default="", salt=sealed, max_age=KEEP_SECONDS)
    return _xor(bytes.fromhex(sealed), bytes.fromhex(pad)).decode() if pad else ""


def forget(request: HttpRequest, name: str) -> None:
    request.session.pop(name, None)


def _xor(data: bytes, pad: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, pad, strict=True))
