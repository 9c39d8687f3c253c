from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

ALREADY_PACKED = frozenset({"image/jpeg", "image/webp", "application/zip"})


class GZipTextMiddleware(GZipMiddleware):
    """Packing a picture again takes longer than sending it, and saves next to nothing."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") in ALREADY_PACKED:
            return response
        return super().process_response(request, response)
