"""JSON Schema in a few words of HTML."""

import json
import re
from collections.abc import Iterable

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tabletop.api.schema import Schema


def name_of(reference: Schema) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def prose(text: str) -> SafeString:
    """Descriptions are Markdown, of which they use only code spans."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


def kind(node: Schema) -> SafeString:
    """What a value may be, with links to the named schemas in it."""
    if (default := node.get("default")) in (None, "", [], {}):
        return _kind(node)
    return format_html(_("{kind}; {default} if left out"), kind=_kind(node), default=_code(default))


def _kind(node: Schema) -> SafeString:
    match node:
        case {"$ref": _reference}:
            return format_html('<a href="#{0}">{0}</a>', name_of(node))
        case {"const": value}:
            return _code(value)
        case {"enum": values}:
            return _either(map(_code, values))
        case {"anyOf": choices} | {"oneOf": choices} | {"allOf": choices}:
            return _either(map(_kind, choices))
        case {"type": [*types]}:
            return _either(_kind({**node, "type": each}) for each in types)
        case {"type": "array", "items": item} if item:
            return format_html(_("list of {kind}"), kind=_kind(item))
        case {"type": "object", "additionalProperties": member} if member:
            return format_html(_("map to {kind}"), kind=_kind(member))
        case {"type": name, "minimum": low, "maximum": high}:
            return format_html(_("{kind} from {low} to {high}"), kind=name, low=low, high=high)
    return escape(node.get("format") or node.get("type") or _("anything"))


def _code(value: object) -> SafeString:
    return format_html("<code>{}</code>", json.dumps(value))


def _either(choices: Iterable[SafeString]) -> SafeString:
    return format_html_join(" | ", "{}", ((choice,) for choice in choices))
