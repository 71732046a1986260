"""The proving ground through the API."""

from typing import Annotated

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from combat.models import Battle, Trial
from combat.proving import trials
from combat.proving.entries import NewTrial, enter, enter_again
from combat.proving.trials import SeenTrial, TrialHeading, TriedBattle
from shipyard.api.common import answers
from tabletop.players import current_player
from tabletop.web.bodies import read_body
from tabletop.web.origins import public_link
from tabletop.web.schema import body


class TrialAnswer(SeenTrial, frozen=True, kw_only=True):
    url: str
    """Of its page."""


class TrialList(Struct):
    trials: list[TrialHeading]


class TriedBattles(Struct):
    battles: list[TriedBattle]


class Replayed(Struct):
    battle: Annotated[str, Meta(description="Read it at /api/battles/ID/ with your player token.")]
    url: str


def _answer(request: Request, row: Trial, status: int = 200) -> Response:
    url = public_link(request._request, reverse("combat:trial", args=[row.id]))
    return Response(TrialAnswer(**asdict(trials.seen(row)), url=url), status)


class TrialsView(APIView):
    @extend_schema(operation_id="trials_list", responses=answers(200, TrialList))
    def get(self, request: Request) -> Response:
        """Your trials, the latest first."""
        return Response(TrialList(trials.own_trials(current_player(request))))

    @extend_schema(request=body(NewTrial), responses=answers(201, TrialAnswer, 400, 403, 404, 409, 429, 503))
    def post(self, request: Request) -> Response:
        """Have computer captains play a scenario, two fleets or two kinds of vessel many times."""
        return _answer(request, enter(request._request, read_body(request, NewTrial)), 201)


class OneTrialView(APIView):
    @extend_schema(responses=answers(200, TrialAnswer, 404))
    def get(self, request: Request, id: str) -> Response:
        """How far it has come, and the figures so far."""
        return _answer(request, trials.find_trial(current_player(request), id))

    @extend_schema(responses=answers(204, None, 404))
    def delete(self, request: Request, id: str) -> Response:
        """Delete it, and the battles that were opened from it."""
        trials.delete_trials(current_player(request), id)
        return Response(status=204)


class CancelView(APIView):
    @extend_schema(request=None, responses=answers(200, TrialAnswer, 404))
    def post(self, request: Request, id: str) -> Response:
        """Stop it, and keep the figures so far."""
        return _answer(request, trials.cancel_trial(current_player(request), id))


class AgainView(APIView):
    @extend_schema(request=None, responses=answers(201, TrialAnswer, 400, 403, 404, 409, 429, 503))
    def post(self, request: Request, id: str) -> Response:
        """A new trial like this one, with new dice and with the designs, fleets or scenario as they are now."""
        return _answer(request, enter_again(request._request, id), 201)


class TriedBattlesView(APIView):
    @extend_schema(responses=answers(200, TriedBattles, 404))
    def get(self, request: Request, id: str) -> Response:
        """The winner and the length of each battle so far."""
        return Response(TriedBattles(trials.battles_of(trials.find_trial(current_player(request), id))))


class ReplayView(APIView):
    @extend_schema(request=None, responses=answers(200, Replayed, 403, 404, 409))
    def post(self, request: Request, id: str, number: int) -> Response:
        """Open one battle of the trial. The server plays it again, roll for roll, and you look on."""
        battle = trials.replay(current_player(request), id, number)
        return Response(Replayed(battle, public_link(request._request, Battle.address(Battle.KIND, battle))))
