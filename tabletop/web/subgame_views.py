"""The games within a game."""

from typing import Annotated

import msgspec
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop.models import Game
from tabletop.web.seated import WatchedView, answers


class Subgame(Struct):
    id: Annotated[str, Meta(description="The campaign's token opens it, at /api/battles/ID/.")]
    url: str
    title: str
    call: Annotated[str, Meta(description="The id of its meeting, a hyphen, and the number of the attempt.")]
    finished: bool
    your_move: bool


def subgames_of(host: Game, seat: str) -> QuerySet[Game]:
    """Those in which the seat plays, as the referee does in all. Once the host has ended, everyone sees them all."""
    subgames = host.subgames.order_by("created", "pk")
    return subgames if host.finished else subgames.filter(seats__name=seat)


class SubgamesView(WatchedView):
    @extend_schema(responses=answers(list[Subgame]))
    def get(self, request: Request, id: str) -> Response:
        """The battles that this seat may see, oldest first."""
        seat = self.hand.seat
        return Response(
            [
                Subgame(
                    g.pk, g.get_absolute_url(), g.title, g.call, g.finished, seat in msgspec.json.decode(g.waiting_on)
                )
                for g in subgames_of(self.credential.seat.game, seat)
            ]
        )
