"""`POST /api/battles/`. Everything after that is the same for every game, and is tabletop's."""

from typing import Annotated, Any

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from combat.battles import create_battle, usual_stops
from combat.crews import Split, amended, crewed
from combat.forces import SeatedPick, plan_battle
from combat.muster import MOST_FLEETS, Terms
from combat.rules.vector.options import Options
from combat.rules.vector.setup import MOST_SEATS, Setup, Stops
from combat.saved import find_scenario, playable
from combat.scenarios import Scenario
from tabletop.conduct import MISSES, Clock, Conduct, Misses
from tabletop.models import Player
from tabletop.players import current_player
from tabletop.refusals import Missing, Refusal
from tabletop.web.bodies import read_body
from tabletop.web.creation import NewGame, hand_over
from tabletop.web.schema import body, shape
from tabletop.web.seated import ERRORS


class NewBattle(Struct, forbid_unknown_fields=True):
    scenario: Annotated[
        str | Scenario | None,
        Meta(description="The id of a built-in, saved or shared scenario, or a whole one.", examples=["duel"]),
    ] = None
    fleets: Annotated[list[SeatedPick], Meta(min_length=2, max_length=MOST_FLEETS)] | None = None
    terms: Annotated[Terms, Meta(description="For a battle between `fleets`.")] | None = None
    computer: Annotated[list[str], Meta(description="The names of the seats that the computer plays.")] = []
    split: Annotated[list[Split], Meta(max_length=MOST_SEATS, description="Ships to share among players.")] = []
    nobody: Annotated[
        list[str], Meta(max_length=MOST_SEATS, description="Seats whose posts are left to standing orders.")
    ] = []
    stops: Annotated[
        Stops | None, Meta(description="By default the scenario's; one on a clock of an hour or more.")
    ] = None
    options: Annotated[Options | None, Meta(description="In place of all the scenario's.")] = None
    clock: Clock | None = None
    misses: Misses = MISSES
    referee: Annotated[bool, Meta(description="Adds a token and a link for a referee.")] = False

    @property
    def conduct(self) -> Conduct:
        return Conduct(clock=self.clock, misses=self.misses)

    def plan(self, request: Request) -> tuple[str, str, Any]:
        """The battle's title, the name of its ruleset, and its setup."""
        title, ruleset, setup = self._source(current_player(request))
        options = self.options or setup.options
        setup = amended(setup, stops=self.stops or usual_stops(setup.stops, options, self.conduct), options=options)
        return title, ruleset, crewed(setup, self.split, self.nobody)

    def _source(self, player: Player | None) -> tuple[str, str, Setup]:
        if self.fleets and self.scenario is None:
            alone = not self.split
            return plan_battle(player, self.fleets, self.terms or Terms(), Stops.TWO, self.computer if alone else ())
        if self.fleets or self.terms or self.scenario is None:
            raise Refusal("Give either `scenario`, or `fleets` with any `terms`.")
        try:
            found = find_scenario(player, self.scenario).scenario if isinstance(self.scenario, str) else self.scenario
        except Missing as missing:
            raise Refusal(*missing.problems) from None
        return found.title, found.ruleset, playable(found).setup()


class BattlesView(APIView):
    @extend_schema(request=body(NewBattle), responses={"201": shape(NewGame), "default": ERRORS})
    def post(self, request: Request) -> Response:
        """Start a battle. Each seat's token and link are shown this once. The token of a computer seat only looks."""
        wanted = read_body(request, NewBattle)
        battle = create_battle(
            *wanted.plan(request), computer=wanted.computer, conduct=wanted.conduct, referee=wanted.referee
        )
        return Response(hand_over(request._request, battle), 201)
