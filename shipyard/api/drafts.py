"""Working on a design without keeping it."""

from typing import Literal

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from shipyard.api.common import answers
from shipyard.rules.design import Design, Drive
from shipyard.rules.sheet import Sheet, sheet_of
from shipyard.rules.shortcuts import FILLS, NoShortCut, plant_for_agility
from tabletop.refusals import Refusal
from tabletop.web.bodies import read_body
from tabletop.web.schema import body


class DesignDraft(Struct, forbid_unknown_fields=True):
    design: Design
    agility: Drive | None = None
    """Size the plant for this agility."""
    fill: Literal["cargo", "armor"] | None = None
    """Then give the tons left over to this."""


class WorkedDraft(Struct):
    design: Design
    sheet: Sheet


class DraftView(APIView):
    @extend_schema(request=body(DesignDraft), responses=answers(200, WorkedDraft, 400, 413))
    def post(self, request: Request) -> Response:
        """Work out a design, after any short cuts. Nothing is stored."""
        draft = read_body(request, DesignDraft)
        design = draft.design
        try:
            if draft.agility is not None:
                design = plant_for_agility(design, draft.agility)
            if draft.fill:
                design = FILLS[draft.fill](design)
        except NoShortCut as error:
            raise Refusal(str(error)) from error
        return Response(WorkedDraft(design, sheet_of(design)))
