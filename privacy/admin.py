from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from privacy import exports
from privacy.audit import selectors as audit
from privacy.models import AuditEntry, Policy, PupilAccount
from privacy.retention.services import delete_pupil_account, review_notices
from privacy.views import download


def verbatim(text: str) -> str:
    return format_html('<span translate="no">{}</span>', text)


class FixedRowsAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ReadOnlyAdmin(FixedRowsAdmin):
    list_per_page = 50
    list_display_links = None

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(Policy)
class PolicyAdmin(FixedRowsAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        Policy.objects.get_or_create(pk=Policy.ONLY)
        return redirect("admin:privacy_policy_change", Policy.ONLY)

    def view_on_site(self, obj: Policy) -> str:
        return reverse("privacy:notice")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Policy) -> HttpResponse:
        messages.success(request, gettext("Saved."))
        return redirect(request.path)

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "retention_months" in form.changed_data:
            review_notices(timezone.now())


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    fields = list_display = ("when", "who", "action", "whose", "channel", "where")
    list_filter = ["action", "channel", "at"]
    search_fields = ["actor"]
    search_help_text = _("Search by the name of an adult, a class or a pupil.")
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return audit.with_names(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        text = search_term.strip()
        return audit.matching(queryset, text) if text else queryset, False

    @admin.display(description=pgettext_lazy("audit log", "time"), ordering="at")
    def when(self, entry: AuditEntry) -> str:
        """With its zone, which is UTC unless the operator has set one."""
        at = timezone.localtime(entry.at)
        return format_html(
            '{} <span translate="no">{}</span>', date_format(at, "DATETIME_FORMAT"), at.tzname()
        )

    @admin.display(description=pgettext_lazy("audit log", "who"), ordering="actor")
    def who(self, entry: AuditEntry) -> str:
        return verbatim(entry.actor or "–")

    @admin.display(description=pgettext_lazy("audit log", "whose data"))
    def whose(self, entry: AuditEntry) -> str:
        return render_to_string("admin/privacy/auditentry/subject.html", {"entry": entry})

    @admin.display(description=pgettext_lazy("audit log", "where"))
    def where(self, entry: AuditEntry) -> str:
        return format_html('<span translate="no" dir="ltr">{}</span>', entry.source)


@admin.register(PupilAccount)
class PupilAccountAdmin(ReadOnlyAdmin):
    fields = list_display = ("name", "classes", "last_login", "export_link")
    ordering = ["first_name", "pk"]
    actions = None
    search_fields = [
        *("first_name", "enrolments__given_name", "enrolments__family_name"),
        "enrolments__school_class__name",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PupilAccount]:
        return super().get_queryset(request).prefetch_related("enrolments__school_class")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        may_delete = self.has_delete_permission(request)
        return [*self.list_display, *(["delete_link"] if may_delete else [])]

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_superuser

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Their classes tell two pupils of one name apart."""
        listed = [format_html("{} ({})", self.name(each), self.classes(each)) for each in objs]
        return listed, {self.opts.verbose_name_plural: len(listed)}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Any) -> list[Any]:
        return []  # Django's history would keep the name. The audit log has the deletion.

    def delete_model(self, request: HttpRequest, obj: PupilAccount) -> None:
        delete_pupil_account(User.objects.get(pk=obj.pk))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False  # Django would let the address filter by any field, even the password.

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.export_view)
        export = path("<path:object_id>/export/", view, name="privacy_pupilaccount_export")
        return [export, *super().get_urls()]

    def export_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (user := self.get_object(request, object_id)) is None:
            raise Http404
        return download(exports.of_account(user), user.pk)

    @admin.display(description=_("name"), ordering="first_name")
    def name(self, user: PupilAccount) -> str:
        return verbatim(str(user))

    @admin.display(description=_("classes"))
    def classes(self, user: PupilAccount) -> str:
        return verbatim(" / ".join(pupil.school_class.name for pupil in user.enrolments.all()))

    @admin.display(description=_("pupil’s data"))
    def export_link(self, user: PupilAccount) -> str:
        address = reverse("admin:privacy_pupilaccount_export", args=[user.pk])
        return format_html('<a href="{}">{}</a>', address, gettext("Download their data"))

    @admin.display(description=_("Delete"))
    def delete_link(self, user: PupilAccount) -> str:
        address = reverse("admin:privacy_pupilaccount_delete", args=[user.pk])
        return format_html('<a href="{}">{}</a>', address, gettext("Delete this pupil"))
