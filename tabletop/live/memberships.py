"""Ties an account's seats to the sign-in that took them.

A move is checked against its table alone, with no SQL. So when a sign-in ends, its device is taken
off each table: at once where that can be done, and otherwise by the next periodic check.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence, Set
from contextlib import suppress
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Right
from django.dispatch import Signal
from django.utils import timezone

from accounts.devices import Visitor
from accounts.models import PersonalToken
from tabletop.core.engine import Refused
from tabletop.core.rules import seating
from tabletop.live import loop, tables
from tabletop.models import Membership
from tabletop.storage import StoreUnavailable

CHECK_SECONDS = 5
RETRY_SECONDS = 0.5
PASSWORD_ENDING = 16

logger = logging.getLogger(__name__)

# Sent with `code` and `devices`, before they are taken off that table. It may be sent twice.
sign_ins_ended = Signal()


def remember(code: str, visitor: Visitor) -> None:
    """Call this before seating a visitor, so that no seat can outlast its sign-in unnoticed."""
    membership = Membership(table_id=code, device=visitor.device)
    if visitor.user:
        membership.user, membership.sign_in = visitor.user, visitor.sign_in
        membership.password_ending = visitor.user.password[-PASSWORD_ENDING:]
    Membership.objects.bulk_create(
        [membership],
        update_conflicts=True,
        unique_fields=["table", "device"],
        update_fields=["user", "sign_in", "password_ending"],
    )


def release_lapsed(**only: Any) -> None:
    """Release the seats of expired sessions, changed passwords and revoked tokens."""
    session = Session.objects.filter(pk=OuterRef("sign_in"), expire_date__gt=timezone.now())
    token = PersonalToken.objects.filter(digest=OuterRef("sign_in"))
    has_same_password = Q(password_ending=Right("user__password", PASSWORD_ENDING))
    is_live = Q(user__is_active=True) & (Exists(token) | Exists(session) & has_same_password)
    release(Membership.objects.filter(**only).exclude(is_live))


def release(memberships: QuerySet[Membership]) -> None:
    signed_in, by_table = memberships.exclude(sign_in=""), defaultdict(set)
    for code, device in signed_in.values_list("table", "device"):
        by_table[code].add(device)
    for code, devices in by_table.items():
        sign_ins_ended.send(Membership, code=code, devices=devices)
        release_seats([code], devices)
        Membership.objects.filter(table=code, device__in=devices).update(sign_in="")


def release_seats(codes: Sequence[str], devices: Set[str]) -> None:
    async def release_at(code: str) -> None:
        with suppress(Refused):  # The table has gone.
            await tables.change(code, lambda table, _, now: seating.release(table, devices))

    async def release_at_all() -> None:
        await asyncio.gather(*map(release_at, codes))

    loop.run(release_at_all())


async def release_lapsed_forever() -> None:
    while True:
        wait: float = CHECK_SECONDS
        try:
            await loop.in_thread(release_lapsed)
        except StoreUnavailable:
            wait = RETRY_SECONDS
        except Exception:
            logger.exception("Seats could not be released.")
        await asyncio.sleep(wait)
