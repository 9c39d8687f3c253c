"""Keeps two curators from silently overwriting each other.

A page carries a checksum of the rows that it showed, and may save only while they still match it.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from packs.errors import PackError

CHECKSUM = "checksum"


class EditConflict(PackError):
    def __init__(self, checksum: str) -> None:
        super().__init__(
            _(
                "Someone else changed this while you were editing, so nothing was saved. "
                "Open it in another tab to see their version, or save again to replace it."
            )
        )
        self.checksum = checksum  # Sending this one instead overwrites on purpose.


def checksum_of(*rows: QuerySet[Any]) -> str:
    """A short text that changes whenever these rows do. One query for each queryset."""
    values = [list(queryset.order_by("pk").values_list()) for queryset in rows]
    return hashlib.sha256(repr(values).encode()).hexdigest()[:24]


def require_unchanged(checksum: str, *rows: QuerySet[Any]) -> None:
    """Raise `EditConflict` if the rows have changed. Call it in the saving transaction."""
    if checksum != (current := checksum_of(*rows)):
        raise EditConflict(current)


class GuardedForm(forms.BaseForm):
    """A mixin, before `Form` or `ModelForm`: define `watched`, and render `{{ form.checksum }}`.

    A conflict is a non-field error that keeps what was typed. Saving again then overwrites.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[CHECKSUM] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=lambda: checksum_of(*self.watched())
        )

    def watched(self) -> Sequence[QuerySet[Any]]:
        """The rows that this form would overwrite."""
        raise NotImplementedError

    def is_already_saved(self) -> bool:
        """Whether saving would change nothing, as when a page is sent a second time."""
        return False

    def clean(self) -> dict[str, Any] | None:
        if not self.is_already_saved() and (rows := self.watched()):
            try:
                require_unchanged(self.cleaned_data.get(CHECKSUM, ""), *rows)
            except EditConflict as conflict:
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data[self.add_prefix(CHECKSUM)] = conflict.checksum
                self.add_error(None, str(conflict))
        return super().clean()
