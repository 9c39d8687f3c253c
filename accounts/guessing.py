"""Limits on guessing codes. The counts are in the cache, which all processes share."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache

from accounts.limits import Client


class Allowance(NamedTuple):
    wrong_codes: int
    seconds: int


ONE_PERSON = Allowance(20, 60)
COOKIELESS = Allowance(300, 600)  # At one address. They cannot use up its whole allowance.
ONE_ADDRESS = Allowance(600, 600)


@dataclass(frozen=True)
class GuessLimit:
    """A browser's limit is far below its address's. An account has a limit of its own."""

    name: str

    def is_reached(self, client: Client) -> bool:
        allowances = self._own(client) | self._shared(client)
        counts = cache.get_many(allowances) if settings.RATE_LIMITS else {}
        return any(count >= allowances[key].wrong_codes for key, count in counts.items())

    def count(self, client: Client, code: str) -> None:
        digest = hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]
        # Sending one wrong code again finds nothing out, so it costs the neighbours nothing.
        is_new = cache.add(f"{self.name}:tried:{client.address}:{digest}", 1, ONE_ADDRESS.seconds)
        allowances = self._own(client) | (self._shared(client) if is_new else {})
        for key, allowance in allowances.items():
            cache.add(key, 0, allowance.seconds)
            with suppress(ValueError):  # It has just expired.
                cache.incr(key)

    def _own(self, client: Client) -> dict[str, Allowance]:
        person = client.user or client.device
        return {f"{self.name}:person:{person}": ONE_PERSON} if person else {}

    def _shared(self, client: Client) -> dict[str, Allowance]:
        if client.user:
            return {}
        cookieless = {} if client.device else {f"{self.name}:new:{client.address}": COOKIELESS}
        return {f"{self.name}:address:{client.address}": ONE_ADDRESS, **cookieless}
