"""Public links. Each player makes, and withdraws, their own."""

import secrets

from django.http import HttpRequest
from django.urls import reverse

from hosts.public_urls import public_url
from tabletop.models import ReplayLink
from tabletop.replays.access import Ticket


class NotShareable(Exception):
    pass


def share(ticket: Ticket) -> None:
    if ticket.own is None or not ticket.is_shareable:
        raise NotShareable
    ReplayLink.objects.get_or_create(
        result=ticket.own, defaults={"token": secrets.token_urlsafe(16)}
    )


def withdraw(ticket: Ticket) -> None:
    ReplayLink.objects.filter(result=ticket.own).delete()


def shared_url(request: HttpRequest, ticket: Ticket) -> str:
    """The viewer's own link, or blank."""
    link = (
        ticket.own and ticket.is_shareable and ReplayLink.objects.filter(result=ticket.own).first()
    )
    return public_url(request, reverse("replays:shared", args=[link.token])) if link else ""
