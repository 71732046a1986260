"""Taking a seat, and handing one on."""

from functools import partial

from drf_spectacular.utils import extend_schema
from msgspec import UNSET, Struct, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop import acts, games, seating
from tabletop.conduct import read_conduct
from tabletop.machine import machine
from tabletop.models import Credential
from tabletop.players import current_player, ensure_player, presented_secret, seat_of
from tabletop.refusals import Forbidden
from tabletop.rulings import Petition
from tabletop.web.bodies import read_body, stated_size
from tabletop.web.origins import join_url
from tabletop.web.schema import body
from tabletop.web.seated import GameView, SeatAuthentication, SeatedView, answers


class LinkSecret(Struct):
    secret: str
    """The part of a join link after the #."""


class Invited(Struct):
    name: str
    side: str
    title: str
    seated: bool
    """The asker already holds a seat here."""


class Invitation(Struct):
    name: str
    side: str
    join_url: str


class DeviceLink(Struct):
    join_url: str


class RematchWanted(Struct, forbid_unknown_fields=True):
    swap: bool = False


class Rematch(Struct):
    id: str
    token: str | UnsetType = UNSET


class InvitationView(GameView):
    @extend_schema(request=body(LinkSecret), responses=answers(Invited))
    def post(self, request: Request, id: str) -> Response:
        """Which seat a link leads to. It is not spent."""
        game = self.game()
        seat = seating.usable_link(read_body(request, LinkSecret).secret.strip(), id, current_player(request)).seat
        return Response(
            Invited(
                seat.name,
                seat.side,
                game.title,
                seating.find_held_seat(current_player(request), id) is not None,
            )
        )


class JoinView(GameView):
    @extend_schema(request=body(LinkSecret), responses=answers(seating.Joined))
    def post(self, request: Request, id: str) -> Response:
        """Spend a link. An invitation revokes the seat's token, and says whether that had been used."""
        game = self.game()
        secret = read_body(request, LinkSecret).secret.strip()
        joined = seating.claim(secret, id, current_player(request), partial(ensure_player, request))
        if joined.name in read_conduct(game.conduct).absent and not game.finished:
            held = Credential.objects.filter(
                seat__game=game, kind=Credential.Kind.PLAYER, player=current_player(request)
            )
            for credential in held[:1]:
                machine.play_and_wait(Petition(seating.hand_of(credential), acts.ComeBack()))
        return Response(joined)


class InvitationsView(GameView):
    authentication_classes = (SeatAuthentication,)

    @extend_schema(responses=answers(list[Invitation]))
    def get(self, request: Request, id: str) -> Response:
        """For the creator of a game made in the browser, a link for each empty seat. Other seats get none."""
        game, seat, player = self.game(), seat_of(request, id), current_player(request)
        is_creator = (player and player.pk == game.creator_id) or (
            seat and seat == seating.find_held_seat(game.creator, id)
        )
        if not ((seat and not seat.is_spectators) or is_creator):
            raise Forbidden("You have no seat in this game.")
        invitations = seating.open_invitations(game) if is_creator else []
        return Response(
            [Invitation(each.name, each.side, join_url(request._request, game, secret)) for each, secret in invitations]
        )


class DevicesView(SeatedView):
    left_to_host = True

    @extend_schema(request=None, responses=answers(DeviceLink))
    def post(self, request: Request, id: str) -> Response:
        """A link that adds this seat to one more browser. It takes the place of any that is unspent."""
        secret = seating.new_device_link(self.credential)
        return Response(DeviceLink(join_url(request._request, self.credential.seat.game, secret)))


class RematchView(SeatedView):
    left_to_host = True

    @extend_schema(request=body(RematchWanted), responses=answers(Rematch))
    def post(self, request: Request, id: str) -> Response:
        """The same setup again, with new dice. A game has one rematch, so the first to ask decides on a swap."""
        wanted = read_body(request, RematchWanted) if stated_size(request) else RematchWanted()
        token = presented_secret(request) if self.credential.kind == Credential.Kind.TOKEN else UNSET
        return Response(Rematch(games.rematch(self.credential.seat.game, swap=wanted.swap), token))
