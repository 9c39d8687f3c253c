from typing import Any

from django import forms
from django.core.validators import DomainNameValidator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from signin.discovery import WELL_KNOWN, discover
from signin.models import Provider

MAX_INVITEES, MAX_INVITEE_LENGTH = 500, 200


class ProviderForm(forms.ModelForm[Provider]):
    class Meta:
        model = Provider
        fields = [
            *("name", "slug", "issuer", "client_id", "client_secret", "domains"),
            *("teacher_claim", "teacher_values", "admits_everyone", "is_active"),
        ]
        widgets = {
            "client_secret": forms.PasswordInput({"autocomplete": "new-password"}),
            "teacher_values": forms.Textarea({"rows": 3}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound and (typed := self.fields.get("client_secret")):
            typed.widget.render_value = True  # Entra shows a secret only once.
        if self.instance.pk and (secret := self.fields.get("client_secret")):
            secret.required = False
            secret.help_text = _("Leave it blank to keep the one that is stored.")

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].removesuffix(WELL_KNOWN)
        if issuer != self.instance.issuer:  # One that is down can still be switched off.
            discover(issuer)
        return issuer

    def clean_client_secret(self) -> str:
        return str(self.cleaned_data["client_secret"] or self.instance.client_secret)

    def clean_domains(self) -> str:
        typed = self.cleaned_data["domains"].lower().replace(",", " ").split()
        domains = [domain.removeprefix("@") for domain in typed]
        for domain in domains:
            DomainNameValidator()(domain)
        return " ".join(domains)

    def clean(self) -> dict[str, Any] | None:
        answers = self.cleaned_data
        provider = Provider(issuer=answers.get("issuer", ""))
        if provider.is_google and answers.get("domains") == "":
            self.add_error("domains", _("Name your domain, or any Google account could sign in."))
        if provider.is_entra and answers.get("domains"):
            self.add_error("domains", _("Leave this blank. The issuer allows only your tenant."))
        if bool(answers.get("teacher_claim")) != bool(answers.get("teacher_values")):
            self.add_error("teacher_values", _("Give both a claim and its values, or neither."))
        return super().clean()


class InviteForm(forms.Form):
    invitees = forms.CharField(
        label=_("Names or email addresses, one on each line"),
        widget=forms.Textarea({"rows": 5}),
    )

    def clean_invitees(self) -> list[str]:
        lines = (" ".join(line.split()) for line in self.cleaned_data["invitees"].splitlines())
        invitees = list(dict.fromkeys(each for line in lines for each in _people_on(line)))
        if len(invitees) > MAX_INVITEES:
            message = ngettext(
                "Invite at most %(count)d person at a time.",
                "Invite at most %(count)d people at a time.",
                MAX_INVITEES,
            )
            raise forms.ValidationError(message, params={"count": MAX_INVITEES})
        if any(len(invitee) > MAX_INVITEE_LENGTH for invitee in invitees):
            raise forms.ValidationError(_("A line is too long. Put each person on their own."))
        return invitees


def _people_on(line: str) -> list[str]:
    """A mail program copies many addresses as one line."""
    parts = [part.strip() for part in line.split(";" if ";" in line else ",") if part.strip()]
    return parts if all("@" in part for part in parts) else [line]
