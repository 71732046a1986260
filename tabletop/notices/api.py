"""Choosing notices, for programs."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tabletop.notices import destinations
from tabletop.notices.destinations import NoticeSettings
from tabletop.players import required_player
from tabletop.web.bodies import read_body
from tabletop.web.schema import body
from tabletop.web.seated import answers

SETTINGS = answers(NoticeSettings)


class NoticeAddress(Struct, forbid_unknown_fields=True):
    address: str


def _settings(request: Request) -> Response:
    return Response(destinations.settings_of(required_player(request)))


class NoticesView(APIView):
    @extend_schema(responses=SETTINGS)
    def get(self, request: Request) -> Response:
        """Where your notices go, and what this server can send."""
        return _settings(request)


class DestinationView(APIView):
    @extend_schema(request=body(NoticeAddress), responses=SETTINGS)
    def put(self, request: Request, kind: str) -> Response:
        """Send notices here. An email address is first sent a link to confirm it."""
        required_player(request)
        destinations.choose(request, kind, read_body(request, NoticeAddress).address)
        return _settings(request)

    @extend_schema(responses=SETTINGS)
    def delete(self, request: Request, kind: str) -> Response:
        """Stop these notices."""
        destinations.remove(required_player(request), kind)
        return _settings(request)


class TrialView(APIView):
    @extend_schema(request=None, responses=SETTINGS)
    def post(self, request: Request, kind: str) -> Response:
        """Send a test now. If it fails, a 409 says why."""
        destinations.send_test(request, required_player(request), kind)
        return _settings(request)
