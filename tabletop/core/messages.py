"""Text that a table stores untranslated, so that each seat can read it in its own language."""

from django.utils import translation
from django.utils.functional import Promise
from django_stubs_ext import StrOrPromise
from msgspec import Struct


class Message(Struct, frozen=True, omit_defaults=True):
    msgid: str
    params: "tuple[tuple[str, str | int | Message], ...]" = ()

    def __str__(self) -> str:
        text = translation.gettext(self.msgid)
        return text % dict(self.params) if self.params else text


Text = str | Message  # A plain string is somebody's own words, such as a case's title.


def message(text: StrOrPromise, **params: StrOrPromise | int | Message) -> Message:
    """Given `gettext_lazy` strings, which keep their message ids until they are shown."""
    with translation.override(None):
        stored = tuple((k, message(v) if isinstance(v, Promise) else v) for k, v in params.items())
        return Message(str(text), stored)
