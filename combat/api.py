"""`POST /api/battles/`. Everything after that is the same for every game, and is tabletop's."""

from reprlib import repr as abridged
from typing import Annotated, Any

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from combat import scenarios
from combat.battles import create_battle
from combat.forces import SeatedPick, plan_battle
from combat.muster import MOST_FLEETS, Terms
from combat.rules.vector.setup import Stops
from tabletop.players import current_player
from tabletop.refusals import Refusal
from tabletop.web.bodies import read_body
from tabletop.web.creation import NewGame, hand_over
from tabletop.web.schema import body, shape
from tabletop.web.seated import ERRORS


class NewBattle(Struct, forbid_unknown_fields=True):
    scenario: Annotated[str, Meta(description="An id from `traveller scenarios`.", examples=["duel"])] | None = None
    fleets: Annotated[list[SeatedPick], Meta(min_length=2, max_length=MOST_FLEETS)] | None = None
    terms: Annotated[Terms, Meta(description="For a battle between `fleets`.")] | None = None
    computer: Annotated[list[str], Meta(description="The names of the seats that the computer plays.")] = []
    stops: Stops = Stops.TWO

    def plan(self, request: Request) -> tuple[str, str, Any]:
        """The battle's title, the name of its ruleset, and its setup."""
        if self.fleets and self.scenario is None:
            return plan_battle(current_player(request), self.fleets, self.terms or Terms(), self.stops, self.computer)
        if self.fleets or self.terms or self.scenario is None:
            raise Refusal("Give either `scenario`, or `fleets` with any `terms`.")
        built_in = scenarios.built_in()
        if self.scenario not in built_in:
            raise Refusal(f"There is no scenario called {abridged(self.scenario)}. Choose from: {', '.join(built_in)}.")
        scenario = built_in[self.scenario]
        return scenario.title, scenario.ruleset, scenario.setup(self.stops)


class BattlesView(APIView):
    @extend_schema(request=body(NewBattle), responses={"201": shape(NewGame), "default": ERRORS})
    def post(self, request: Request) -> Response:
        """Start a battle. Each seat's token and link are shown this once. The token of a computer seat only looks."""
        wanted = read_body(request, NewBattle)
        battle = create_battle(*wanted.plan(request), computer=wanted.computer)
        return Response(hand_over(request._request, battle), 201)
