"""Where a teacher sees the address that pupils are given, and picks another if it fails."""

import segno
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from classroom.addresses import address_for_pupils
from classroom.permissions import TeacherRequest, teacher_required
from hosts import network, public_urls


@require_http_methods(["GET", "HEAD", "POST"])
@teacher_required
def address(request: TeacherRequest) -> HttpResponse:
    hosts = [] if settings.PUBLIC_URL else public_urls.hosts()
    may_change = _may_change(request)
    if request.method == "POST":
        if not may_change:
            raise PermissionDenied
        _choose(request, hosts)
        return redirect(request.get_full_path())
    current, back = address_for_pupils(request, "home"), request.GET.get("next", "")
    context = {
        "address": current,
        "qr_code": _qr_code(current.url),
        "is_fixed": bool(settings.PUBLIC_URL),
        "may_change": may_change,
        "announced": public_urls.announced_host(),
        "choices": [(host, _qr_code(f"{public_urls.origin_of(host)}/")) for host in hosts],
        "port": settings.PLAY_PORT,
        "back": back if url_has_allowed_host_and_scheme(back, allowed_hosts=None) else "",
    }
    return render(request, "classroom/address.html", context)


def _may_change(request: TeacherRequest) -> bool:
    """Every class shares the address, so it is up to an admin, or a teacher at the machine."""
    client = request.META.get("REMOTE_ADDR", "")
    is_own = network.in_url(client) in [host.name for host in public_urls.hosts()]
    return request.user.is_superuser or is_own or network.is_loopback(client)


def _choose(request: TeacherRequest, hosts: list[network.Host]) -> None:
    """Only from the machine's own addresses, so that no card can lead to another server."""
    if host := next((each for each in hosts if each.name == request.POST.get("host")), None):
        public_urls.choose(None if host == hosts[0] else host)
        messages.success(request, _("The address has changed. Reload the projector’s page."))
    else:
        messages.error(request, _("This computer no longer has that address. Choose another."))


def _qr_code(url: str) -> str:
    return segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)
