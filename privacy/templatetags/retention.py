from datetime import datetime

from django import template
from django.utils import timezone

from accounts.models import User
from privacy.models import Policy
from privacy.retention.selectors import deletion_time, is_still_unused, notices, notices_for

register = template.Library()


@register.simple_tag
def next_deletion(user: User) -> datetime | None:
    """The soonest of those that this teacher has notice of."""
    if not notices().exists():
        return None
    policy, now = Policy.current(), timezone.now()
    times = {clock: deletion_time(clock, policy, now) for clock in notices_for(user)}
    # Looking for use takes several queries a pupil, so stop at the first who has none.
    soonest_first = sorted(times, key=times.__getitem__)
    return next((times[clock] for clock in soonest_first if is_still_unused(clock)), None)
