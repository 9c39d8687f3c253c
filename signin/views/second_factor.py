"""allauth's pages for an authenticator app."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.mfa.recovery_codes import views as backup_views
from allauth.mfa.totp import views as app_views
from allauth.mfa.totp.internal import auth as totp
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.module_loading import import_string

from accounts.guards import OwnersRequest, View, needs_limits, owners_only
from signin import selectors


class ActivateView(app_views.ActivateTOTPView):  # type: ignore[misc]
    def get_form(self, form_class: Any = None) -> Any:
        """allauth makes a new key at each load, and a phone reloads on coming back from the app."""
        shown = self.request.session.get(totp.SECRET_SESSION_KEY)
        form = super().get_form(form_class)
        if shown:
            form.secret = self.request.session[totp.SECRET_SESSION_KEY] = shown
        return form

    def get_success_url(self) -> str:
        self.request.session.pop(totp.SECRET_SESSION_KEY, None)
        onward = get_next_redirect_url(self.request)
        return reverse("mfa_view_recovery_codes", query={"next": onward} if onward else None)


class BackupCodesView(backup_views.ViewRecoveryCodesView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"onward": get_next_redirect_url(self.request)}


@owners_only
def activate(request: OwnersRequest) -> HttpResponse:
    # After the Back button, allauth would offer to remove the app.
    if selectors.authenticator_apps().filter(user=request.user).exists():
        return redirect(get_next_redirect_url(request) or "mfa_index")
    response: HttpResponse = ActivateView.as_view()(request)
    return response


def base_view(name: str) -> View:
    """Imported at first use, since allauth's module brings in all of WebAuthn."""

    def view(request: HttpRequest) -> HttpResponse:
        response: HttpResponse = import_string(f"allauth.mfa.base.views.{name}")(request)
        return response

    return view


def with_app(view: View) -> View:
    """allauth answers 404 once the app is removed, as after the Back button."""

    @owners_only
    def guarded(request: OwnersRequest) -> HttpResponse:
        if not selectors.authenticator_apps().filter(user=request.user).exists():
            return redirect("mfa_index")
        return view(request)

    return guarded


deactivate = with_app(app_views.deactivate_totp)
backup_codes = with_app(BackupCodesView.as_view())
new_backup_codes = with_app(backup_views.generate_recovery_codes)
index = owners_only(base_view("index"))
authenticate = needs_limits(base_view("authenticate"))
reauthenticate = with_app(base_view("reauthenticate"))
