import os
from datetime import timedelta
from typing import Any

import msgspec
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from tabletop import deadlines
from tabletop.conduct import Conduct
from tabletop.games import create_game
from tabletop.models import Game
from tabletop.rules.ruleset import RULESETS, register
from tabletop.web.bodies import read_body
from tabletop.web.creation import hand_over
from tabletop.web.routes import api_routes, socket_route
from tabletop.web.subgame_views import SubgamesView
from tests.toy import league, snipers
from traveller import urls

register(snipers)
register(league)

if "TEST_NO_OUTAGES" in os.environ:  # A leap of the fake clock would look like one.
    deadlines.OUTAGE = timedelta.max


class Rigged(msgspec.Struct):
    setup: Any
    kind: str = "toys"
    ruleset: str = snipers.NAME
    computer: list[str] = []
    creator_seat: str | None = None
    id: str = ""
    dice_key: str = ""
    conduct: Conduct = Conduct()
    referee: bool = False


class RiggedGames(APIView):
    """Makes a game of any kind with any setup, id and dice."""

    schema = None

    def post(self, request):
        wanted = read_body(request, Rigged)
        setup = msgspec.json.decode(msgspec.json.encode(wanted.setup), type=RULESETS[wanted.ruleset].SETUP)
        game = Game(id=wanted.id, kind=wanted.kind, title="O'Brien's <b>game</b>", creator=request.user)
        options = {"computer": wanted.computer, "creator_seat": wanted.creator_seat}
        options |= {"conduct": wanted.conduct, "referee": wanted.referee}
        create_game(game, wanted.ruleset, setup, dice_key=bytes.fromhex(wanted.dice_key), **options)
        return Response({"id": game.pk, "seats": []} if request.user else hand_over(request._request, game), 201)


urlpatterns = [
    path("rigged/", RiggedGames.as_view()),
    path("api/toys/<slug:id>/subgames/", SubgamesView.as_view(kind="toys")),
    *api_routes("toys"),
    *urls.urlpatterns,
]
socket_patterns = [socket_route("toys"), *urls.socket_patterns]
