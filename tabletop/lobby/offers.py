"""Offering an empty seat to anyone in the lobby, or to one player."""

import secrets
from collections.abc import Callable, Collection

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from tabletop import seating
from tabletop.games import amending
from tabletop.lobby.models import Offer
from tabletop.models import Credential, Game, Player
from tabletop.notices.outbox import announce_invitation
from tabletop.refusals import Conflict, Forbidden, Missing
from tabletop.tokens import digest

INVITATION = Credential.Kind.INVITATION
GONE = "That seat is no longer on offer."


def _secret(offer_id: str) -> str:
    """It never leaves the server, so withdrawing an offer leaves nobody holding a way in."""
    return salted_hmac("offer", offer_id, algorithm="sha256").hexdigest()


def make_offer(host: Player, game_id: str, secret: str, invitee: Player | None = None) -> Offer:
    """Whoever has a seat's unspent invitation may offer the seat. It takes the place of any other offer of it."""
    _unspent(secret, game_id)  # Strangers do not get as far as the lock.
    with amending(game_id):
        seat = _unspent(secret, game_id).seat
        if invitee and (invitee == host or seating.find_held_seat(invitee, game_id)):
            raise Conflict("That player is already in this game.")
        earlier = Offer.objects.filter(invitation__seat=seat)
        if same := earlier.filter(host=host, invitee=invitee, invitation__used=False).first():
            return same
        Credential.objects.filter(pk__in=earlier.values("invitation"), used=False).delete()
        if invitee:
            announce_invitation(invitee, seat)
        id = secrets.token_hex(12)
        invitation = Credential.objects.create(seat=seat, kind=INVITATION, digest=digest(_secret(id)))
        return Offer.objects.create(id=id, invitation=invitation, host=host, invitee=invitee)


def _unspent(secret: str, game_id: str) -> Credential:
    link = seating.find_credential(secret, game_id, [INVITATION])
    if link is None or link.used:
        raise Missing("That invitation is not valid, or its seat has been taken.")
    if link.seat.game.finished:
        raise Conflict("That game is over.")
    return link


def list_in_lobby(game: Game, seats: Collection[str]) -> None:
    """For the creator of a new game."""
    for seat, secret in seating.open_invitations(game) if seats else ():
        if game.creator and seat.name in seats:
            make_offer(game.creator, game.pk, secret)


def open_offers() -> QuerySet[Offer]:
    offers = Offer.objects.filter(invitation__used=False, invitation__seat__game__finished=False)
    return offers.select_related("invitation__seat__game").order_by("-created")


def _find(player: Player | None, id: str) -> Offer:
    seen = Q(invitee=None) | Q(invitee=player) | Q(host=player) if player else Q(invitee=None)
    if offer := Offer.objects.filter(seen, pk=id).select_related("invitation__seat__game").first():
        return offer
    raise Missing(GONE)


def accept(id: str, player: Player | None, newcomer: Callable[[], Player]) -> tuple[Game, seating.Joined]:
    offer = _find(player, id)
    game = offer.invitation.seat.game
    if offer.invitation.used and not (player and offer.invitation.player_id == player.pk):
        raise Conflict("Someone else has just taken that seat.")
    if (held := seating.find_held_seat(player, game.pk)) and held != offer.invitation.seat:
        raise Conflict(f"You already play {held.name} in this game.")
    return game, seating.claim(_secret(id), game.pk, player, newcomer)


def withdraw(id: str, player: Player | None) -> str:
    """The host withdraws it, or the invitee declines. The seat's link still works. Returns the game's id."""
    offer = _find(player, id)
    if not player or player.pk not in (offer.host_id, offer.invitee_id):
        raise Forbidden("Only whoever offered a seat can withdraw it.")
    with amending(offer.invitation.seat.game_id):
        if not Credential.objects.filter(pk=offer.invitation_id, used=False).delete()[0]:
            raise Conflict("The seat has already been taken.")
    return offer.invitation.seat.game_id
