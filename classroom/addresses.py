from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse

from hosts.network import is_loopback
from hosts.public_urls import public_url


class Address(NamedTuple):
    """Where pupils are told to go."""

    url: str
    to_type: str
    is_local: bool  # No other device can open it.


def address_for_pupils(request: HttpRequest, view_name: str) -> Address:
    parts = urlsplit(url := public_url(request, reverse(view_name)))
    is_local = is_loopback(parts.hostname or "")
    return Address(url, parts.netloc + parts.path.rstrip("/"), is_local)
