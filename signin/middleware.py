from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from accounts.devices import user_of
from signin.second_factor import NEEDED, Step, step_owed
from tabletop.live.refusals import explain

# These are the same for everyone.
PUBLIC_PATHS = ("/healthz", "/pictures/", "/help/", "/privacy/", "/accessibility/")
WAYS_OUT = {"account_logout", "accounts:language", "signin:start", "signin:callback"}
PAGES = {Step.SET_UP: "mfa_activate_totp", Step.ENTER_CODE: "mfa_reauthenticate"}
ALLOWED = {
    Step.SET_UP: {*WAYS_OUT, PAGES[Step.SET_UP], "account_reauthenticate"},
    Step.ENTER_CODE: {*WAYS_OUT, PAGES[Step.ENTER_CODE]},
}


class SecondFactorMiddleware(MiddlewareMixin):
    """Keeps a session that owes a second factor from every other view."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if request.path.startswith(PUBLIC_PATHS):
            return None
        is_api = request.path.startswith("/api/")
        try:
            user = user_of(request)
            step = step_owed(user, request.session) if user else None
        except OperationalError as error:
            status, code, detail = explain(error)
            if is_api:
                return JsonResponse({"code": code, "detail": detail}, status=status)
            return HttpResponse(detail, "text/plain; charset=utf-8", status)
        match = request.resolver_match
        if step is None or (match and match.view_name in ALLOWED[step]):
            return None
        if is_api:
            return JsonResponse({"code": "second_factor", "detail": NEEDED}, status=403)
        page = reverse(PAGES[step])
        if "HX-Request" in request.headers:
            return HttpResponseClientRedirect(page, status=403)
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/", page)
