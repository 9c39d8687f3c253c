from functools import lru_cache
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language


class LongSelect(forms.Select):
    """For hundreds of choices. Django's own renders two templates for each."""

    choices: Any = ()  # Django's property would go through them all again, after the field has.

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        options = _options(self.choices, value)
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


def _options(choices: Any, chosen: Any) -> SafeString:
    def option(key: str, label: Any) -> str:
        if isinstance(label, list):
            return _group(key, tuple(label), chosen, get_language())
        selected = " selected" if key == chosen else ""
        return f'<option value="{escape(key)}"{selected}>{escape(str(label))}</option>'

    return SafeString("".join(option(*choice) for choice in choices))


@lru_cache(maxsize=1024)
def _group(heading: str, choices: tuple[Any, ...], chosen: str | None, language: str) -> str:
    """Wording a label costs far more than hashing it."""
    return f'<optgroup label="{escape(heading)}">{_options(choices, chosen)}</optgroup>'


class Paragraphs(forms.Textarea):
    """A browser counts a line break as one character, and sends two. This keeps one."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"rows": 3, "dir": "auto", **(attrs or {})})

    def value_from_datadict(self, *args: Any, **kwargs: Any) -> str:
        return (super().value_from_datadict(*args, **kwargs) or "").replace("\r\n", "\n")
