"""The health check. It is middleware so that a load balancer may ask by any host name."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse


def healthz(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM tabletop_player LIMIT 1")
        except Error:
            return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
        return HttpResponse("ok\n", content_type="text/plain")

    return middleware
