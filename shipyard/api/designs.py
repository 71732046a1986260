"""Keeping designs: list, add, read, change, share, copy, compare and delete."""

from decimal import Decimal
from functools import lru_cache

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from shipyard import library
from shipyard.api.common import VERSION, Sharing, answers, version_of
from shipyard.library import Entry
from shipyard.rules.comparison import Difference, compare
from shipyard.rules.design import Design
from shipyard.rules.sheet import Sheet, sheet_of
from tabletop.players import current_player, ensure_player
from tabletop.web.bodies import read_body
from tabletop.web.origins import public_link
from tabletop.web.schema import body


class DesignSummary(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    role: str
    usp: str
    tons: int
    tech_level: int
    price: Decimal
    legal: bool
    stock: bool
    shared: bool


class DesignList(Struct):
    designs: list[DesignSummary]


class DesignAnswer(Entry, frozen=True, kw_only=True):
    url: str
    """Of its page, which is also the link to share."""
    sheet: Sheet


class Comparison(Struct):
    differences: list[Difference]


@lru_cache(maxsize=4096)
def summary(entry: Entry) -> DesignSummary:
    """A long list would push every sheet out of their own, smaller cache."""
    design, sheet = entry.design, sheet_of(entry.design)
    return DesignSummary(
        id=entry.id,
        name=design.name,
        role=design.role,
        usp=sheet.usp,
        tons=design.tons,
        tech_level=design.tech_level,
        price=sheet.figures.price,
        legal=not sheet.problems,
        stock=entry.stock,
        shared=entry.shared,
    )


def answer(request: Request, entry: Entry, status: int = 200) -> Response:
    url = public_link(request._request, reverse("shipyard:design", args=[entry.id]))
    return Response(DesignAnswer(**asdict(entry), url=url, sheet=sheet_of(entry.design)), status)


class DesignsView(APIView):
    @extend_schema(operation_id="designs_list", responses=answers(200, DesignList))
    def get(self, request: Request) -> Response:
        """Your designs, the latest first, and then the stock ones."""
        entries = [*library.own_entries(current_player(request)), *library.stock_entries()]
        return Response(DesignList([summary(entry) for entry in entries]))

    @extend_schema(request=body(Design), responses=answers(201, DesignAnswer, 400, 413))
    def post(self, request: Request) -> Response:
        """Keep a design, given as a design file. It may break rules: its sheet lists them."""
        design = read_body(request, Design)
        return answer(request, library.add_design(ensure_player(request), design), 201)


class DesignView(APIView):
    @extend_schema(responses=answers(200, DesignAnswer, 404))
    def get(self, request: Request, id: str) -> Response:
        """A design of yours, a stock one or a shared one, with its sheet."""
        return answer(request, library.find_design(current_player(request), id))

    @extend_schema(request=body(Design), parameters=[VERSION], responses=answers(200, DesignAnswer, 400, 403, 404, 409))
    def put(self, request: Request, id: str) -> Response:
        """Replace a design of yours."""
        design = read_body(request, Design)
        return answer(request, library.change_design(current_player(request), id, design, version_of(request)))

    @extend_schema(request=body(Sharing), responses=answers(200, DesignAnswer, 400, 403, 404))
    def patch(self, request: Request, id: str) -> Response:
        """Let anyone with the link read and copy a design of yours, or make it private again."""
        shared = read_body(request, Sharing).shared
        return answer(request, library.share_design(current_player(request), id, shared=shared))

    @extend_schema(responses=answers(204, None, 403, 404))
    def delete(self, request: Request, id: str) -> Response:
        """Delete a design of yours."""
        library.delete_design(current_player(request), id)
        return Response(status=204)


class CopyView(APIView):
    @extend_schema(request=None, responses=answers(201, DesignAnswer, 404))
    def post(self, request: Request, id: str) -> Response:
        """Make a private copy of any design that you can read."""
        copy = library.find_design(current_player(request), id).copied()
        return answer(request, library.add_design(ensure_player(request), copy), 201)


class CompareView(APIView):
    @extend_schema(responses=answers(200, Comparison, 404))
    def get(self, request: Request, id: str, other: str) -> Response:
        """Two designs, figure by figure."""
        first, second = (library.find_design(current_player(request), each).design for each in (id, other))
        return Response(Comparison(compare(first, second)))
