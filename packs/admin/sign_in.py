"""Lets a page find out that its sign-in has ended before it sends, and loses, what was typed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from packs.admin.pages import render_page


@require_safe
def signed_in(request: HttpRequest) -> HttpResponse:
    """Scripts are told who is signed in. People come here once they have signed in again."""
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        return JsonResponse({"user": str(request.user.pk), "token": get_token(request)})
    return render_page(request, None, "admin/packs/signed_in.html", _("You are signed in"))
