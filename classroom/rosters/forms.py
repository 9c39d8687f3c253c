import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from classroom.names import MAX_NAME, Name
from classroom.rosters.alphabets import ALPHABETS
from classroom.rosters.reading import Choice
from classroom.rosters.sheets import MAX_BYTES, MAX_COLUMNS
from tabletop.names import tidy


class RosterForm(forms.Form):
    """A list, and once it has been previewed, the teacher's word on how to read it."""

    text = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False, allow_empty_file=True)
    encoding = forms.ChoiceField(choices=ALPHABETS, required=False)
    sheet = forms.IntegerField(required=False, min_value=0)
    given = forms.IntegerField(required=False, min_value=0, max_value=MAX_COLUMNS)
    family = forms.IntegerField(required=False, min_value=0, max_value=MAX_COLUMNS)
    skip_first_row = forms.BooleanField(required=False)

    def clean(self) -> None:
        answers = self.cleaned_data
        if not (self.errors or answers["file"] or answers["text"].strip()):
            raise ValidationError(_("Paste some names, or choose a file."))

    def contents(self) -> bytes:
        upload, text = self.cleaned_data["file"], self.cleaned_data["text"]
        return bytes(upload.read(MAX_BYTES + 1) if upload else text.encode("utf-8-sig"))

    def choice(self) -> Choice | None:
        answers = self.cleaned_data
        if answers["given"] is None:
            return None
        return Choice(answers["given"], answers["family"], answers["skip_first_row"])


class EnrolForm(forms.Form):
    """The previewed names come back from the browser, so that the server keeps no draft."""

    names = forms.CharField()

    def clean_names(self) -> list[Name]:
        try:
            sent = msgspec.json.decode(self.cleaned_data["names"], type=list[tuple[str, str]])
        except msgspec.DecodeError as error:
            raise ValidationError(_("That preview is damaged. Make it again.")) from error
        names = [Name(tidy(given), tidy(family)) for given, family in sent]
        if not all(name.given and max(map(len, name)) <= MAX_NAME for name in names):
            raise ValidationError(_("That preview is damaged. Make it again."))
        return names

    def ticked(self, field: str) -> set[int]:
        """Lines of the preview."""
        sent = set(self.data.getlist(field))  # type: ignore[attr-defined]
        return {line for line in range(len(self.cleaned_data["names"])) if str(line) in sent}
