"""Keeps tables in step with accounts, as their owners sign in and out, and are deleted."""

from collections.abc import Callable, Collection, Sequence, Set
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.devices import Visitor
from accounts.models import PersonalToken, Result, User
from accounts.services import claim_results
from accounts.signals import account_closing, guest_signed_in
from tabletop import services
from tabletop.core.engine import Refused
from tabletop.core.messages import Message, message
from tabletop.core.rules import seating
from tabletop.core.table import Role, Seat, Table
from tabletop.live import loop, memberships, tables
from tabletop.models import GameRecord, Membership
from tabletop.results.archive import game_archived
from tabletop.selectors import RECENT_TABLES
from tabletop.storage import StoreUnavailable


@receiver(guest_signed_in)
def welcome_former_guest(visitor: Visitor, guest_device: str, **kwargs: Any) -> None:
    # Live code reaches SQL from other threads, and would wait for ever on an open transaction.
    transaction.on_commit(partial(_adopt_guest, visitor, guest_device))


@receiver(user_logged_out)
def release_on_sign_out(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and user.pk:  # A deleted account has left its seats already.
        ending = Membership.objects.filter(user=user.pk, sign_in=request.session.session_key)
        _try_on_commit(partial(memberships.release, ending))


@receiver(post_save, sender=User)
def release_on_new_password(
    instance: User, created: bool, update_fields: Set[str] | None, **kwargs: Any
) -> None:
    if not created and (update_fields is None or update_fields & {"password", "is_active"}):
        release_lapsed_seats([instance.pk])


@receiver(post_delete, sender=PersonalToken)
def release_on_revoking(instance: PersonalToken, **kwargs: Any) -> None:
    release_lapsed_seats([instance.user_id])


def release_lapsed_seats(users: Collection[int]) -> None:
    _try_on_commit(partial(memberships.release_lapsed, user__in=users))


def _try_on_commit(release: Callable[[], None]) -> None:
    def attempt() -> None:
        with suppress(StoreUnavailable):  # The periodic check will finish it.
            release()

    transaction.on_commit(attempt)


@receiver(game_archived)
def catch_late_results(record: GameRecord, results: Sequence[Result], **kwargs: Any) -> None:
    """A guest may sign in between a game's last move and its archiving."""

    def claim() -> None:
        signed = Membership.objects.filter(table=record.code, device__in=devices)
        for membership in signed.select_related("user"):
            if membership.user:
                claim_results(membership.user, membership.device)

    if devices := [result.device for result in results if result.device]:
        # Once committed, either their sign-in sees these results or this sees their sign-in.
        transaction.on_commit(claim)


@receiver(account_closing)
def leave_every_table(user: User, **kwargs: Any) -> None:
    erase_from(set(Membership.objects.filter(user=user).values_list("table", flat=True)), user)


def erase_from(codes: Set[str], user: User) -> None:
    """Take a person's seat, name and remarks off these tables, once any transaction commits."""
    edit = partial(_erase, user=user.pk, name=message(_("A former player")))

    def erase() -> None:
        for code in codes:
            with suppress(Refused):  # The table has gone, and their name with it.
                loop.run(tables.change(code, edit))

    transaction.on_commit(erase)


def _adopt_guest(visitor: Visitor, device: str) -> None:
    assert visitor.user
    as_guest = Membership.objects.filter(device=device, user=None)
    recent = list(as_guest.order_by("-pk").values_list("table", flat=True)[:RECENT_TABLES])
    as_guest.update(user=visitor.user)
    # Any seat that is missed here is signed when its page is next opened.
    for code in recent:
        with suppress(Refused, StoreUnavailable):
            services.recognise(code, visitor)
    claim_results(visitor.user, device)


def _erase(table: Table, content: Any, now: float, *, user: int, name: Message) -> Table:
    def is_theirs(seat: Seat) -> bool:
        return any(person.user == user for person in seat.people)

    def is_theirs_alone(seat: Seat) -> bool:
        return {person.user for person in seat.people} - {None} == {user}

    def nameless(seat: Seat) -> Seat:
        # The deleted account's id stays, so that archiving does not take the seat for a guest's.
        blank = {"name": name, "portrait": ""}
        people = tuple(replace(p, **blank) if p.user == user else p for p in seat.people)
        return replace(seat, people=people, device="" if is_theirs_alone(seat) else seat.device)

    theirs = {seat.number for seat in table.seats if is_theirs(seat)}
    # Pupils can share a seat, and the one who stays keeps it.
    for seat in filter(is_theirs_alone, table.seats):
        table = seating.stand_up(table, seat, Role.REMOVED, now)
    for seat in [seat for seat in table.seats if seat.opened_by == user]:
        table = seating.forget(table, seat)
    return replace(
        table,
        seats=tuple(map(nameless, table.seats)),
        remarks=tuple(remark for remark in table.remarks if remark.seat not in theirs),
        unarchived=tuple(replace(f, seats=tuple(map(nameless, f.seats))) for f in table.unarchived),
        version=table.version + 1,
    )
