"""By what name a browser may ask, what it may load on our pages, and what it may keep."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
UNKNOWN_HOST = "This server does not go by that name. If it should, its operator can set TRAVELLER_URL.\n"


def content_policy(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            return HttpResponse(UNKNOWN_HOST, status=400, content_type="text/plain")
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Nearly every answer is for one player's eyes, so no shared cache may keep it.
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
