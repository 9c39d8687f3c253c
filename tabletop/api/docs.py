"""The API's browsable docs: its schema as a page, with a form to try each request."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from tabletop.api import notation
from tabletop.api.schema import ERRORS, Schema


class Field(NamedTuple):
    name: str
    kind: str
    is_required: bool
    description: str


class Shape(NamedTuple):
    """A named schema. One that is a choice of inline objects has a list of fields for each."""

    anchor: str
    name: str
    description: str
    kind: str
    forms: list[list[Field]]


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "tabletop/api/docs.html", {"manual": _manual(get_language())})


@lru_cache(maxsize=4)
def _manual(language: str) -> str:
    """The same for every visitor, and it changes only with the code."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    schemas = schema["components"]["schemas"]
    chapters = {tag["name"]: {**tag, "operations": []} for tag in schema["tags"]}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            [tag] = operation["tags"]
            chapter = chapters.setdefault(tag, {"name": tag, "operations": []})
            chapter["operations"].append(_operation(path, method, operation, schemas))
    shapes = {name: _shape(name, node) for name, node in schemas.items()}
    moves: dict[str, list[Shape]] = {}
    for name in map(notation.name_of, schemas["Move"]["anyOf"]):
        [tag] = schemas[name]["properties"]["type"]["enum"]
        moves.setdefault(schemas[name]["x-known-at"], []).append(
            shapes.pop(name)._replace(name=tag)
        )
    context = {
        "chapters": chapters.values(),
        "moves": moves,
        "shapes": shapes.values(),
        "errors": ERRORS,
    }
    return render_to_string("tabletop/api/manual.html", context)


def _operation(path: str, method: str, operation: Schema, schemas: Schema) -> dict[str, Any]:
    body = _json_of(operation.get("requestBody", {}))
    examples = body and schemas[notation.name_of(body)].get("examples", [{}])
    status, *errors = sorted(operation["responses"])
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path,
        "description": notation.prose(operation["description"]),
        "callers": [name for way in operation.get("security", [{}]) for name in way or ["guest"]],
        "parameters": operation.get("parameters", []),
        "body": body and notation.kind(body),
        "example": examples and json.dumps(examples[0]),
        "status": status,
        "answer": (content := _json_of(operation["responses"][status])) and notation.kind(content),
        "errors": errors,
    }


def _json_of(message: Schema) -> Schema | None:
    return message["content"]["application/json"]["schema"] if "content" in message else None


def _shape(name: str, node: Schema) -> Shape:
    forms = [list(_fields(each)) for each in node.get("oneOf", [node]) if "properties" in each]
    description = notation.prose(node.get("description", ""))
    return Shape(name, name, description, "" if forms else notation.kind(node), forms)


def _fields(node: Schema) -> Iterator[Field]:
    fields = dict(node["properties"])
    if isinstance(others := node.get("additionalProperties"), dict):
        fields[_("any other")] = others
    for name, field in fields.items():
        is_required = name in node.get("required", ())
        description = notation.prose(field.get("description", ""))
        yield Field(name, notation.kind(field), is_required, description)
