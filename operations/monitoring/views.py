from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.devices import bearer_key
from operations.monitoring.findings import findings_from
from operations.monitoring.readings import take_readings


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    token = bearer_key(request.headers.get("Authorization", ""))
    if not constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(
            "Send MACGUFFIN_METRICS_TOKEN as a bearer token.\n",
            "text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    # Most sites are never scraped, and need not load the library at every start.
    from operations.monitoring.metrics import CONTENT_TYPE, exposition  # noqa: PLC0415

    return HttpResponse(exposition(take_readings(timezone.now())), CONTENT_TYPE)


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    readings = take_readings(timezone.now())
    findings = findings_from(readings)
    context = {
        **admin.site.each_context(request),
        "title": _("Site status"),
        "readings": readings,
        "findings": findings,
        "problems": sum(bool(finding.remedy) for finding in findings),
        "has_metrics": bool(settings.METRICS_TOKEN),
    }
    return render(request, "admin/operations/status.html", context)
