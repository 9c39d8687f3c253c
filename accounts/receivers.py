from typing import Any

from allauth.account.signals import password_reset
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.devices import issue_key
from accounts.models import User


@receiver(user_logged_out)
def part_from_seats(request: HttpRequest, **kwargs: Any) -> None:
    # The next person at a shared computer must not inherit this one's seats.
    issue_key(request)


@receiver(password_reset)
def revoke_tokens(user: User, **kwargs: Any) -> None:
    # Whoever had the old password may have left themselves one.
    user.tokens.all().delete()
