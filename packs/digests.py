"""The digest that identifies a pack's content.

A field at its default is left out, so a schema can gain one without changing any digest.
"""

import hashlib
from collections.abc import Set
from functools import cache
from typing import Any

import msgspec

from packs.registry import all_kinds

_SCALARS = {str, int, float, bool}


def digest_of(content: msgspec.Struct) -> str:
    return hashlib.sha256(msgspec.json.encode(plain_data(content), order="sorted")).hexdigest()[:32]


def plain_data(content: msgspec.Struct) -> Any:
    """Without the unused fields that the first pack format did not have."""
    [kind] = (kind for kind in all_kinds() if isinstance(content, kind.schema))
    return _without_defaults(content, "", kind.hashed_defaults)


def _without_defaults(node: Any, path: str, kept: Set[str]) -> Any:
    if isinstance(node, (list, tuple)):
        return tuple([_without_defaults(item, path, kept) for item in node])
    if not isinstance(node, msgspec.Struct):
        return node
    plain = {}
    for name, inner_path, default in _fields(type(node), path, kept):
        if (value := getattr(node, name)) == default:
            continue
        if (
            type(value) in _SCALARS
            or (value := _without_defaults(value, inner_path, kept)) != default
        ):
            plain[name] = value
    return plain


@cache
def _fields(schema: type[msgspec.Struct], path: str, kept: Set[str]) -> list[tuple[str, str, Any]]:
    """Each field's name, its path, and the value at which it is left out."""
    found = []
    for field in msgspec.structs.fields(schema):
        inner_path = f"{path}.{field.name}".removeprefix(".")
        has_factory = field.default_factory is not msgspec.NODEFAULT
        default = field.default_factory() if has_factory else field.default
        omitted = msgspec.NODEFAULT if inner_path in kept else default
        found.append((field.name, inner_path, _without_defaults(omitted, inner_path, kept)))
    return found
