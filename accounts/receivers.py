import time
from typing import Any

from allauth.account.signals import password_reset, user_signed_up
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import languages
from accounts.devices import device_for, guest_key, guests_portrait, issue_key, signed_in_visitor
from accounts.models import User
from accounts.services import choose_portrait
from accounts.signals import guest_signed_in

SIGNED_IN_AT = "signed_in_at"


@receiver(user_logged_in)
def note_time(request: HttpRequest, **kwargs: Any) -> None:
    request.session[SIGNED_IN_AT] = time.time()


@receiver(user_logged_in)
def replace_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    key, visitor = guest_key(request), signed_in_visitor(request, user)
    if key:
        if not user.portrait and (portrait := guests_portrait(request, device_for(key))):
            choose_portrait(user, portrait)
        with transaction.atomic():
            guest_signed_in.send(User, visitor=visitor, guest_device=device_for(key))


@receiver(user_logged_out)
def become_new_guest(request: HttpRequest, **kwargs: Any) -> None:
    issue_key(request)


@receiver([user_logged_in, user_logged_out])
def forget_language(request: HttpRequest, **kwargs: Any) -> None:
    languages.forget(request)


@receiver(user_signed_up)
def keep_guests_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Not on signing in: at a shared device, the choice may be somebody else's."""
    user.language = languages.own_choice(request)
    user.save(update_fields=["language"])


@receiver(password_reset)
def revoke_tokens(user: User, **kwargs: Any) -> None:
    # Whoever had the old password may have made a token.
    user.tokens.all().delete()
