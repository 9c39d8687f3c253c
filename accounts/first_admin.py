"""The one-time link that creates the first admin, in place of a default password."""

import secrets

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import SetupLink, User


class FirstAdminForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


def admins() -> QuerySet[User]:
    """Those who can sign in and manage everything."""
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True)


def first_admin_path() -> str | None:
    """The link's path while there is no admin. One that has been used is never given again."""
    if admins().exists():
        SetupLink.objects.all().delete()
        return None
    link, _is_new = SetupLink.objects.get_or_create(pk=1, defaults={"nonce": secrets.token_hex(16)})
    return reverse("accounts:first_admin", args=[_token(link)])


def _token(link: SetupLink) -> str:
    return salted_hmac("first-admin", link.nonce, algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    link = SetupLink.objects.select_for_update().first()
    if link is None or admins().exists() or not constant_time_compare(token, _token(link)):
        raise Http404
    form = FirstAdminForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if form.is_valid():
        link.delete()
        login(request, form.save(), backend="django.contrib.auth.backends.ModelBackend")
        return redirect("admin:index")
    return render(request, "accounts/first_admin.html", {"form": form})
