from typing import Any

from django.dispatch import receiver

from accounts.devices import Visitor
from accounts.signals import guest_signed_in
from dailies.services import claim_tries
from tabletop.models import DailyTry


@receiver(guest_signed_in)
def claim_guests_tries(visitor: Visitor, guest_device: str, **kwargs: Any) -> None:
    assert visitor.user
    claim_tries(visitor.user, DailyTry.objects.filter(user=None, device=guest_device))
