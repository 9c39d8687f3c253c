"""The pages on which a player looks after their account."""

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts import exports, forms, new_secrets, recovery, services, tokens
from accounts.guards import OwnersRequest, owners_only, password_owners_only

NEW_CODE, NEW_TOKEN = "new_recovery_code", "new_token"


@owners_only
def account(request: OwnersRequest) -> HttpResponse:
    # An unticked box sends nothing, so an empty POST is an answer too.
    answers = request.POST if request.method == "POST" else None
    form = forms.PrivacyForm(answers, instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Your privacy choices are saved."))
        return redirect("accounts:account")
    context = {"form": form, "sends_mail": settings.SENDS_MAIL}
    return render(request, "accounts/account.html", context)


@owners_only
def personal_tokens(request: OwnersRequest) -> HttpResponse:
    if "done" in request.POST:
        new_secrets.forget(request, NEW_TOKEN)
        return redirect("accounts:tokens")
    form = forms.TokenForm(request.user, request.POST or None)
    if form.is_valid():
        key = tokens.issue_token(request.user, **form.cleaned_data)
        response = redirect("accounts:tokens")
        new_secrets.keep(request, response, NEW_TOKEN, key)
        return response
    key = new_secrets.read(request, NEW_TOKEN)
    if not request.user.tokens.filter(digest=tokens.digest_of(key)).exists():
        key = ""
    context = {"form": form, "key": key, "most": tokens.MAX_TOKENS}
    return render(request, "accounts/tokens.html", context)


@require_POST
@owners_only
def revoke_token(request: OwnersRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=pk).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("accounts:tokens")


@sensitive_post_parameters()
@password_owners_only
def recovery_code(request: OwnersRequest) -> HttpResponse:
    if not request.user.has_usable_password():
        messages.error(request, _("You have no password here, so you need no recovery code."))
        return redirect("accounts:account")
    if "done" in request.POST:
        new_secrets.forget(request, NEW_CODE)
        return redirect("accounts:account")
    form = forms.ConfirmPasswordForm(request.user, request.POST or None)
    if form.is_valid():
        return _show_code(request, recovery.issue_code(request.user))
    code = new_secrets.read(request, NEW_CODE)
    is_shown = not form.is_bound and recovery.holder_of(request.user.username, code)
    context = {"code": code} if is_shown else {"form": form}
    return render(request, "accounts/recovery_code.html", context)


@sensitive_post_parameters()
@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    form = forms.RecoverForm(request.POST or None)
    if not form.is_valid():
        context = {"form": form, "sends_mail": settings.SENDS_MAIL}
        return render(request, "accounts/recover.html", context)
    code = recovery.reset_password(form.user, form.cleaned_data["password"])
    login(request, form.user, backend="django.contrib.auth.backends.ModelBackend")
    messages.success(request, _("Your password is changed, and your old code is used up."))
    return _show_code(request, code)


def _show_code(request: HttpRequest, code: str) -> HttpResponse:
    response = redirect("accounts:recovery_code")
    new_secrets.keep(request, response, NEW_CODE, code)
    return response


def reauthenticate(request: OwnersRequest) -> HttpResponse:
    if not request.user.has_usable_password():
        return render(request, "accounts/sign_in_again.html")
    response: HttpResponse = allauth_views.reauthenticate(request)
    return response


@require_safe
@owners_only
def export(request: OwnersRequest) -> HttpResponse:
    data = exports.data_of(request.user)
    response = JsonResponse(data, json_dumps_params={"indent": 2, "ensure_ascii": False})
    response["Content-Disposition"] = 'attachment; filename="macguffin.json"'
    return response


@sensitive_post_parameters()
@owners_only
def delete(request: OwnersRequest) -> HttpResponse:
    form = forms.DeleteAccountForm(request.user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    services.delete_account(request.user)
    logout(request)
    messages.success(request, _("Your account is deleted. Thank you for your service."))
    return redirect("home")
