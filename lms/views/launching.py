"""From a platform's link to the work: `login`, `launch`, and then `enter` or `pick`."""

import secrets

from django.conf import settings
from django.contrib import auth
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST, require_safe
from lti_tool.models import Key, LtiDeployment

from accounts.models import User
from accounts.receivers import note_time
from hosts.public_urls import public_url
from lms import deep_links, handshake, selectors, tasks
from lms.claims import Launch
from lms.errors import LaunchRefused
from lms.forms import PickForm
from lms.services import courses
from lms.services.keys import ensure_key
from lms.views.framing import explains_refusals, platform_view

HINTS = ("login_hint", "lti_message_hint")
TICKET_SECONDS = 60


@require_safe
def jwks(request: HttpRequest) -> HttpResponse:
    ensure_key()
    return JsonResponse(Key.objects.as_jwks())


@platform_view
def login(request: HttpRequest) -> HttpResponse:
    given = request.POST or request.GET
    platform = selectors.platform_for(given.get("iss", ""), given.get("client_id", ""))
    if platform is None:
        raise handshake.not_connected()
    hints = {name: given[name] for name in HINTS if name in given}
    # A choice of work must go back to the frame that asked. All else needs our own cookies.
    is_picking = given.get("target_link_uri", "").endswith(reverse("lms:pick"))
    is_own_window = "window" in given or request.headers.get("Sec-Fetch-Dest") == "document"
    if not (is_picking or is_own_window):
        query = {"iss": platform.issuer, "client_id": platform.client_id, "window": "own", **hints}
        return render(request, "lms/window.html", {"url": reverse("lms:login", query=query)})
    state, back = handshake.new_state(), public_url(request, reverse("lms:launch"))
    url = handshake.authentication_url(platform, state, redirect_uri=back, hints=hints)
    response = redirect(url)
    response.set_cookie(
        _cookie(state),
        "1",
        max_age=handshake.LIFETIME,
        path=reverse("lms:enter"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@platform_view
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    verified = handshake.verify(request)
    if asked := verified.claims.deep_linking:
        teacher, _course = courses.admit(verified, timezone.now())
        tasks.queue_due()
        ticket = deep_links.Ticket(verified.deployment_id, teacher.pk, asked).sign()
        return render(request, "lms/pick.html", {"form": PickForm(teacher), "ticket": ticket})
    # A POST from another site carries none of our cookies, but the GET that follows does.
    ticket = secrets.token_hex(16)
    cache.set(_cache_key(ticket), verified, TICKET_SECONDS)
    return redirect(reverse("lms:enter", query={"ticket": ticket}))


@require_GET
@explains_refusals
def enter(request: HttpRequest) -> HttpResponse:
    """The cookie shows that this browser began the launch, and the ticket that it finished it."""
    ticket = request.GET.get("ticket", "")
    verified: Launch | None = cache.get(_cache_key(ticket)) if _is_plausible(ticket) else None
    if verified is None or not cache.delete(_cache_key(ticket)):
        raise handshake.expired()
    if _cookie(verified.state) not in request.COOKIES:
        raise LaunchRefused(_("This launch began in another browser, or cookies are turned off."))
    user, course = courses.admit(verified, now := timezone.now())
    assignment = courses.open_link(course, verified.claims, now)
    tasks.queue_due()
    _sign_in(request, user)
    if verified.claims.person.is_teacher:
        response = redirect(course)
    elif assignment is None:
        response = redirect("home")
    elif assignment.homework is None:
        raise LaunchRefused(_("Your teacher has taken this homework back."), status=410)
    else:
        response = redirect(assignment.homework.link)
    response.delete_cookie(_cookie(verified.state), path=request.path, samesite="Lax")
    return response


@platform_view
@require_POST
def pick(request: HttpRequest) -> HttpResponse:
    ticket = deep_links.read_ticket(signed := request.POST.get("ticket", ""))
    allowed = LtiDeployment.objects.filter(is_active=True, registration__is_active=True)
    deployment = allowed.filter(pk=ticket.deployment_id).first()
    teacher = User.objects.filter(pk=ticket.teacher_id).first()
    if deployment is None or teacher is None:
        raise handshake.expired()
    if not (form := PickForm(teacher, request.POST)).is_valid():
        return render(request, "lms/pick.html", {"form": form, "ticket": signed})
    work, url = form.cleaned_data["work"], public_url(request, reverse("lms:launch"))
    token = deep_links.response_token(deployment, ticket.settings, work, url)
    context = {"url": ticket.settings.deep_link_return_url, "token": token}
    return render(request, "lms/picked.html", context)


def _sign_in(request: HttpRequest, user: User) -> None:
    if request.user == user:
        if not (user.is_pupil or selectors.has_own_sign_in(user)):
            # They have no other way to confirm that it is them.
            note_time(request)
        return
    # The account may be a linked one, have been given more rights since, or been closed.
    if user.is_staff or user.is_superuser:
        raise LaunchRefused(_("A link cannot sign in staff. Sign in here, then follow it again."))
    if not user.is_active:
        raise LaunchRefused(_("Your account has been closed. Ask an admin of this site."))
    # Whoever had this device before, guest or not, takes their seats and games with them.
    auth.logout(request)
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
    request.session.set_expiry(0)


def _is_plausible(ticket: str) -> bool:
    return len(ticket) == 32 and ticket.isalnum()


def _cookie(state: str) -> str:
    return f"lti-{state}"


def _cache_key(ticket: str) -> str:
    return f"lms:launch:{ticket}"
