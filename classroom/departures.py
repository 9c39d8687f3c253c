"""What happens in the classroom when an account is deleted."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closing
from classroom.lessons.models import LessonTable
from classroom.services import erasing
from tabletop.players import erase_from


@receiver(account_closing)
def leave_classes(user: User, **kwargs: Any) -> None:
    if not user.is_pupil:
        erasing.leave_classes(user)


@receiver(account_closing)
def leave_lesson_tables(user: User, **kwargs: Any) -> None:
    """A lesson seats its pupils itself, so no membership leads to these tables."""
    taught = LessonTable.objects.filter(lesson__participants__pupil=user.pk)
    erase_from(set(taught.values_list("code", flat=True)), user)
