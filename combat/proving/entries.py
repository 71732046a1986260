"""A request for a trial, from the page or the API: finding what it names, as its player may see it."""

from typing import Annotated

from django.http import HttpRequest
from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.forces import Pick, find_force
from combat.models import Trial
from combat.muster import Flotilla
from combat.proving import contests
from combat.proving.trials import LARGEST_SEED, MOST_GAMES, USUAL_GAMES, find_trial, start_trial
from combat.saved import wanted_scenario
from combat.shapes import AnyOptions, AnyScenario, RulesetName
from shipyard.fleets import Id
from shipyard.vessel_library import find_vessel
from tabletop.limits import HOUR, Limit, address_of
from tabletop.models import Player
from tabletop.players import current_player, ensure_player
from tabletop.reading import read_json
from tabletop.refusals import Refusal

TRIALS = Limit(300, HOUR, "trials from your address")


class VesselPick(Struct, frozen=True, forbid_unknown_fields=True):
    """Some vessels of one sheet: your own, a stock one or a shared one."""

    vessel: Id
    count: Annotated[int, Meta(ge=1, le=contests.MOST_VESSELS)] = 1


class NewTrial(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Give one of `scenario`, `fleets` and `vessels`."""

    scenario: Annotated[str | AnyScenario | None, Meta(description="An id, or a whole one.")] = None
    fleets: Annotated[list[Pick], Meta(min_length=2, max_length=2)] | None = None
    vessels: Annotated[list[VesselPick], Meta(min_length=2, max_length=2)] | None = None
    ruleset: Annotated[RulesetName | None, Meta(description="By default, the first that can take them.")] = None
    options: Annotated[AnyOptions, Meta(description="Those that are left out stay as they are.")] = {}
    round_limit: Annotated[int, Meta(ge=1, le=500)] | None = None
    games: Annotated[int, Meta(ge=1, le=MOST_GAMES)] = USUAL_GAMES
    seed: Annotated[int, Meta(ge=0, le=LARGEST_SEED, description="The same seed gives the same battles.")] | None = None


def enter(request: HttpRequest, wanted: NewTrial) -> Trial:
    contest = _contest(current_player(request), wanted).varied(wanted.options, wanted.round_limit)
    TRIALS.spend(address_of(request))
    return start_trial(ensure_player(request), contest, wanted.games, wanted.seed, wanted)


def enter_again(request: HttpRequest, id: str) -> Trial:
    """With new dice, and with the designs, fleets or scenario as they are now."""
    wanted = read_json(find_trial(current_player(request), id).wanted.encode(), NewTrial)
    return enter(request, replace(wanted, seed=None))


def _contest(player: Player | None, wanted: NewTrial) -> contests.Contest:
    match wanted.scenario, wanted.fleets, wanted.vessels:
        case str() | dict() as scenario, None, None:
            return contests.of_scenario(wanted_scenario(player, scenario), wanted.ruleset)
        case None, list() as picks, None:
            return contests.of_fleets([find_force(player, pick, "").force for pick in picks], wanted.ruleset)
        case None, None, list() as sheets:
            found = [Flotilla(seat="", vessel=find_vessel(player, v.vessel).vessel, count=v.count) for v in sheets]
            return contests.of_vessels(found, wanted.ruleset)
    raise Refusal("Give one of `scenario`, `fleets` and `vessels`.")
