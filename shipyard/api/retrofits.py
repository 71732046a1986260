"""Retrofitting flexible batteries."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from shipyard.api.common import answers
from shipyard.library import find_design
from shipyard.retrofits import ask_yard, do_the_job
from shipyard.rules.do_it_yourself import Job, Plan
from shipyard.rules.retrofit import Quote, YardOrder
from tabletop.players import current_player
from tabletop.web.bodies import read_body
from tabletop.web.schema import body


class YardView(APIView):
    @extend_schema(request=body(YardOrder), responses=answers(200, Quote, 400, 404))
    def post(self, request: Request, id: str) -> Response:
        """A yard's quote for flexible batteries. To accept it, store the design that comes with it."""
        design = find_design(current_player(request), id).design
        return Response(ask_yard(design, read_body(request, YardOrder)))


class DoItYourselfView(APIView):
    @extend_schema(request=body(Plan), responses=answers(200, Job, 400, 404))
    def post(self, request: Request, id: str) -> Response:
        """Make every throw of a crew's own retrofit. To keep the result, store the design that comes with it."""
        design = find_design(current_player(request), id).design
        return Response(do_the_job(design, read_body(request, Plan)))
