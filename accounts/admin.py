from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import CASCADE, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.first_admin import admins
from accounts.models import User
from accounts.selectors import is_last_admin
from accounts.services import delete_account


def permission_choices() -> list[tuple[int, str]]:
    """As Django words them, but naming each model once, not once for each of its permissions."""
    models = {each.pk: str(each) for each in ContentType.objects.all()}
    rows = Permission.objects.values_list("pk", "content_type", "name")
    return [(pk, f"{models[model]} | {name}") for pk, model, name in rows]


class UserForm(UserChangeForm[User]):
    def clean(self) -> dict[str, Any] | None:
        if is_last_admin(self.instance):
            message = _("This is the only administrator. Make someone else one first.")
            for right in ("is_active", "is_staff", "is_superuser"):
                if right in self.changed_data and not self.cleaned_data[right]:
                    self.add_error(right, message)
        return super().clean()


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    form = UserForm
    fieldsets = [
        *(DjangoUserAdmin.fieldsets or ()),
        (
            pgettext_lazy("heading of an account’s settings", "Play"),
            {"fields": ["rank", "is_pupil", "language", "has_public_profile", "on_leaderboards"]},
        ),
    ]
    list_display = ["username", "rank", "is_pupil", "is_staff"]
    list_filter = [*DjangoUserAdmin.list_filter, "rank", "is_pupil"]
    list_per_page = 25

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        field = super().formfield_for_manytomany(db_field, request, **kwargs)
        if field and db_field.name == "user_permissions":
            field.choices = permission_choices
        return field

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Count what goes with the accounts. Django would list each of thousands of results."""
        counts, forbidden = {self.opts.verbose_name_plural: len(objs)}, set()
        links: Any = self.opts.get_fields(include_hidden=True)
        for link in links:
            if getattr(link, "on_delete", None) is not CASCADE:
                continue
            model = link.related_model
            rows = model._base_manager.filter(**{f"{link.field.name}__in": objs})
            if not model._meta.auto_created and (count := rows.count()):
                counts[model._meta.verbose_name_plural] = count
                site = self.admin_site
                if site.is_registered(model) and not site.get_model_admin(
                    model
                ).has_delete_permission(request):
                    forbidden.add(model._meta.verbose_name)
        return [str(user) for user in objs], counts, forbidden, self._refusals(objs)

    def _refusals(self, users: Iterable[User]) -> list[str]:
        remaining = set(admins())
        if remaining and remaining <= set(users):
            return [gettext("This would leave no administrator. Make someone else one first.")]
        return []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)
