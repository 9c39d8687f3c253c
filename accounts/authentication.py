"""A write that a cookie authorises needs this site's `Origin`, or else a CSRF token."""

from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from drf_spectacular.authentication import SessionScheme
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

WRONG_ORIGIN = _("That request did not come from this site.")


def is_same_origin(origin: str, host: str) -> bool:
    """For a write that a cookie authorises: browsers attach cookies for any site that asks."""
    try:
        return bool(origin) and (urlsplit(origin).netloc == host or origin == settings.PUBLIC_URL)
    except ValueError:
        return False


def require_own_site(request: Request) -> None:
    if not is_same_origin(request.headers.get("Origin", ""), request.get_host()):
        try:
            SessionAuthentication().enforce_csrf(request)
        except PermissionDenied:
            raise PermissionDenied(WRONG_ORIGIN, "wrong_origin") from None


class CookieAuthentication(SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        require_own_site(request)


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.CookieAuthentication"
