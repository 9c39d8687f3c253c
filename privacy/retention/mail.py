"""Tells teachers of new notices by mail. A message names no child."""

import logging
from datetime import datetime

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from hosts.public_urls import public_origin
from privacy.models import Policy, RetentionClock
from privacy.retention.selectors import deletion_time, notices, notices_for, recipients

logger = logging.getLogger(__name__)


def mail_notices(now: datetime) -> None:
    if not (settings.SENDS_MAIL and notices().exists()):
        return
    for teacher in recipients():
        if not teacher.email:
            continue
        if not (clocks := list(notices_for(teacher).exclude(mailed_to=teacher))):
            continue
        try:
            _send(teacher, clocks, now)
        except (OSError, ValueError) as error:  # The next sweep tries again.
            logger.warning("A notice of deletion was not mailed: %s.", type(error).__name__)
            continue
        for clock in clocks:
            clock.mailed_to.add(teacher)


def _send(teacher: User, clocks: list[RetentionClock], now: datetime) -> None:
    policy, origin = Policy.current(), public_origin()
    context = {
        "day": min(deletion_time(clock, policy, now) for clock in clocks),
        "link": origin and origin + reverse("privacy:unused"),
    }
    with translation.override(teacher.language or settings.LANGUAGE_CODE):
        subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _("Unused pupils’ data will be deleted")
        send_mail(subject, render_to_string("privacy/notice.txt", context), None, [teacher.email])
