"""The base of every admin for rows that belong to a pack."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import flatten_fieldsets, unquote
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern, path
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from packs.admin.conflicts import GuardedForm
from packs.admin.pages import View, pack_view, render_page
from packs.fields import PictureField, store_once
from packs.models import Pack
from packs.selectors import editable_packs


def pack_of(request: HttpRequest) -> Pack | None:
    """The pack that this admin request is about, once its `PackRowAdmin` has found it."""
    return getattr(request, "pack", None)


class PackRowAdmin(admin.ModelAdmin[Any]):
    """For a model with a `pack` foreign key, limited by `limit_choices_to={"game": ...}`.

    - A curator reaches only the rows of their own packs. Link to `list_url(model, pack)`.
    - The form has its pack fixed: `form.instance.pack` is set from the start, also when adding,
      and related choices stay inside it. Leave "pack" out of `fields` and `list_filter`.
    - Saving is refused, once, if the row or its links changed meanwhile. A test
      that posts to a change page sends the page's hidden "checksum" along.
    - A `PictureField` keeps its upload when the form fails. To alter one, define `fit_upload`.
    - Templates find the pack as `request.pack`. One's own `change_form_template` or
      `change_list_template` extends "admin/change_form.html" or "admin/packs/rows.html".
    """

    is_for_curators = True  # The Curator group gets this model's permissions.
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 48
    delete_confirmation_template = "admin/packs/delete_rows.html"
    delete_selected_confirmation_template = delete_confirmation_template

    def pack_path(self, route: str, view: View, name: str) -> URLPattern:
        """A page for one pack, for `get_urls`: `[self.pack_path(...), *super().get_urls()]`.

        It calls `view(request, pack, **route_arguments)` for whoever may edit that pack, and
        reverses as `reverse("admin:NAME", args=[pack.pk, ...])`. Answer with `render_page`.
        """
        permission = f"{self.opts.app_label}.change_{self.opts.model_name}"
        guarded = pack_view(view, permission, **self._pack_filter())
        return path(f"pack/<int:pack_id>/{route}", guarded, name=name)

    def watched(self, request: HttpRequest, row: Model) -> list[QuerySet[Any]]:
        """What saving this row's form would overwrite."""
        links = [
            getattr(self.model, link.name).through.objects.filter(**{link.m2m_field_name(): row})
            for link in self.opts.many_to_many
        ]
        return [self.model._default_manager.filter(pk=row.pk), *links]

    def fit_upload(self, request: HttpRequest, picture: str) -> str:
        """The name of the picture to save in place of this newly uploaded one."""
        return picture

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False  # Rows are reached from their pack's workbench, not from the front page.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(pack__in=editable_packs(request.user))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        if row is not None:
            # Saves to one pack take turns, so that a checksum cannot go stale while it is checked.
            packs = Pack.objects.select_for_update() if request.method == "POST" else Pack.objects
            request.pack = packs.get(pk=row.pack_id)  # type: ignore[attr-defined]
        return row

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        # The pack is a hidden field, so that the form checks what must be unique within it.
        fieldsets = super().get_fieldsets(request, obj)
        if "pack" in flatten_fieldsets(fieldsets):
            return fieldsets
        return [*fieldsets, (None, {"fields": ["pack"], "classes": ["hidden"]})]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "pack":
            return db_field.formfield(widget=forms.HiddenInput, disabled=True)
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if isinstance(field, forms.ModelChoiceField) and hasattr(db_field.related_model, "pack"):
            field.queryset = field.queryset.filter(pack=pack_of(request))  # type: ignore[union-attr]
            field.widget = getattr(field.widget, "widget", field.widget)  # No pop-ups.
            field.widget.choices = field.choices
        return field

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        model_admin, pack = self, pack_of(request)

        class RowForm(GuardedForm, super().get_form(request, obj, change, **kwargs)):  # type: ignore[misc]
            def __init__(self, *args: Any, instance: Any = None, **options: Any) -> None:
                row = instance or model_admin.model(pack=pack)
                super().__init__(*args, instance=row, **options)

            def watched(self) -> list[QuerySet[Any]]:
                return model_admin.watched(request, obj) if obj else []

        return RowForm

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """Whatever page a curator came from, saving leads back to this pack's list."""
        filters = QueryDict(super().get_preserved_filters(request)).get("_changelist_filters")
        query = QueryDict(filters, mutable=True)
        if pack := pack_of(request):
            query["pack"] = str(pack.pk)
        return urlencode({"_changelist_filters": query.urlencode()}) if query else ""

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        return lookup == "pack" or super().lookup_allowed(lookup, value, request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.choose_pack(request) or super().changelist_view(request, extra_context)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return self.choose_pack(request) or super().add_view(request, form_url, extra_context)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        # Django's view is one transaction, during which SQLite keeps other writers waiting.
        if request.FILES and self._may_save(request, object_id):
            for field in self.opts.fields:
                if isinstance(field, PictureField) and (upload := request.FILES.get(field.name)):
                    store_once(upload, partial(self.fit_upload, request))
        return super().changeform_view(request, object_id, *args, **kwargs)

    def _may_save(self, request: HttpRequest, object_id: str | None) -> bool:
        if object_id is None:
            return self.has_add_permission(request)
        row = super().get_object(request, unquote(object_id))  # Which does not lock the pack.
        return row is not None and self.has_change_permission(request, row)

    def _pack_filter(self) -> dict[str, Any]:
        return dict(self.model.pack.field.get_limit_choices_to())

    def choose_pack(self, request: HttpRequest) -> HttpResponse | None:
        """Find the pack that the address names, or answer with a page that asks for one."""
        packs = editable_packs(request.user).filter(**self._pack_filter())
        preserved = QueryDict(request.GET.get("_changelist_filters"))
        if not (wanted := request.GET.get("pack") or preserved.get("pack")):
            return render_page(
                request, None, "admin/packs/choose.html", _("Which pack?"), {"packs": packs}
            )
        try:
            request.pack = packs.get(pk=wanted)  # type: ignore[attr-defined]
        except (Pack.DoesNotExist, ValueError) as error:
            raise Http404 from error
        return None
