"""Lets a teacher's launches lead to the account that they had before."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import delete_account, move_casebook
from classroom.models import CoverLink, SchoolClass, Teacher
from classroom.permissions import may_teach
from classroom.services import Declined
from dailies.services import claim_tries
from lms import selectors
from lms.models import Identity
from packs.models import Pack, Release


def may_merge(spare: User) -> bool:
    """Only an account that is nothing more than what a launch made may be given up."""
    return may_teach(spare) and not (spare.is_staff or selectors.has_own_sign_in(spare))


@transaction.atomic
def merge(spare: User, own: User) -> None:
    """Give `own` the launches, the teaching and the play of `spare`, which is deleted."""
    if selectors.identity_of(own):
        raise Declined(_("This account is already linked to a learning platform."))
    Identity.objects.filter(user=spare).update(user=own)
    if not may_teach(own):
        Teacher.objects.update_or_create(user=own, defaults={"is_approved": True})
    own.classes_taught.add(*spare.classes_taught.all())
    own.plans_received.add(*spare.plans_received.exclude(author=own))
    SchoolClass.objects.filter(owner=spare).update(owner=own)
    spare.lessons.update(teacher=own)
    spare.lesson_plans.update(author=own)
    CoverLink.objects.filter(teacher=spare).update(teacher=own)
    Pack.objects.filter(owner=spare).update(owner=own)
    Release.objects.filter(author=spare).update(author=own)
    claim_tries(own, spare.daily_tries.all())
    move_casebook(spare, own)
    delete_account(spare)


def unlink(user: User) -> None:
    """They keep their classes. Their next launch makes a new account."""
    if selectors.has_own_sign_in(user):
        Identity.objects.filter(user=user).delete()
