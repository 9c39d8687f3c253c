"""Recovery codes: the way to reset a password with no email."""

from django.db import transaction
from django.utils.crypto import get_random_string

from accounts.codes import as_typed
from accounts.models import User
from accounts.tokens import digest_of

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # No two that look alike in handwriting.


def issue_code(user: User) -> str:
    """Return a new code, about 99 bits strong, in place of any earlier one."""
    code = "-".join(get_random_string(5, ALPHABET) for _ in range(4))
    user.recovery_digest = _digest(code)
    user.save(update_fields=["recovery_digest"])
    return code


def holder_of(username: str, code: str) -> User | None:
    players = User.objects.filter(is_active=True, is_pupil=False)
    return players.filter(username__iexact=username, recovery_digest=_digest(code)).first()


@transaction.atomic
def reset_password(user: User, password: str) -> str:
    """Spend the code, shut out whoever else had a way in, and return the next code."""
    user.set_password(password)
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    return issue_code(user)


def _digest(code: str) -> str:
    return digest_of(as_typed(code))
