"""Keeping crews, and checking one against a ship."""

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from shipyard import roster
from shipyard.api.common import VERSION, answers, version_of
from shipyard.library import find_design
from shipyard.roster import CrewEntry
from shipyard.rules.crew import Crew
from shipyard.rules.posts import CrewSheet, crew_sheet
from tabletop.players import current_player, ensure_player
from tabletop.web.bodies import read_body
from tabletop.web.schema import body


class CrewList(Struct):
    crews: list[CrewEntry]


class CrewsView(APIView):
    @extend_schema(operation_id="crews_list", responses=answers(200, CrewList))
    def get(self, request: Request) -> Response:
        """Your crews, the latest first."""
        return Response(CrewList(roster.own_crews(current_player(request))))

    @extend_schema(request=body(Crew), responses=answers(201, CrewEntry, 400, 413))
    def post(self, request: Request) -> Response:
        """Keep a crew: named people, a quality for unnamed hands, or both."""
        crew = read_body(request, Crew)
        return Response(roster.add_crew(ensure_player(request), crew), 201)


class CrewView(APIView):
    @extend_schema(responses=answers(200, CrewEntry, 404))
    def get(self, request: Request, id: str) -> Response:
        """A crew of yours."""
        return Response(roster.find_crew(current_player(request), id))

    @extend_schema(request=body(Crew), parameters=[VERSION], responses=answers(200, CrewEntry, 400, 404, 409))
    def put(self, request: Request, id: str) -> Response:
        """Replace a crew of yours."""
        return Response(roster.change_crew(current_player(request), id, read_body(request, Crew), version_of(request)))

    @extend_schema(responses=answers(204, None, 404))
    def delete(self, request: Request, id: str) -> Response:
        """Delete a crew of yours."""
        roster.delete_crew(current_player(request), id)
        return Response(status=204)


class CrewSheetView(APIView):
    @extend_schema(responses=answers(200, CrewSheet, 404))
    def get(self, request: Request, id: str, design: str) -> Response:
        """The posts that a design has, required and advised, and who in this crew fills each."""
        player = current_player(request)
        return Response(crew_sheet(roster.find_crew(player, id).crew, find_design(player, design).design))
