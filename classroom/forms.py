from datetime import datetime
from functools import cache
from itertools import groupby
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from classroom.aids import AidsField
from classroom.groups.levels import Levels
from classroom.languages import class_language_field, pupil_language_field
from classroom.models import Homework, Pupil, SchoolClass
from classroom.selectors import homework_activities
from classroom.widgets import LongSelect
from tabletop.supervision import MAX_NAME as MAX_TABLE_NAME
from tabletop.supervision import Activity, tidy


@cache
def time_zones() -> list[tuple[str, str]]:
    return [
        (zone, zone.replace("_", " ")) for zone in sorted(available_timezones() - {"localtime"})
    ]


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {**super().widget_attrs(widget), "dir": "auto"}


class AskToTeachForm(forms.Form):
    note = NameField(
        label=_("Your name and school"),
        max_length=200,
        help_text=_("So that the admin knows who is asking."),
    )


class ClassForm(forms.ModelForm[SchoolClass]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones,
        widget=LongSelect({"translate": "no"}),
        help_text=_("For due dates and reports."),
    )

    class Meta:
        model = SchoolClass
        fields = ["name", "time_zone"]
        field_classes = {"name": NameField}


class ClassSettingsForm(ClassForm):
    language = class_language_field()

    class Meta(ClassForm.Meta):
        fields = [*ClassForm.Meta.fields, "language", "may_play_with_anyone", "may_use_any_deck"]


class CoTeacherForm(forms.Form):
    username = forms.CharField(label=_("Add a co-teacher by username"), max_length=150)


class DeleteClassForm(forms.Form):
    name = NameField(label=_("Type the name of the class to confirm"))

    def __init__(self, school_class: SchoolClass, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix="delete")
        self.school_class = school_class

    def clean_name(self) -> None:
        if self.cleaned_data["name"].casefold() != self.school_class.name.casefold():
            raise ValidationError(_("That is not the name of this class. Nothing was deleted."))


class PupilForm(forms.ModelForm[Pupil]):
    table_name = NameField(
        label=_("Name at tables"),
        required=False,
        max_length=MAX_TABLE_NAME,
        help_text=_("What classmates and the projector show. Leave it blank for the given name."),
    )
    aids = AidsField()
    kept_apart = forms.ModelMultipleChoiceField(
        Pupil.objects.none(),
        label=_("Keep apart from"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Pupil
        fields = ["given_name", "family_name", "extra_time", "language", "aids", "kept_apart"]
        field_classes = {"given_name": NameField, "family_name": NameField}
        help_texts = {
            "extra_time": _("In the museum, their table’s clock runs longer. Nobody is told why.")
        }

    def __init__(self, data: QueryDict | None, instance: Pupil) -> None:
        shown = instance.table_name
        initial = {"table_name": "" if shown == instance.given_name else shown}
        super().__init__(data, instance=instance, initial=initial)
        self.fields["language"] = pupil_language_field(instance)
        classmates = instance.school_class.pupils.exclude(pk=instance.pk)
        self.fields["table_name"].widget.attrs["placeholder"] = instance.given_name
        self.fields["kept_apart"].queryset = classmates  # type: ignore[attr-defined]


class CardForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your card"),
        max_length=40,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "autofocus": True,
                "dir": "ltr",
            }
        ),
    )


class DueForm(forms.ModelForm[Homework]):
    """Times are read and shown in the current time zone, which is the class's."""

    class Meta:
        model = Homework
        fields = ["due_at", "note"]
        field_classes = {"note": NameField}
        widgets = {
            "due_at": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            "note": forms.Textarea({"rows": 2}),
        }

    def clean_due_at(self) -> datetime:
        due_at: datetime = self.cleaned_data["due_at"]
        if due_at != self.instance.due_at and not 0 <= (due_at - timezone.now()).days < 366:
            raise ValidationError(_("Choose a time between now and a year from now."))
        return due_at


class ReasonsField(forms.BooleanField):
    def __init__(self) -> None:
        choices = [(False, _("Pupils may give them")), (True, _("Pupils must give them"))]
        super().__init__(
            label=_("Reasons for ruling out"),
            help_text=_("In the museum: the clue or statement that clears a suspect."),
            widget=forms.Select(choices=choices),
            required=False,
        )


class LevelsField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Levels"),
            help_text=_("No pupil’s screen says who has which."),
            choices=Levels,
            required=False,
            empty_value=Levels.OWN.value,
        )


class PupilsField(forms.TypedMultipleChoiceField):
    """Those ticked in `groups/picker.html`."""

    def __init__(self, school_class: SchoolClass, *, required: bool) -> None:
        pupils = {str(pupil.pk): pupil for pupil in school_class.pupils.all()}
        gone = _("One of those pupils has left the class. Tick them again.")
        super().__init__(
            choices=[(key, key) for key in pupils],
            coerce=pupils.__getitem__,
            required=required,
            error_messages={"required": _("Tick some pupils first."), "invalid_choice": gone},
        )


class KnownPupilsForm(forms.Form):
    def __init__(self, source: SchoolClass, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["pupils"] = PupilsField(source, required=True)


class HomeworkForm(DueForm):
    # A ChoiceField would copy every choice, and a site can have over a thousand.
    activity = forms.CharField(label=_("Game"), widget=LongSelect)
    require_reasons = ReasonsField()
    levels = LevelsField()
    field_order = ["activity", "require_reasons", "levels"]

    def __init__(self, teacher: User, school_class: SchoolClass, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["pupils"] = PupilsField(school_class, required=False)
        self.activities = {activity.key: activity for activity in homework_activities(teacher)}
        self.fields["activity"].widget.choices = [
            (group, [(key, activity.title) for key, activity in offers])
            for group, offers in groupby(self.activities.items(), lambda each: each[1].group)
        ]

    def clean_activity(self) -> Activity:
        if (key := self.cleaned_data["activity"]) not in self.activities:
            unknown = forms.ChoiceField.default_error_messages["invalid_choice"]
            raise ValidationError(unknown, "invalid_choice", {"value": key})
        return self.activities[key]

    def clean_pupils(self) -> list[Pupil] | None:
        """With nobody ticked, it is for the whole class."""
        return self.cleaned_data["pupils"] or None


class PeriodForm(forms.Form):
    since = forms.DateField(
        label=pgettext_lazy("first day of a period", "From"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    until = forms.DateField(
        label=pgettext_lazy("last day of a period", "To"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            raise ValidationError(_("That period ends before it begins."))
