"""allauth's forms for a code, with a phone's number pad. Backup codes are digits too."""

from typing import Any

from allauth.mfa.base import forms as base_forms
from allauth.mfa.totp import forms as app_forms
from django import forms


class NumberPad(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"


class ActivateForm(NumberPad, app_forms.ActivateTOTPForm):  # type: ignore[misc]
    pass


class AuthenticateForm(NumberPad, base_forms.AuthenticateForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(NumberPad, base_forms.ReauthenticateForm):  # type: ignore[misc]
    pass
