"""What the shipyard's endpoints share."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request

from tabletop.refusals import Refusal
from tabletop.web.bodies import Errors
from tabletop.web.schema import shape

VERSION = OpenApiParameter("version", int, description="The version you read. If there is a later one, you get 409.")


class Sharing(Struct, forbid_unknown_fields=True):
    shared: bool


def answers(status: int, kind: Any, *refusals: int) -> dict[int, Any]:
    """For `extend_schema`: what success looks like, and the statuses that carry errors."""
    return {status: None if kind is None else shape(kind), **dict.fromkeys((401, *refusals), shape(Errors))}


def version_of(request: Request) -> int | None:
    version = request.query_params.get("version")
    if version is not None and not (version.isdecimal() and len(version) < 10):
        raise Refusal("`version` must be a whole number.")
    return None if version is None else int(version)
