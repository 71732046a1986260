"""What a campaign has beyond what every game has, which is tabletop's."""

from typing import Annotated, Any

import msgspec
from django.http import HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import books
from campaign.rules.sea.chart import SeaChart
from campaign.rules.sectors.star_map import StarMap
from campaign.rules.sides import MOST_SEATS
from campaign.scenarios.files import ready_made, theatre_for
from campaign.scenarios.sea import SeaFile
from campaign.scenarios.stars import StarFile
from campaign.starting import create_campaign, find_campaign
from campaign.theatres import theatre_of
from tabletop.conduct import MISSES, Clock, Conduct, Misses
from tabletop.players import current_player
from tabletop.reading import LARGEST_REQUEST
from tabletop.web.bodies import read_body
from tabletop.web.creation import NewGame, hand_over
from tabletop.web.downloads import download
from tabletop.web.schema import body, shape
from tabletop.web.seated import ERRORS, WatchedView, answers

A_YEAR = 365 * 24 * 3600


class NewCampaign(Struct, forbid_unknown_fields=True):
    scenario: Annotated[
        str | dict[str, Any],
        Meta(
            description="The id of a ready-made campaign, or a campaign file as JSON.",
            extra_json_schema={"anyOf": [{"type": "string"}, shape(StarFile), shape(SeaFile)]},
        ),
    ]
    computer: Annotated[list[str], Meta(max_length=MOST_SEATS, description="The seats that the computer plays.")] = []
    nobody: Annotated[list[str], Meta(max_length=MOST_SEATS, description="The seats to leave out.")] = []
    clock: Clock | None = None
    battle_clock: Clock | None = None
    misses: Misses = MISSES
    referee: Annotated[bool, Meta(description="Adds a token and a link for a referee.")] = False


class ReadyMade(Struct):
    id: str
    theatre: str
    title: str
    summary: str
    seats: list[str]


class CampaignMap(Struct):
    theatre: str
    map: Annotated[Any, Meta(extra_json_schema={"anyOf": [shape(StarMap), shape(SeaChart)]})]


class CampaignsView(APIView):
    @extend_schema(operation_id="campaigns_ready_made", responses=answers(list[ReadyMade]))
    def get(self, request: Request) -> Response:
        """The ready-made campaigns."""
        return Response(
            [
                ReadyMade(id, theatre_for(f).name, f.title, f.summary, [s for side in f.sides for s in side.seat_names])
                for id, f in ready_made().items()
            ]
        )

    @extend_schema(request=body(NewCampaign), responses={"201": shape(NewGame), "default": ERRORS})
    def post(self, request: Request) -> Response:
        """Start a campaign. Each seat's token and link are shown this once. The token opens the seat's battles too."""
        wanted = read_body(request, NewCampaign, LARGEST_REQUEST)
        campaign = create_campaign(
            find_campaign(current_player(request), wanted.scenario),
            conduct=Conduct(clock=wanted.clock, subgame_clock=wanted.battle_clock, misses=wanted.misses),
            computer=wanted.computer,
            nobody=wanted.nobody,
            referee=wanted.referee,
        )
        return Response(hand_over(request._request, campaign), 201)


class MapView(WatchedView):
    @extend_schema(responses=answers(CampaignMap))
    def get(self, request: Request, id: str) -> Any:
        """The map, which never changes and may be cached for good."""
        etag = f'"{id}"'
        response = get_conditional_response(request._request, etag=etag)
        if response is None:
            match = self.table().fixture.match
            theatre = theatre_of(match.ruleset)
            chart = msgspec.json.encode(CampaignMap(theatre.name, theatre.chart(match.setup)))
            response = HttpResponse(chart, "application/json")
        response["ETag"] = etag
        patch_cache_control(response, private=True, immutable=True, max_age=A_YEAR)
        return response


class NewsView(WatchedView):
    @extend_schema(responses=answers(books.TurnNews))
    def get(self, request: Request, id: str, turn: int) -> Response:
        """What this seat learnt in a turn, by section."""
        return Response(books.news(self.table(), self.hand.seat, turn))


class LedgerView(WatchedView):
    @extend_schema(responses=answers(list[books.LedgerLine]))
    def get(self, request: Request, id: str) -> Response:
        """Every change in what this seat's side has, oldest first."""
        return Response(books.ledger(self.table(), self.hand.seat))


class LedgerFileView(WatchedView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/csv"): {"type": "string"}, "default": ERRORS})
    def get(self, request: Request, id: str) -> HttpResponse:
        """The same as CSV."""
        lines = books.ledger(self.table(), self.hand.seat)
        return download(books.as_csv(lines), f"ledger-{id}", "csv", "text/csv; charset=utf-8", unnamed="ledger")
