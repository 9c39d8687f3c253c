"""Limits on guessing codes. The counts are in the cache, which all processes share."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from tabletop.core import codes
from tabletop.core.engine import Refused, require
from tabletop.live import loop, tables
from tabletop.live.limits import Client
from tabletop.storage import StoreUnavailable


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
        with _cache_errors():
            counts = cache.get_many(allowances) if settings.RATE_LIMITS else {}
        return any(count >= allowances[key].wrong_codes for key, count in counts.items())

    def count(self, client: Client, code: str) -> None:
        digest = hashlib.sha256(code.encode(errors="replace")).hexdigest()[:16]
        with _cache_errors():
            # Sending one wrong code again finds nothing out, so it costs the neighbours nothing.
            is_new = cache.add(
                f"{self.name}:tried:{client.address}:{digest}", 1, ONE_ADDRESS.seconds
            )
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


TABLE_CODES = GuessLimit("wrong-table-codes")
_UNSEATED = ("no_table", "no_seat", "table_lost")


@contextmanager
def guarded(typed: str, client: Client, device: str) -> Iterator[str]:
    """For a request that anyone with the code may make. Gives the code, tidied."""
    if TABLE_CODES.is_reached(client):
        require(_is_seated(typed, device), "too_fast")
    try:
        yield codes.parse(typed)
    except Refused as refusal:
        if refusal.reason == "no_table":
            TABLE_CODES.count(client, typed)
        raise


def may_be_guess(error: Exception) -> bool:
    return isinstance(error, Refused) and error.reason in _UNSEATED


def answer_guess(refusal: Refused, client: Client, typed: str) -> Refused:
    """For a request that needed a seat and had none. A guesser is not told if the table exists."""
    if TABLE_CODES.is_reached(client):
        return Refused("too_fast")
    if refusal.reason == "no_table":
        TABLE_CODES.count(client, typed)
    return refusal


def _is_seated(typed: str, device: str) -> bool:
    try:
        return loop.run(tables.read(codes.parse(typed))).seat_of(device) is not None
    except Refused:
        return False


@contextmanager
def _cache_errors() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise StoreUnavailable from error
