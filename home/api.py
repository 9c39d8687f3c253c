"""What every part of the API shares: a rate limit, and errors as `{"code", "detail"}`."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import exception_handler

from accounts.limits import Limit, SharedLimit, client_of
from tabletop.core.engine import Malformed
from tabletop.live.refusals import EXPECTED, explain

CALLS = SharedLimit(Limit(per_minute=30_000, burst=10_000), Limit(per_minute=3000, burst=1000))


class AddressThrottle(BaseThrottle):
    """DRF's own throttles keep a list of every recent request, which grows with the allowance."""

    def allow_request(self, request: Request, view: object) -> bool:
        CALLS.spend(client_of(request))
        return True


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
