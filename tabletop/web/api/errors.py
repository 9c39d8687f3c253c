"""One format for every API error: `{"code", "detail"}`."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.response import Response
from rest_framework.views import exception_handler

from tabletop.core.engine import Malformed
from tabletop.live.refusals import EXPECTED, explain


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, TooManyFieldsSent):
        error = Malformed("The address has too many parameters.")
    if isinstance(error, EXPECTED):
        status, code, detail = explain(error)
        return Response({"code": code, "detail": detail.encode(errors="replace").decode()}, status)
    if (response := exception_handler(error, context)) is None:
        return None
    if isinstance(response.data, dict) and "detail" in response.data:
        problem = response.data["detail"]
        response.data = {"code": getattr(problem, "code", "invalid"), "detail": problem}
    else:
        response.data = {"code": "malformed", "detail": _flatten(response.data)}
    return response


@csrf_exempt
def not_found(request: HttpRequest) -> JsonResponse:
    detail = "The API has no such address. Each one ends in a slash, and /api/v1/docs/ lists them."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


def _flatten(problems: Any) -> str:
    if isinstance(problems, dict):
        return " ".join(f"`{field}`: {_flatten(problem)}" for field, problem in problems.items())
    return " ".join(map(_flatten, problems)) if isinstance(problems, list) else str(problems)
