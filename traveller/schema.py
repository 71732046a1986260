"""`/api/schema/`, which is slow to make and never changes while the server runs."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

_written: dict[str, str | bytes] = {}


class SchemaView(SpectacularAPIView):
    authentication_classes = ()

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        if renderer.format not in _written:
            schema = super().get(request, *args, **kwargs).data  # type: ignore[no-untyped-call]
            _written[renderer.format] = renderer.render(schema)
        return HttpResponse(_written[renderer.format], f"{renderer.media_type}; charset=utf-8")
