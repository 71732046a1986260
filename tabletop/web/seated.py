"""The base of every view that answers a seat of a game."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from tabletop.loading import table_of
from tabletop.models import Credential, Game
from tabletop.moves import Hand
from tabletop.players import presented_secret
from tabletop.refusals import Conflict, Forbidden, Missing, Refusal, Unidentified
from tabletop.seating import admit, hand_of
from tabletop.tables import Table
from tabletop.web.authentication import ForgeryCheck
from tabletop.web.bodies import Errors
from tabletop.web.schema import shape

ERRORS = shape(Errors)


def answers(success: Any, **others: Any) -> dict[Any, Any]:
    """For `extend_schema`: the 200 answer, and any other that is more than a list of errors, as `status_409=`."""
    special = {name.removeprefix("status_"): shape(kind) for name, kind in others.items()}
    return {"200": shape(success), **special, "default": ERRORS}


class SeatAuthentication(ForgeryCheck):
    """The view finds the seat, which takes the game's id."""


class _Scheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = SeatAuthentication
    name = "seat"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A seat's token, or its player's."}


class GameView(APIView):
    kind = ""
    """The kind of game that this mounting of the view serves."""

    def game(self) -> Game:
        if game := Game.objects.filter(pk=self.kwargs["id"], kind=self.kind).first():
            return game
        raise Missing("There is no such game.")


class SeatedView(GameView):
    """No handler runs for someone who has no seat. The referee has one."""

    authentication_classes = (SeatAuthentication,)
    credential: Credential
    admits_spectators = False
    left_to_host = False
    """A subgame refuses it."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        credential = admit(presented_secret(request), kwargs["id"], self.kind)
        if credential is None:
            raise self.stranger()
        if credential.seat.is_spectators and not self.admits_spectators:
            raise Forbidden("Spectators can only watch.")
        if self.left_to_host and (host := credential.seat.game.host):
            raise Conflict(f"This battle is part of {host.title}, and has no links or rematch of its own.")
        self.credential = credential

    def stranger(self) -> Refusal:
        self.game()
        if presented_secret(self.request):
            return Forbidden("You have no seat in this game. A seat's token stops working once its link is used.")
        return Unidentified("Send the seat's token as `Authorization: Bearer TOKEN`, or open the seat's link.")

    @property
    def seat(self) -> str:
        return self.credential.seat.name

    def table(self) -> Table:
        return table_of(self.credential.seat.game)

    def number(self, name: str, default: str = "") -> int:
        text = self.request.query_params.get(name, default)
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Refusal(f"Give ?{name}= a whole number from 0 to 999999999.")
        return int(text)


@extend_schema(
    parameters=[OpenApiParameter("as", str, description="For the referee: a seat to look through and play.")]
)
class SightedView(SeatedView):
    """What it shows or does is for `hand.seat`, which is the asker's own unless the referee has borrowed another."""

    hand: Hand

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.hand = hand_of(self.credential, request.query_params.get("as"))


class WatchedView(SightedView):
    admits_spectators = True
