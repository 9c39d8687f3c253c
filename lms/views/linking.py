"""A teacher links the account that they already had, by proving both in one browser."""

import time

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.guards import OwnersRequest, owners_only
from accounts.models import User
from classroom.services import Declined
from lms import selectors
from lms.services import linking

SPARE, SECONDS = "lms_spare_account", 15 * 60


@require_http_methods(["GET", "POST"])
@owners_only
def account(request: OwnersRequest) -> HttpResponse:
    if spare := _spare_account(request):
        return _confirm(request, spare)
    if (identity := selectors.identity_of(request.user)) is None:
        messages.error(request, _("To link this account, follow a link in your course first."))
        return redirect("accounts:account")
    may_merge = linking.may_merge(request.user)
    if "start" in request.POST and may_merge:
        # Signing in afresh is the proof: an account left open on a shared computer is none.
        auth.logout(request)
        request.session[SPARE] = [identity.user_id, time.time()]
        messages.info(request, _("Now sign in to the account that you already have."))
        return redirect_to_login(request.path)
    may_unlink = selectors.has_own_sign_in(request.user)
    if "unlink" in request.POST and may_unlink:
        linking.unlink(request.user)
        messages.success(request, _("The platform no longer signs you in to this account."))
        return redirect("accounts:account")
    context = {"identity": identity, "may_merge": may_merge, "may_unlink": may_unlink}
    return render(request, "lms/account.html", context)


def _confirm(request: OwnersRequest, spare: User) -> HttpResponse:
    if request.method == "GET":
        context = {"identity": selectors.identity_of(spare), "spare": spare}
        return render(request, "lms/account.html", context)
    del request.session[SPARE]
    if "link" in request.POST:
        try:
            linking.merge(spare, request.user)
        except Declined as error:
            messages.error(request, str(error))
        else:
            messages.success(request, _("The accounts are now one."))
    return redirect("classroom:teach")


def _spare_account(request: HttpRequest) -> User | None:
    pk, since = request.session.get(SPARE, (None, 0))
    if time.time() - since > SECONDS:
        return None
    spare = User.objects.filter(pk=pk, lms_identity__is_teacher=True).first()
    return spare if spare and linking.may_merge(spare) else None
