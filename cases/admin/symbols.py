import re

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from cases import drafts, inspection, renaming, services
from cases.admin.base import MuseumAdmin, SheetAdmin, SheetForm, SheetRow
from cases.content import SHAPES, VARIANTS
from cases.drawing.fitting import TILE, padded
from cases.faults import publishing_faults, symbol_key
from cases.models import Ornament, Symbol
from packs import checking
from packs.models import Pack


class SymbolSheet(SheetForm):
    model = Symbol
    columns = ("picture", "name", "description")

    def key(self, row: Symbol) -> str:
        return symbol_key(row.shape, row.variant)

    def field_for(self, row: Symbol, column: str) -> forms.Field:
        field = super().field_for(row, column)
        if column == "description":
            field.widget = forms.Textarea({"rows": 2, **field.widget.attrs})
        return field

    def lines(self) -> list[SheetRow]:
        return sorted(super().lines(), key=lambda it: (SHAPES.index(it.row.shape), it.row.variant))

    def apply(self, row: Symbol) -> None:
        picture, name, description = row.picture, row.name, row.description
        super().apply(row)
        if row.name != name and row.description == description:
            renaming.follow(row, "description", {name: row.name}, re.IGNORECASE)
        if row.picture != picture:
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
        draft = drafts.read_pieces(pack)
        found = [
            *inspection.symbol_faults(draft),
            *publishing_faults(draft),
            *checking.outdated_texts(pack, draft),
        ]
        faults = [fault for fault in found if fault.section == "symbols"]
        return render(request, "admin/cases/symbols.html#faults", {"faults": faults})


@admin.register(Ornament)
class OrnamentAdmin(MuseumAdmin):
    limit = 200
    fields = ["name", "picture"]
    search_fields = ["name"]
    change_list_template = "admin/cases/ornaments.html"
