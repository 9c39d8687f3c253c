"""The facts about this installation that its privacy notice depends on."""

from typing import Any

from django.conf import settings

from lms.models import Identity, RosterEntry
from lms.selectors import active_platforms
from privacy.audit.services import KEEP_MONTHS
from privacy.models import Policy
from signin.selectors import active_providers


def facts() -> dict[str, Any]:
    return {
        "policy": Policy.current(),
        "audit_months": KEEP_MONTHS,
        "providers": list(active_providers().values_list("name", flat=True)),
        "platforms": list(active_platforms().values_list("name", flat=True)),
        # Disconnecting a platform stops the calls, and keeps what it has sent.
        "has_platform_ids": Identity.objects.exists() or RosterEntry.objects.exists(),
        "sends_mail": settings.SENDS_MAIL,
        "is_debugging": settings.DEBUG,
        "backs_up_itself": settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"),
    }
