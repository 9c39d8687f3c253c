"""The Curator group: its members enter the studio, and edit packs of their own."""

from typing import Any

from django.apps import AppConfig
from django.contrib import admin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import QuerySet

from accounts.models import User

GROUP = "Curator"


def curator_group() -> Group:
    return Group.objects.get_or_create(name=GROUP)[0]


def curators() -> QuerySet[User]:
    return User.objects.filter(groups__name=GROUP).order_by("username")


def grant_content_permissions(app_config: AppConfig, **kwargs: Any) -> None:
    """After each app's migrations, let curators edit whatever it keeps inside packs."""
    admins = admin.site._registry.items()
    content = {model for model, its_admin in admins if getattr(its_admin, "is_for_curators", False)}
    if names := [model._meta.model_name for model in content & set(app_config.get_models())]:
        create_permissions(app_config, verbosity=0)
        permissions = Permission.objects.filter(
            content_type__app_label=app_config.label, content_type__model__in=names
        )
        curator_group().permissions.add(*permissions)


def sync_is_staff(instance: Any, action: str, pk_set: set[int] | None, **kwargs: Any) -> None:
    """The admin lets in only staff, so joining the group makes one staff, and leaving undoes it."""
    if action not in ("post_add", "post_remove") or not pk_set:
        return
    is_user = isinstance(instance, User)
    user_ids, group_ids = ({instance.pk}, pk_set) if is_user else (pk_set, {instance.pk})
    if not Group.objects.filter(pk__in=group_ids, name=GROUP).exists():
        return
    users = User.objects.filter(pk__in=user_ids)
    if action == "post_add":
        users.filter(is_pupil=False).update(is_staff=True)
    else:
        users.filter(is_superuser=False, groups=None, user_permissions=None).update(is_staff=False)
    if is_user:
        instance.refresh_from_db(fields=["is_staff"])
