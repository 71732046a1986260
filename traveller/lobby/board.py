"""The seats on offer as one player sees them, with the names of the accounts involved."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from django.conf import settings
from django.db.models import Q, QuerySet
from msgspec import Meta, Struct

from tabletop.conduct import duration, read_conduct
from tabletop.limits import HOUR, Limit
from tabletop.lobby import offers
from tabletop.lobby.models import Offer
from tabletop.models import Game, Player
from tabletop.refusals import Forbidden, Missing
from tabletop.seating import Joined
from traveller.accounts.membership import account_of
from traveller.accounts.models import Account

MOST_SHOWN = 200
OFFERS = Limit(200, HOUR, "seats offered")


class OfferedSeat(Struct):
    id: str
    game: str
    title: str
    seat: str
    side: str
    round: int
    clock: Annotated[int | None, Meta(description="The seconds allowed for each step.")]
    host: Annotated[str | None, Meta(description="An account's name, or null for a guest.")]
    to: Annotated[str | None, Meta(description="The account that is invited, or null if anyone may take it.")]
    mine: bool
    created: datetime

    def pace(self) -> str:
        return f"{duration(self.clock)} a move" if self.clock else "No clock"


def _name(player: Player | None) -> str | None:
    account = account_of(player)
    return account.username if account else None


def _seen(offer: Offer, player: Player | None) -> OfferedSeat:
    seat = offer.invitation.seat
    return OfferedSeat(
        id=offer.pk,
        game=seat.game_id,
        title=seat.game.title,
        seat=seat.name,
        side=seat.side,
        round=seat.game.round,
        clock=read_conduct(seat.game.conduct).clock,
        host=_name(offer.host),
        to=_name(offer.invitee),
        mine=offer.host == player,
        created=offer.created,
    )


def _list(wanted: Q, player: Player | None) -> list[OfferedSeat]:
    found: QuerySet[Offer] = offers.open_offers().filter(wanted).select_related("host__account", "invitee__account")
    return [_seen(offer, player) for offer in found[:MOST_SHOWN]]


def invitations_to(player: Player | None) -> list[OfferedSeat]:
    return _list(Q(invitee=player), player) if player and account_of(player) else []


def seats_on_offer(player: Player | None) -> list[OfferedSeat]:
    """The player's invitations, then their own offers and the open seats, the latest first."""
    return invitations_to(player) + _list(Q(invitee=None) | Q(host=player) if player else Q(invitee=None), player)


def offers_in(game: Game, player: Player) -> dict[str, OfferedSeat]:
    return {offer.seat: offer for offer in _list(Q(invitation__seat__game=game), player)}


def offer_seat(host: Player, game_id: str, secret: str, to: str | None) -> OfferedSeat:
    invitee = None
    if to is not None:
        named = Account.objects.filter(username__iexact=to.strip(), is_active=True)
        if not (to.isprintable() and (account := named.first())):
            raise Missing(f"No account is called “{to[:40]}”. Check the spelling, or send them the link instead.")
        invitee = account.player
    OFFERS.spend(host.pk)
    return _seen(offers.make_offer(host, game_id, secret, invitee), host)


def take_seat(id: str, player: Player | None, newcomer: Callable[[], Player]) -> tuple[Game, Joined]:
    if not (settings.GUEST_GAMES or account_of(player)):
        raise Forbidden("On this server only players with an account can take a seat in the lobby. Sign in first.")
    return offers.accept(id, player, newcomer)
