import random
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from cases import labels, services
from cases.admin.base import SheetAdmin, SheetForm
from cases.content import COLOURS
from cases.design.line_ups import NoLineUp, Role, generate_line_up
from cases.drawing.fitting import PORTRAIT, cropped, padded
from cases.models import Clue, Suspect
from cases.templatetags.museum import PORTRAIT_WIDTH
from packs.models import Pack
from packs.renditions import rendition_url


class TraitSelect(forms.Select):
    """Rendered without templates, which would take most of a second for a grid of them."""

    def __init__(self, colour: str, clues: list[Clue], label: str = "") -> None:
        super().__init__()
        self.colour, self.clues, self.label = colour, clues, label

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = format_html_join(
            "",
            '<option value="{}" data-layer="{}" {}>{}</option>',
            (
                (
                    clue.pk,
                    rendition_url((clue.layer,), PORTRAIT_WIDTH),
                    "selected" if str(clue.pk) == str(value) else "",
                    clue.name,
                )
                for clue in self.clues
            ),
        )
        return format_html(
            '<select name="{0}" id="id_{0}" data-trait="{1}" aria-label="{2}">{3}</select>',
            name,
            self.colour,
            f"{self.label} {labels.COLOURS[self.colour]}".strip(),
            options,
        )


def clues_by_colour(pack: Pack) -> dict[str, list[Clue]]:
    clues = pack.clue_set.all()
    return {colour: [clue for clue in clues if clue.colour == colour] for colour in COLOURS}


class SuspectSheet(SheetForm):
    model = Suspect
    columns = ("name", *COLOURS, "extra")

    keep_purple = forms.BooleanField(
        label=_("Keep the purple clues, which match each animal"), required=False, initial=True
    )

    @cached_property
    def clues(self) -> dict[str, list[Clue]]:
        return clues_by_colour(self.pack)

    def colours(self) -> list[tuple[str, Any, list[Clue]]]:
        return [(colour, labels.COLOURS[colour], clues) for colour, clues in self.clues.items()]

    def field_for(self, row: Suspect, column: str) -> forms.Field:
        if column not in COLOURS:
            return super().field_for(row, column)
        clues = {str(clue.pk): clue for clue in self.clues[column]}
        return forms.TypedChoiceField(
            choices=[(pk, pk) for pk in clues],
            coerce=clues.__getitem__,
            initial=getattr(row, f"{column}_id"),
            widget=TraitSelect(column, self.clues[column], row.name),
        )

    def generate(self, request: str) -> dict[str, Any]:
        try:
            line_up = generate_line_up(list(map(self._role, self.rows.values())), random.Random())
        except NoLineUp as error:
            message = _("The traits that are kept leave no line-up without twins.")
            raise forms.ValidationError(message) from error
        return {
            f"{key}-{colour}": [trait]
            for key, traits in zip(self.rows, line_up, strict=True)
            for colour, trait in zip(COLOURS, traits, strict=True)
        }

    def _role(self, row: Suspect) -> Role:
        def choices(colour: str) -> list[str]:
            # A whole portrait shows its traits, so they cannot be dealt again.
            is_kept = row.dressed or (colour == "purple" and self.cleaned_data["keep_purple"])
            clues = [self.entered(row, colour)] if is_kept else self.clues[colour]
            return [str(clue.pk) for clue in clues]

        return Role(tuple(map(choices, COLOURS)), self.entered(row, "extra"))


class SuspectForm(forms.ModelForm[Suspect]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for colour, clues in clues_by_colour(self.instance.pack).items():
            self.fields[colour].widget = TraitSelect(colour, clues)
        self.fields["figure"].help_text = _(
            "A bust on a clear background, five wide by six high, to be dressed in its traits. "
            "Or any photo: the red, green and blue clues are drawn over it."
        )


@admin.register(Suspect)
class SuspectAdmin(SheetAdmin):
    limit = 256
    editor_form = SuspectSheet
    editor_template = "admin/cases/suspects.html"
    editor_title = _("Suspects")

    form = SuspectForm
    change_form_template = "admin/cases/suspect.html"
    delete_confirmation_template = "admin/cases/delete_suspect.html"
    fieldsets = [
        (None, {"fields": ["name", "species", "attitude", "extra"]}),
        (_("Traits"), {"fields": list(COLOURS)}),
        (_("Portrait"), {"fields": ["figure", "dressed"]}),
    ]

    def fit_upload(self, request: HttpRequest, picture: str) -> str:
        return services.refit(picture, PORTRAIT, cropped if "dressed" in request.POST else padded)
