"""Keeping fleets: list, add, read, change, share, copy and delete."""

from decimal import Decimal

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from shipyard import fleets
from shipyard.api.common import VERSION, answers, version_of
from shipyard.fleets import FleetEntry, FleetPlan
from shipyard.rules.tournament import FleetSheet, fleet_sheet
from tabletop.players import current_player, ensure_player
from tabletop.web.bodies import read_body
from tabletop.web.origins import public_link
from tabletop.web.schema import body


class FleetSummary(Struct, kw_only=True):
    id: str
    name: str
    ships: int
    price: Decimal
    within_limits: bool
    shared: bool


class FleetList(Struct):
    fleets: list[FleetSummary]


class FleetAnswer(Struct, kw_only=True):
    id: str
    url: str
    """Of its page, which is also the link to share."""
    fleet: FleetPlan
    sheet: FleetSheet
    complete: bool
    """False if squadrons are left out because their designs are private or deleted."""
    mine: bool
    shared: bool
    version: int


class FleetSharing(Struct, forbid_unknown_fields=True):
    shared: bool
    designs: bool = False
    """Share its private designs too. Without them, others see only the rest of the fleet."""


def _summary(entry: FleetEntry) -> FleetSummary:
    sheet = fleet_sheet(entry.fleet)
    return FleetSummary(
        id=entry.id,
        name=entry.plan.name,
        ships=sheet.ships,
        price=sheet.price,
        within_limits=not sheet.problems,
        shared=entry.shared,
    )


def _answer(request: Request, entry: FleetEntry, status: int = 200) -> Response:
    answer = FleetAnswer(
        id=entry.id,
        url=public_link(request._request, reverse("shipyard:fleet", args=[entry.id])),
        fleet=entry.plan,
        sheet=fleet_sheet(entry.fleet),
        complete=entry.complete,
        mine=entry.mine,
        shared=entry.shared,
        version=entry.version,
    )
    return Response(answer, status)


class FleetsView(APIView):
    @extend_schema(operation_id="fleets_list", responses=answers(200, FleetList))
    def get(self, request: Request) -> Response:
        """Your fleets, the latest first."""
        return Response(FleetList([_summary(entry) for entry in fleets.own_fleets(current_player(request))]))

    @extend_schema(request=body(FleetPlan), responses=answers(201, FleetAnswer, 400, 404, 413))
    def post(self, request: Request) -> Response:
        """Keep a fleet of your own, stock or shared designs. It may break its limits: its sheet lists them."""
        plan = read_body(request, FleetPlan)
        return _answer(request, fleets.add_fleet(ensure_player(request), plan), 201)


class FleetView(APIView):
    @extend_schema(responses=answers(200, FleetAnswer, 404))
    def get(self, request: Request, id: str) -> Response:
        """A fleet of yours or a shared one, with its sheet."""
        return _answer(request, fleets.find_fleet(current_player(request), id))

    @extend_schema(
        request=body(FleetPlan), parameters=[VERSION], responses=answers(200, FleetAnswer, 400, 403, 404, 409)
    )
    def put(self, request: Request, id: str) -> Response:
        """Replace a fleet of yours."""
        plan = read_body(request, FleetPlan)
        return _answer(request, fleets.change_fleet(current_player(request), id, plan, version_of(request)))

    @extend_schema(request=body(FleetSharing), responses=answers(200, FleetAnswer, 400, 403, 404))
    def patch(self, request: Request, id: str) -> Response:
        """Let anyone with the link read and copy a fleet of yours, or make it private again."""
        wanted = read_body(request, FleetSharing)
        entry = fleets.share_fleet(current_player(request), id, shared=wanted.shared, designs=wanted.designs)
        return _answer(request, entry)

    @extend_schema(responses=answers(204, None, 403, 404))
    def delete(self, request: Request, id: str) -> Response:
        """Delete a fleet of yours. Its designs stay."""
        fleets.delete_fleet(current_player(request), id)
        return Response(status=204)


class CopyFleetView(APIView):
    @extend_schema(request=None, responses=answers(201, FleetAnswer, 404, 409))
    def post(self, request: Request, id: str) -> Response:
        """Make a private copy of any fleet that you can read whole."""
        entry = fleets.find_fleet(current_player(request), id)
        return _answer(request, fleets.copy_fleet(ensure_player(request), entry), 201)
