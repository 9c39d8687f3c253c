from django import forms
from django.utils.translation import gettext_lazy as _

from tabletop.core.moves import MAX_NAME


class JoinForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=MAX_NAME, required=False)
    watch = forms.BooleanField(required=False)
    wants_seat = forms.IntegerField(required=False)
