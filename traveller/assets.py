"""Static files, served from where they are installed, with no build step."""

from hashlib import sha256
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware


def add_validators(headers: Headers, path: str, url: str) -> None:
    """Modules import each other by plain name, so a browser must ask each time whether its copy still holds."""
    headers["Cache-Control"] = "no-cache"
    headers["ETag"] = f'"{sha256(Path(path).read_bytes()).hexdigest()[:20]}"'


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        """Answer in one piece, since under ASGI Django warns of every streamed file and then reads it whole."""
        # Django's own middleware answers conditional requests, and allows for the ETag that compression weakens.
        found = static_file.get_response(request.method, {})
        response = HttpResponse(status=found.status, headers=dict(found.headers))
        if found.file:
            with found.file as file:
                response.content = file.read()
        return response
