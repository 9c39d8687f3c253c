"""Keeps table codes from being guessed, without ever refusing someone who has a seat."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.guessing import GuessLimit
from accounts.limits import Client
from tabletop.core import codes
from tabletop.core.engine import Refused, require
from tabletop.live import loop, tables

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
