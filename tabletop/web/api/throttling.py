from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from tabletop.live import limits
from tabletop.web.views import client_of


class AddressThrottle(BaseThrottle):
    """DRF's own throttles keep a list of every recent request, which grows with the allowance."""

    def allow_request(self, request: Request, view: object) -> bool:
        limits.API.spend(client_of(request))
        return True
