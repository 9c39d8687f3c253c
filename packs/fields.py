"""A model field for a picture, edited as an upload with a preview."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.db import models
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from packs.errors import PackError
from packs.pictures import ACCEPT, store_upload
from packs.renditions import rendition_url


class Stored(NamedTuple):
    """What became of an upload."""

    name: str = ""
    error: str = ""


_stored: WeakKeyDictionary[UploadedFile, Stored] = WeakKeyDictionary()


def store_once(upload: UploadedFile, fit: Callable[[str], str] = lambda name: name) -> Stored:
    """A view may call this ahead of its form, which then has only to look up the outcome."""
    if upload not in _stored:
        try:
            _stored[upload] = Stored(fit(store_upload(upload).name))
        except PackError as error:
            _stored[upload] = Stored(error=str(error))
    return _stored[upload]


def _signer() -> signing.Signer:
    return signing.Signer(salt="kept picture")


class PictureInput(forms.FileInput):
    """Browsers forget a chosen file, so the page carries the stored picture's name instead."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"accept": ACCEPT, **(attrs or {})})

    def use_required_attribute(self, initial: Any) -> bool:
        return False

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if upload := files.get(name):
            return upload
        if data.get(f"{name}-clear"):
            return ""
        with suppress(signing.BadSignature):
            return _signer().unsign(data.get(f"{name}-kept", ""))
        return None

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return self.value_from_datadict(data, files, name) is None

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        upload = super().render(name, None, attrs, renderer)
        if not value:
            return upload
        if not self.is_required:
            clear = '{}<label class="tickbox"><input type="checkbox" name="{}-clear">{}</label>'
            upload = format_html(clear, upload, name, _("Remove the picture"))
        return format_html(
            '<span class="picture-input"><img src="{}" width="120" alt="">'
            '<input type="hidden" name="{}-kept" value="{}">{}</span>',
            rendition_url((value,), 240),
            name,
            _signer().sign(value),
            upload,
        )


class PictureFormField(forms.FileField):
    """Stores an upload at once, and cleans to its name. A form that fails keeps the upload."""

    widget = PictureInput

    def clean(self, data: Any, initial: Any = None) -> Any:
        name = (initial or "") if data is None else data
        if isinstance(data, UploadedFile):
            name, error = store_once(data)
            if error:
                raise forms.ValidationError(error, code="invalid")
        self.validate(name)
        return name

    def bound_data(self, data: Any, initial: Any) -> Any:
        if isinstance(data, UploadedFile):
            return _stored.get(data, Stored()).name or initial
        return initial if data is None else data

    def has_changed(self, initial: Any, data: Any) -> bool:
        return not self.disabled and data is not None and data != (initial or "")


class PictureField(models.CharField[str, str]):
    """Holds a picture's name."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": 40, **kwargs})

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field:
        return PictureFormField(
            label=capfirst(self.verbose_name), required=not self.blank, help_text=self.help_text
        )
