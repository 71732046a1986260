"""Requests and answers as msgspec structs, and every error in one shape."""

import logging
from typing import Any, TypeVar

import msgspec
from django.db import InterfaceError, OperationalError
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop.reading import LARGEST_MESSAGE, check_size, read_json
from tabletop.refusals import NO_DATABASE, Refusal, Unavailable, Unidentified
from tabletop.rules.ruleset import Problem

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Errors(msgspec.Struct):
    errors: list[Problem]


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return b"" if data is None else msgspec.json.encode(data, enc_hook=str)


def stated_size(request: Request) -> int:
    return int(request.headers.get("Content-Length") or 0)


def read_body(request: Request, shape: type[T], limit: int = LARGEST_MESSAGE) -> T:
    """The body is read as JSON whatever its content type claims, so a bare `curl -d` works."""
    check_size(stated_size(request), limit)
    return read_json(request._request.read(), shape, limit)


def database_failure(error: Exception) -> Unavailable:
    logger.error("The database failed: %s", error)
    return Unavailable(NO_DATABASE)


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # That module imports this one, for the renderer.

    if isinstance(error, OperationalError | InterfaceError):
        error = database_failure(error)
    if isinstance(error, Refusal):
        headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, Unidentified) else None
        return Response({"errors": error.problems, **error.details}, error.status, headers=headers)
    response = exception_handler(error, context)
    if response is not None:
        faults = response.data if isinstance(response.data, dict) else {"detail": response.data}
        response.data = Errors([Problem(_sentence(field, fault)) for field, fault in faults.items()])
    return response


def _sentence(field: str, fault: Any) -> str:
    text = " ".join(map(str, fault)) if isinstance(fault, list) else str(fault)
    return text if field == "detail" else f"{field}: {text}"
