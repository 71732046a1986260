"""`POST /api/battles/`. Everything after that is the same for every game, and is tabletop's."""

from typing import Annotated, Any

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from combat.battles import create_battle
from combat.crews import Split, crewed
from combat.forces import SeatedPick, plan_battle
from combat.muster import MOST_FLEETS, Terms
from combat.rules.setups import MOST_SEATS
from combat.rulesets import RULEBOOKS, find_rulebook
from combat.rulesets.rulebook import Rulebook
from combat.saved import wanted_scenario
from combat.shapes import AnyOptions, AnyScenario, AnyStops, RulesetName
from tabletop.conduct import MISSES, Clock, Conduct, Misses
from tabletop.models import Player
from tabletop.players import current_player
from tabletop.refusals import Refusal
from tabletop.web.bodies import read_body
from tabletop.web.creation import NewGame, hand_over
from tabletop.web.schema import body, shape
from tabletop.web.seated import ERRORS


class NewBattle(Struct, forbid_unknown_fields=True):
    scenario: Annotated[
        str | AnyScenario | None,
        Meta(description="The id of a built-in, saved or shared scenario, or a whole one.", examples=["duel"]),
    ] = None
    fleets: Annotated[list[SeatedPick], Meta(min_length=2, max_length=MOST_FLEETS)] | None = None
    ruleset: Annotated[RulesetName | None, Meta(description="For `fleets`. By default, vector.")] = None
    terms: Annotated[Terms, Meta(description="For a battle between `fleets`.")] | None = None
    computer: Annotated[list[str], Meta(description="The names of the seats that the computer plays.")] = []
    split: Annotated[list[Split], Meta(max_length=MOST_SEATS, description="Ships to share among players.")] = []
    nobody: Annotated[
        list[str], Meta(max_length=MOST_SEATS, description="Seats whose posts are left to standing orders.")
    ] = []
    stops: Annotated[
        AnyStops | None, Meta(description="By default the scenario's; one on a clock of an hour or more.")
    ] = None
    options: Annotated[AnyOptions | None, Meta(description="In place of all the scenario's.")] = None
    clock: Clock | None = None
    misses: Misses = MISSES
    referee: Annotated[bool, Meta(description="Adds a token and a link for a referee.")] = False

    @property
    def conduct(self) -> Conduct:
        return Conduct(clock=self.clock, misses=self.misses)

    def plan(self, request: Request) -> tuple[str, str, Any]:
        """The battle's title, the name of its ruleset, and its setup."""
        title, book, setup = self._source(current_player(request))
        setup = book.arranged(setup, self.stops, self.options, by_web=self.conduct.by_web)
        if book.crews:
            setup = crewed(setup, self.split, self.nobody)
        elif self.split or self.nobody:
            raise Refusal(f"A {book.title.lower()} has no posts to share out, so it takes no `split` or `nobody`.")
        return title, book.name, setup

    def _source(self, player: Player | None) -> tuple[str, Rulebook, Any]:
        if self.fleets and self.scenario is None:
            book, computer = find_rulebook(self.ruleset), () if self.split else self.computer
            title, setup = plan_battle(player, book, self.fleets, self.terms or Terms(), computer)
            return title, book, setup
        if self.fleets or self.terms or self.scenario is None:
            raise Refusal("Give either `scenario`, or `fleets` with any `terms`.")
        found = wanted_scenario(player, self.scenario, self.ruleset)
        return found.title, RULEBOOKS[found.ruleset], found.setup()


class BattlesView(APIView):
    @extend_schema(request=body(NewBattle), responses={"201": shape(NewGame), "default": ERRORS})
    def post(self, request: Request) -> Response:
        """Start a battle. Each seat's token and link are shown this once. The token of a computer seat only looks."""
        wanted = read_body(request, NewBattle)
        battle = create_battle(
            *wanted.plan(request), computer=wanted.computer, conduct=wanted.conduct, referee=wanted.referee
        )
        return Response(hand_over(request._request, battle), 201)
