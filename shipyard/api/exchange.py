"""Ships in and out as text: imports, USP blocks and fleet files."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from shipyard import fleets, library, ship_files, text_files
from shipyard.api.common import answers
from shipyard.imports import as_fleet, reading_of
from shipyard.rules.design import Design
from shipyard.rules.exchange.reading import Reading
from shipyard.rules.exchange.usp_writer import usp_block, usp_fleet
from shipyard.rules.fleet import Fleet
from shipyard.ship_files import ShipReport
from tabletop.players import current_player, ensure_player
from tabletop.refusals import Oversized
from tabletop.web.bodies import Errors, stated_size
from tabletop.web.schema import shape

FILE = {"text/plain": {"type": "string", "description": "USP text, an .hgs file, or a design or fleet file."}}
FLEET = OpenApiParameter("fleet", str, description="Also keep the ships as a fleet of this name.")


class ReadShip(ShipReport, frozen=True, kw_only=True):
    design: Design


class ImportPreview(Struct):
    ships: list[ReadShip]
    skipped: list[str]


class KeptShip(ShipReport, frozen=True, kw_only=True):
    id: str


class Import(Struct):
    ships: list[KeptShip]
    skipped: list[str]
    fleet: str | None
    """The id of the fleet, if one was asked for or the file was a fleet file."""


def file_sent(request: Request) -> bytes:
    if stated_size(request) > text_files.MOST_BYTES:
        raise Oversized(text_files.TOO_LARGE)
    return request._request.read(text_files.MOST_BYTES + 1)


def _read(request: Request) -> Reading:
    with reading_of():
        return ship_files.read_file(file_sent(request))


class ImportPreviewView(APIView):
    @extend_schema(request=FILE, responses=answers(200, ImportPreview, 400, 413))
    def post(self, request: Request) -> Response:
        """Read the ships in the body, and keep nothing."""
        reading = _read(request)
        ships = [ReadShip(**asdict(ship_files.report(each)), design=each.design) for each in reading.ships]
        return Response(ImportPreview(ships, reading.skipped))


class ImportsView(APIView):
    @extend_schema(request=FILE, parameters=[FLEET], responses=answers(201, Import, 400, 413))
    def post(self, request: Request) -> Response:
        """Keep the ships in the body as designs: all of them or, if one cannot be read, none."""
        reading, name = _read(request), request.query_params.get("fleet")
        wanted = reading.fleet or name is not None
        fleet = as_fleet(reading.ships, name or "", reading.fleet) if wanted else None
        player = ensure_player(request)
        fleet_id = fleets.keep_fleet(player, fleet).id if fleet else None
        entries = library.keep_designs(player, [each.design for each in reading.ships])
        ships = [
            KeptShip(**asdict(ship_files.report(each)), id=entry.id)
            for each, entry in zip(reading.ships, entries, strict=True)
        ]
        return Response(Import(ships, reading.skipped, fleet_id), 201)


class TextView(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The answer is text and an error is JSON, whichever the client says that it accepts."""
        return super().perform_content_negotiation(request, force=True)


def as_text(*refusals: int) -> dict[Any, Any]:
    return {(200, "text/plain"): {"type": "string"}, **dict.fromkeys((401, *refusals), shape(Errors))}


def plain_text(text: str) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


class DesignUspView(TextView):
    @extend_schema(responses=as_text(404))
    def get(self, request: Request, id: str) -> HttpResponse:
        """A design as the standard USP block."""
        return plain_text(usp_block(library.find_design(current_player(request), id).design))


class FleetUspView(TextView):
    @extend_schema(responses=as_text(404, 409))
    def get(self, request: Request, id: str) -> HttpResponse:
        """A fleet as USP blocks, each under the number of its class."""
        return plain_text(usp_fleet(fleets.find_fleet(current_player(request), id).whole()))


class FleetFileView(APIView):
    @extend_schema(responses=answers(200, Fleet, 404, 409))
    def get(self, request: Request, id: str) -> Response:
        """A fleet with its designs in it, which any server can import."""
        return Response(fleets.find_fleet(current_player(request), id).whole())
