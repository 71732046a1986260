from typing import Any

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bench.arena import drift
from tabletop.games import create_game
from tabletop.models import Game
from tabletop.rules.ruleset import register
from tabletop.web.bodies import read_body
from tabletop.web.creation import hand_over
from tabletop.web.routes import socket_route
from traveller import urls

KIND = "drifts"

rules: Any = drift
register(rules)


class DriftsView(APIView):
    schema = None

    def post(self, request: Request) -> Response:
        game = Game(kind=KIND, title="Drift")
        create_game(game, drift.NAME, read_body(request, drift.Setup))
        return Response(hand_over(request._request, game), 201)


urlpatterns = [path(f"api/{KIND}/", DriftsView.as_view()), *urls.urlpatterns]
socket_patterns = [socket_route(KIND), *urls.socket_patterns]
