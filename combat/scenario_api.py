"""Keeping scenarios, and help in writing them."""

from typing import Annotated, Any

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from combat import drafting, saved
from combat.forces import Pick
from combat.proving.figures import Figures
from combat.reinforcing import reinforce
from combat.saved import ScenarioEntry
from combat.scenarios import Scenario
from combat.shapes import SCENARIO, SCENARIO_BODY, AnyScenario
from shipyard.api.common import VERSION, Sharing, answers, version_of
from tabletop.players import current_player, ensure_player
from tabletop.reading import check_size
from tabletop.web.bodies import read_body, stated_size
from tabletop.web.downloads import download
from tabletop.web.origins import public_link
from tabletop.web.schema import body

TOML = "application/toml"


class ScenarioSummary(Struct):
    id: str
    title: str
    summary: str
    ruleset: str
    built_in: bool
    shared: bool


class ScenarioList(Struct):
    scenarios: list[ScenarioSummary]


class ScenarioAnswer(ScenarioEntry, frozen=True, kw_only=True):
    scenario: Annotated[Any, Meta(extra_json_schema=SCENARIO)]
    url: str
    """Of its page, which is also the link to share."""


class Reinforcement(Struct, forbid_unknown_fields=True):
    scenario: AnyScenario
    seat: Annotated[int, Meta(ge=0, description="Counted from 0.")]
    ships: Pick


class WantedTrial(Struct, forbid_unknown_fields=True):
    scenario: AnyScenario
    games: Annotated[int, Meta(ge=1, le=100)] = 20


def _answer(request: Request, entry: ScenarioEntry, status: int = 200) -> Response:
    url = public_link(request._request, reverse("combat:scenario", args=[entry.id]))
    return Response(ScenarioAnswer(**asdict(entry), url=url), status)


def _scenario(request: Request) -> Scenario:
    return saved.from_json(read_body(request, dict[str, Any]), current_player(request))


class ScenariosView(APIView):
    @extend_schema(operation_id="scenarios_list", responses=answers(200, ScenarioList))
    def get(self, request: Request) -> Response:
        """Your scenarios, the latest first, and then the built-in ones."""
        rows = [
            ScenarioSummary(e.id, e.scenario.title, e.scenario.summary, e.scenario.ruleset, e.built_in, e.shared)
            for e in (*saved.own_scenarios(current_player(request)), *saved.built_in_scenarios())
        ]
        return Response(ScenarioList(rows))

    @extend_schema(request=SCENARIO_BODY, responses=answers(201, ScenarioAnswer, 400, 413))
    def post(self, request: Request) -> Response:
        """Keep a scenario. Each error's `subject` is the way to the value at fault."""
        scenario = _scenario(request)
        return _answer(request, saved.add_scenario(ensure_player(request), scenario), 201)


class UploadView(APIView):
    @extend_schema(request={TOML: {"type": "string"}}, responses=answers(201, ScenarioAnswer, 400, 413))
    def post(self, request: Request) -> Response:
        """Keep a scenario, given as its file. An error names the line."""
        check_size(stated_size(request))
        scenario = saved.uploaded(upload := request._request.read(), "The file", current_player(request))
        return _answer(request, saved.add_upload(ensure_player(request), scenario, upload), 201)


class ScenarioView(APIView):
    @extend_schema(responses=answers(200, ScenarioAnswer, 404))
    def get(self, request: Request, id: str) -> Response:
        """A scenario of yours, a built-in one or a shared one."""
        return _answer(request, saved.find_scenario(current_player(request), id))

    @extend_schema(
        request=SCENARIO_BODY, parameters=[VERSION], responses=answers(200, ScenarioAnswer, 400, 403, 404, 409, 413)
    )
    def put(self, request: Request, id: str) -> Response:
        """Replace a scenario of yours."""
        entry = saved.change_scenario(current_player(request), id, _scenario(request), version_of(request))
        return _answer(request, entry)

    @extend_schema(request=body(Sharing), responses=answers(200, ScenarioAnswer, 400, 403, 404))
    def patch(self, request: Request, id: str) -> Response:
        """Let anyone with the link read, play and copy a scenario of yours, or make it private again."""
        shared = read_body(request, Sharing).shared
        return _answer(request, saved.share_scenario(current_player(request), id, shared=shared))

    @extend_schema(responses=answers(204, None, 403, 404))
    def delete(self, request: Request, id: str) -> Response:
        """Delete a scenario of yours. Its battles go on."""
        saved.delete_scenario(current_player(request), id)
        return Response(status=204)


class CopyView(APIView):
    @extend_schema(request=None, responses=answers(201, ScenarioAnswer, 404))
    def post(self, request: Request, id: str) -> Response:
        """Make a private copy of any scenario that you can read."""
        entry = saved.find_scenario(current_player(request), id)
        return _answer(request, saved.copy_scenario(ensure_player(request), entry), 201)


class FileView(APIView):
    @extend_schema(responses={(200, TOML): {"type": "string"}, **answers(404, None)})
    def get(self, request: Request, id: str) -> HttpResponse:
        """A scenario as its file."""
        entry = saved.find_scenario(player := current_player(request), id)
        return download(saved.file_of(player, entry), entry.scenario.title, "toml", TOML, unnamed="scenario")


class CheckView(APIView):
    @extend_schema(request=SCENARIO_BODY, responses=answers(200, drafting.Checked, 400, 413))
    def post(self, request: Request) -> Response:
        """What is wrong with a draft, and what an editor needs to draw it. Nothing is kept."""
        return Response(drafting.check(read_body(request, dict[str, Any])))


class ReinforceView(APIView):
    @extend_schema(request=body(Reinforcement), responses=answers(200, AnyScenario, 400, 404, 409, 413))
    def post(self, request: Request) -> Response:
        """A draft with a fleet, or some ships of one design, added to a seat. Nothing is kept."""
        wanted = read_body(request, Reinforcement)
        return Response(reinforce(current_player(request), saved.from_json(wanted.scenario), wanted.seat, wanted.ships))


class TrialView(APIView):
    @extend_schema(request=body(WantedTrial), responses=answers(200, Figures, 400, 413, 503))
    def post(self, request: Request) -> Response:
        """Play a draft between computer captains: as many of the `games` as fit in a few seconds."""
        wanted = read_body(request, WantedTrial)
        return Response(drafting.trial(saved.from_json(wanted.scenario), wanted.games))
