"""Which accounts have been signed in to on a browser, so that strangers cannot lock them out of it.

The cookie holds a random id, then a proof for each account. A proof names nobody, signs nobody in,
and lapses with the password, so whoever knew an old one keeps no extra guesses at the new one.
"""

import secrets
from collections.abc import Callable
from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User

COOKIE = "known_browser"
COOKIE_SECONDS = 365 * 24 * 3600
MAX_ACCOUNTS = 30
_CHANGED = "macguffin.known_browser"


def id_if_known(request: HttpRequest, user: User) -> str | None:
    """A name for this person at this browser, if they have been signed in on it."""
    browser, proofs = _read(request)
    proof = _proof(browser, user)
    if any(constant_time_compare(proof, each) for each in proofs):
        return proof
    return _proof(request.session.session_key or "", user) if request.user == user else None


@receiver([user_logged_in, user_logged_out, password_changed, password_reset])
def remember(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user is None or user.pk is None or not user.has_usable_password():
        return
    browser, proofs = _read(request)
    browser = browser or secrets.token_hex(8)
    latest_first = list(dict.fromkeys([_proof(browser, user), *proofs]))
    request.META[_CHANGED] = ".".join([browser, *latest_first[:MAX_ACCOUNTS]])


def known_browser_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def store_proofs(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if value := request.META.get(_CHANGED):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, value, COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return store_proofs


def _read(request: HttpRequest) -> tuple[str, list[str]]:
    value = request.META.get(_CHANGED) or request.COOKIES.get(COOKIE, "")
    browser, *proofs = value.split(".")
    return browser, proofs


def _proof(browser: str, user: User) -> str:
    signed = ascii((browser, user.pk, user.password))
    return salted_hmac(__name__, signed, algorithm="sha256").hexdigest()[:20]
