"""Emptying the outbox. Any number of processes may do it at once."""

import logging
from datetime import datetime, timedelta

import msgspec
from django.conf import settings
from django.db.models import F, Max
from django.utils import timezone

from tabletop.lobby.models import Offer
from tabletop.models import Credential, Seat
from tabletop.notices.destinations import deliver
from tabletop.notices.models import Destination, Notice
from tabletop.notices.wording import Undelivered, words_of

logger = logging.getLogger(__name__)

MOST_A_SWEEP = 200
LEASE = timedelta(minutes=3)  # Longer than a send can take. After a crash in mid-send, the next try waits this long.
LONGEST_POSTPONEMENT = timedelta(minutes=30)  # A battle left on a screen in an empty room must not swallow a notice.
LONGEST_WAIT = timedelta(hours=1)
PATIENCE = timedelta(days=3)


def send_mail() -> None:
    _send_due(Destination.Kind.EMAIL)


def send_webhooks() -> None:
    """A job of its own, so that a dead mail server holds up no webhook."""
    _send_due(Destination.Kind.WEBHOOK)


def _send_due(kind: str) -> None:
    due = Notice.objects.filter(due__lte=timezone.now(), destination__kind=kind).order_by("due")
    for pk in list(due.values_list("pk", flat=True)[:MOST_A_SWEEP]):
        row, now = Notice.objects.filter(pk=pk), timezone.now()
        if not row.filter(due__lte=now).update(due=now + LEASE):
            continue
        try:
            if notice := row.select_related("game", "destination").first():
                row.update(due=_attend(notice, now))
        except Exception:
            logger.exception("Could not attend to notice %s", pk)


def _attend(notice: Notice, now: datetime) -> datetime | None:
    """Sends it if the time is right. Returns when to look at it again, if ever."""
    destination = notice.destination
    if not destination.active or now - notice.created > PATIENCE:
        return None
    if notice.kind == Notice.Kind.INVITATION:
        offers = Offer.objects.filter(invitee=destination.player_id, invitation__seat__game=notice.game)
        if not offers.filter(invitation__used=False).exists():
            return None
    elif not (seat := _seat_to_tell(notice)):
        notice.delete()  # It was never sent, so it can be made again if it comes true.
        return None
    elif seat.present:
        gone = min(seat.present + timedelta(seconds=settings.PRESENCE_SECONDS), notice.created + LONGEST_POSTPONEMENT)
        if gone > now:
            return gone
    sharing = Destination.objects.filter(address=destination.address)
    if (rested := sharing.aggregate(until=Max("resting_until", default=now))["until"]) > now:
        return rested  # type: ignore[no-any-return]
    try:
        deliver(destination, words_of(notice))
    except Undelivered:
        Notice.objects.filter(pk=notice.pk).update(tries=F("tries") + 1)
        return now + min(timedelta(seconds=settings.SWEEP_SECONDS * 2 ** min(notice.tries, 20)), LONGEST_WAIT)
    return None


def _seat_to_tell(notice: Notice) -> Seat | None:
    """None if the seat has changed hands, or the game has moved on."""
    game = notice.game
    still_true = (
        game.finished if notice.kind == Notice.Kind.OVER else notice.seat in msgspec.json.decode(game.waiting_on)
    )
    if game.step != notice.step or not still_true:
        return None
    holder = {"credentials__kind": Credential.Kind.PLAYER, "credentials__player": notice.destination.player_id}
    held = Seat.objects.filter(game=game.host_id or game.pk, name=notice.seat, **holder).exists()
    return game.seats.get(name=notice.seat) if held else None
