"""The deck's editor. Ownership, checks, publishing and zips come from `packs`."""

from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from mansion import models
from mansion.deck_form import DeckForm
from packs.admin import EditorAdmin


@admin.register(models.Deck)
class DeckAdmin(EditorAdmin):
    """A pack has one deck, so listing, adding and changing are all the same page."""

    editor_form = DeckForm
    editor_template = "admin/mansion/deck.html"
    editor_title = _("Story and cards")

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if object_id and self.get_object(request, object_id) is None:
            raise Http404
        return self.editor_view(request)
