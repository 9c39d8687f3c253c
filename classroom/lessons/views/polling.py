from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh


def render_live(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """A page, or for htmx only the part that keeps changing, while the page is at its `stage`."""
    template = f"classroom/lessons/{name}.html"
    if "HX-Request" not in request.headers:
        return render(request, template, context)
    if (shown := request.GET.get("stage")) and shown != context.get("stage"):
        return HttpResponseClientRefresh()
    return render(request, f"{template}#live", context)
