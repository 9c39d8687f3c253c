from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from cases import drafts, inspection, services
from cases.admin.base import Line, MuseumAdmin, SheetAdmin, SheetForm
from cases.content import SHAPES, VARIANTS
from cases.drawing.fitting import TILE, padded
from cases.models import Ornament, Symbol
from packs.models import Pack


class SymbolSheet(SheetForm):
    model = Symbol
    columns = ("picture", "name", "description")

    def key(self, row: Symbol) -> str:
        return inspection.symbol_key(row.shape, row.variant)

    def field_for(self, row: Symbol, column: str) -> forms.Field:
        field = super().field_for(row, column)
        if column == "description":
            field.widget = forms.Textarea({"rows": 2, **field.widget.attrs})
        return field

    def lines(self) -> list[Line]:
        return sorted(super().lines(), key=lambda it: (SHAPES.index(it.row.shape), it.row.variant))

    def apply(self, row: Symbol) -> None:
        before = row.picture
        super().apply(row)
        if row.picture != before:
            row.picture = services.refit(row.picture, TILE, padded)


@admin.register(Symbol)
class SymbolAdmin(SheetAdmin):
    limit = len(SHAPES) * len(VARIANTS)
    editor_form = SymbolSheet
    editor_template = "admin/cases/symbols.html"
    editor_title = _("Symbols")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.pack_path("check/", self.check_view, "cases_symbol_check"),
            *super().get_urls(),
        ]

    def check_view(self, request: HttpRequest, pack: Pack) -> HttpResponse:
        faults = list(inspection.symbol_faults(drafts.read_pieces(pack)))
        return render(request, "admin/cases/symbols.html#faults", {"faults": faults})


@admin.register(Ornament)
class OrnamentAdmin(MuseumAdmin):
    limit = 200
    fields = ["name", "picture"]
    search_fields = ["name"]
    change_list_template = "admin/cases/ornaments.html"
