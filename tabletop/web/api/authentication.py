"""A write that a cookie authorises needs this site's `Origin`, or else a CSRF token."""

from drf_spectacular.authentication import SessionScheme
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from tabletop.live.refusals import REASONS
from tabletop.web.origins import is_same_origin


def require_own_site(request: Request) -> None:
    if not is_same_origin(request.headers.get("Origin", ""), request.get_host()):
        try:
            SessionAuthentication().enforce_csrf(request)
        except PermissionDenied:
            raise PermissionDenied(REASONS["wrong_origin"], "wrong_origin") from None


class CookieAuthentication(SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        require_own_site(request)


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "tabletop.web.api.authentication.CookieAuthentication"
