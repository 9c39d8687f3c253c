"""Who is asking, with or without an account.

A browser keeps a random key in a cookie, and a program sends one as a bearer token. Only the
key's hash, the device, is ever stored.
"""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import User

COOKIE = "device"
COOKIE_SECONDS = 365 * 24 * 3600
_ISSUED = "macguffin.device_key"


@dataclass(frozen=True)
class Visitor:
    device: str
    user: User | None = None


def new_key() -> str:
    return secrets.token_urlsafe(24)


def device_for(key: str) -> str:
    return hashlib.blake2b(key.encode(), digest_size=16).hexdigest()


def bearer_key(authorization: str) -> str:
    """The key in an `Authorization` header, or nothing if that is of another scheme."""
    scheme, _, key = authorization.partition(" ")
    return key if scheme.lower() == "bearer" else ""


def issue_key(request: HttpRequest) -> str:
    """Give this browser a new key, which parts it from every seat that it held."""
    key = request.META[_ISSUED] = new_key()
    return key


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def visitor_of(request: HttpRequest) -> Visitor:
    key = request.META.get(_ISSUED) or request.COOKIES.get(COOKIE) or issue_key(request)
    return Visitor(device_for(key), user_of(request))


def device_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def store_issued_key(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if key := request.META.get(_ISSUED):
            response.set_cookie(
                COOKIE,
                key,
                max_age=COOKIE_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return store_issued_key
