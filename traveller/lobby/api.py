"""My games and the lobby, for programs."""

from functools import partial
from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tabletop.games import Listing, games_of
from tabletop.lobby import offers
from tabletop.players import current_player, ensure_player, required_player
from tabletop.seating import Joined
from tabletop.web.bodies import read_body
from tabletop.web.schema import body, shape
from tabletop.web.seated import ERRORS, answers
from traveller.lobby import board


class NewOffer(Struct, forbid_unknown_fields=True):
    game: Annotated[str, Meta(pattern=r"^[\w-]{1,16}$")]
    secret: Annotated[str, Meta(description="The part of the seat's join link after the #.")]
    to: Annotated[str | None, Meta(description="An account's name. Without it, anyone may take the seat.")] = None


class GamesView(APIView):
    @extend_schema(responses=answers(list[Listing]))
    def get(self, request: Request) -> Response:
        """Your games: first those that wait on you, and last the finished."""
        return Response(games_of(required_player(request)))


class LobbyView(APIView):
    @extend_schema(responses=answers(list[board.OfferedSeat]))
    def get(self, request: Request) -> Response:
        """Invitations to you, then your own offers and the seats open to all."""
        return Response(board.seats_on_offer(current_player(request)))

    @extend_schema(request=body(NewOffer), responses={"201": shape(board.OfferedSeat), "default": ERRORS})
    def post(self, request: Request) -> Response:
        """Offer an empty seat, in place of any other offer of it."""
        host, wanted = required_player(request), read_body(request, NewOffer)
        return Response(board.offer_seat(host, wanted.game, wanted.secret.strip(), wanted.to), 201)


class OfferView(APIView):
    @extend_schema(responses={"204": None, "default": ERRORS})
    def delete(self, request: Request, id: str) -> Response:
        """Withdraw your offer, or decline an invitation."""
        offers.withdraw(id, required_player(request))
        return Response(status=204)


class AcceptanceView(APIView):
    @extend_schema(request=None, responses=answers(Joined))
    def post(self, request: Request, id: str) -> Response:
        """Take the seat. Your token then opens it."""
        return Response(board.take_seat(id, required_player(request), partial(ensure_player, request))[1])
