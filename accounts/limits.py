"""Rate limits, counted by each process. A whole school behind one address stays under them."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from accounts.devices import COOKIE, device_for, user_of

MAX_TRACKED = 50_000


class TooFast(Exception):
    pass


class Client(NamedTuple):
    """Whom to count a request against."""

    address: str
    device: str = ""  # Only if its cookie came with the request.
    user: int | None = None


@dataclass
class Limit:
    """A leaky bucket for each key."""

    per_minute: float
    burst: int
    _empty_at: dict[str, float] = field(default_factory=dict)

    def check(self, key: str) -> None:
        backlog = self._empty_at.get(key, 0) - time.monotonic()
        if backlog * self.per_minute / 60 > self.burst - 1 and settings.RATE_LIMITS:
            raise TooFast

    def spend(self, key: str) -> None:
        self.check(key)
        now = time.monotonic()
        if len(self._empty_at) > MAX_TRACKED:
            busiest = sorted(self._empty_at.items(), key=lambda item: item[1])[MAX_TRACKED // 2 :]
            self._empty_at = dict(busiest)
        self._empty_at[key] = max(now, self._empty_at.get(key, 0)) + 60 / self.per_minute


@dataclass(frozen=True)
class SharedLimit:
    """An address's allowance, which no one browser can use up. Each account has one of its own."""

    whole: Limit
    each_browser: Limit

    def spend(self, client: Client) -> None:
        if client.user:
            self.whole.spend(f"user {client.user}")
        elif client.device:
            self.each_browser.spend(client.device)
            self.whole.spend(client.address)
        else:
            self.whole.spend(f"programs at {client.address}")


def client_of(request: HttpRequest) -> Client:
    user, key = user_of(request), request.COOKIES.get(COOKIE)
    device = device_for(key) if key else ""
    return Client(request.META["REMOTE_ADDR"], device, user.pk if user else None)
