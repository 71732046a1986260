"""Vessel sheets: list, add, check, read, change, share, copy, import, export and delete."""

from decimal import Decimal

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from shipyard import vessel_library as library
from shipyard.api.common import VERSION, Sharing, answers, version_of
from shipyard.api.exchange import TextView, as_text, file_sent, plain_text
from shipyard.imports import reading_of
from shipyard.rules.vessels.reader import read_vessels
from shipyard.rules.vessels.sheet import VesselSheet, vessel_sheet
from shipyard.rules.vessels.vessel import Kind, Vessel
from shipyard.rules.vessels.writer import write_vessel
from shipyard.text_files import text_of
from shipyard.vessel_library import VesselEntry
from tabletop.players import current_player, ensure_player
from tabletop.web.bodies import read_body
from tabletop.web.origins import public_link
from tabletop.web.schema import body

FILE = {"text/plain": {"type": "string", "description": "A vessel file, with one sheet or several."}}


class VesselSummary(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    role: str
    kind: Kind
    tech_level: int
    tonnes: Decimal
    stock: bool
    shared: bool


class VesselList(Struct):
    vessels: list[VesselSummary]


class VesselAnswer(VesselEntry, frozen=True, kw_only=True):
    url: str
    """Of its page, which is also the link to share."""
    sheet: VesselSheet


class ImportedVessels(Struct):
    vessels: list[VesselAnswer]


def _summary(entry: VesselEntry) -> VesselSummary:
    known = asdict(entry.vessel) | asdict(entry)
    return VesselSummary(**{field: known[field] for field in VesselSummary.__struct_fields__})


def _answer(request: Request, entry: VesselEntry) -> VesselAnswer:
    url = public_link(request._request, reverse("shipyard:vessel", args=[entry.id]))
    return VesselAnswer(**asdict(entry), url=url, sheet=vessel_sheet(entry.vessel))


class VesselsView(APIView):
    @extend_schema(operation_id="vessels_list", responses=answers(200, VesselList))
    def get(self, request: Request) -> Response:
        """Your vessels, the latest first, and then the stock ones."""
        entries = [*library.own_vessels(current_player(request)), *library.stock_vessel_entries()]
        return Response(VesselList([_summary(entry) for entry in entries]))

    @extend_schema(request=body(Vessel), responses=answers(201, VesselAnswer, 400, 413))
    def post(self, request: Request) -> Response:
        """Keep a vessel. It may have problems: its sheet lists them."""
        vessel = read_body(request, Vessel)
        return Response(_answer(request, library.add_vessel(ensure_player(request), vessel)), 201)


class VesselPreviewView(APIView):
    @extend_schema(request=body(Vessel), responses=answers(200, VesselSheet, 400, 413))
    def post(self, request: Request) -> Response:
        """A vessel's figures and problems. Nothing is stored."""
        return Response(vessel_sheet(read_body(request, Vessel)))


class VesselImportsView(APIView):
    @extend_schema(request=FILE, responses=answers(201, ImportedVessels, 400, 413))
    def post(self, request: Request) -> Response:
        """Keep the vessels of a vessel file: all of them or, if one cannot be read, none."""
        with reading_of():
            vessels = read_vessels(text_of(file_sent(request)))
        entries = library.keep_vessels(ensure_player(request), vessels)
        return Response(ImportedVessels([_answer(request, entry) for entry in entries]), 201)


class VesselView(APIView):
    @extend_schema(responses=answers(200, VesselAnswer, 404))
    def get(self, request: Request, id: str) -> Response:
        """A vessel of yours, a stock one or a shared one, with its figures."""
        return Response(_answer(request, library.find_vessel(current_player(request), id)))

    @extend_schema(request=body(Vessel), parameters=[VERSION], responses=answers(200, VesselAnswer, 400, 403, 404, 409))
    def put(self, request: Request, id: str) -> Response:
        """Replace a vessel of yours."""
        entry = library.change_vessel(current_player(request), id, read_body(request, Vessel), version_of(request))
        return Response(_answer(request, entry))

    @extend_schema(request=body(Sharing), responses=answers(200, VesselAnswer, 400, 403, 404))
    def patch(self, request: Request, id: str) -> Response:
        """Let anyone with the link read and copy a vessel of yours, or make it private again."""
        entry = library.share_vessel(current_player(request), id, shared=read_body(request, Sharing).shared)
        return Response(_answer(request, entry))

    @extend_schema(responses=answers(204, None, 403, 404))
    def delete(self, request: Request, id: str) -> Response:
        """Delete a vessel of yours."""
        library.delete_vessel(current_player(request), id)
        return Response(status=204)


class CopyVesselView(APIView):
    @extend_schema(request=None, responses=answers(201, VesselAnswer, 404))
    def post(self, request: Request, id: str) -> Response:
        """Make a private copy of any vessel that you can read."""
        copy = library.find_vessel(current_player(request), id).copied()
        return Response(_answer(request, library.add_vessel(ensure_player(request), copy)), 201)


class VesselFileView(TextView):
    @extend_schema(responses=as_text(404))
    def get(self, request: Request, id: str) -> HttpResponse:
        """A vessel as a vessel file."""
        return plain_text(write_vessel(library.find_vessel(current_player(request), id).vessel))
