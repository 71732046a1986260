"""A player's choice of where notices go. The pages and the API both come here."""

from typing import Annotated

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from msgspec import Meta, Struct

from tabletop.limits import spend_message
from tabletop.models import Player
from tabletop.notices import mail, webhooks
from tabletop.notices.models import Destination
from tabletop.notices.wording import Undelivered, Words, confirmation_words, trial_words
from tabletop.players import AnyRequest, ensure_player
from tabletop.refusals import Conflict, Missing, Refusal

Kind = Destination.Kind
LONGEST_ADDRESS = 300


class Chosen(Struct):
    address: Annotated[str, Meta(description="A webhook's token is left out.")]
    active: Annotated[bool, Meta(description="False until an email address is confirmed, and once a webhook is gone.")]
    problem: Annotated[str, Meta(description="Why the last try failed, if it did.")]


class NoticeSettings(Struct):
    mail_server: bool
    webhook_hosts: list[str]
    email: Chosen | None
    webhook: Chosen | None


def settings_of(player: Player | None) -> NoticeSettings:
    chosen = {
        each.kind: Chosen(_shown(each), each.active, each.problem)
        for each in (Destination.objects.filter(player=player) if player else ())
    }
    return NoticeSettings(settings.MAIL, settings.WEBHOOK_ORIGINS, chosen.get(Kind.EMAIL), chosen.get(Kind.WEBHOOK))


def _shown(destination: Destination) -> str:
    address = destination.address
    return (
        address if destination.kind == Kind.EMAIL else f"{address.partition('?')[0].rstrip('/').rpartition('/')[0]}/…"
    )


def deliver(destination: Destination, words: Words) -> None:
    """Sends now, and keeps the cause of a failure for the player to see."""
    row = Destination.objects.filter(pk=destination.pk)
    try:
        (mail if destination.kind == Kind.EMAIL else webhooks).send(destination, words)
    except Undelivered as failure:
        row.update(problem=str(failure))
        raise
    if destination.problem:
        row.update(problem="")


def _check(kind: str, address: str) -> None:
    if len(address) > LONGEST_ADDRESS:
        raise Refusal(f"The address is over the limit of {LONGEST_ADDRESS} characters.")
    if kind == Kind.EMAIL and not settings.MAIL:
        raise Conflict(mail.NO_MAIL)
    try:
        (validate_email if kind == Kind.EMAIL else webhooks.check_address)(address)
    except ValidationError:
        raise Refusal("That is not an email address.") from None
    except Undelivered as refused:
        raise Refusal(str(refused)) from None


def choose(request: AnyRequest, kind: str, address: str) -> None:
    """An email address gets nothing but a link to confirm it, so that nobody can send notices to a stranger."""
    _check(kind, address := address.strip())
    player = ensure_player(request)
    if Destination.objects.filter(player=player, kind=kind, address=address, active=True).exists():
        return
    chosen = Destination(player=player, kind=kind, address=address, active=kind == Kind.WEBHOOK)
    if kind == Kind.EMAIL:
        _send_now(request, chosen, confirmation_words(chosen.token))
    with transaction.atomic():
        new = {"address": address, "active": chosen.active, "token": chosen.token, "problem": ""}
        Destination.objects.update_or_create(player=player, kind=kind, defaults=new)


def send_test(request: AnyRequest, player: Player | None, kind: str) -> None:
    destination = Destination.objects.filter(player=player, kind=kind, active=True).first() if player else None
    if destination is None:
        raise Conflict("There is nowhere to send it. Save an address first, and confirm it if it is for email.")
    _send_now(request, destination, trial_words())


def _send_now(request: AnyRequest, destination: Destination, words: Words) -> None:
    spend_message(request, destination.address)
    try:
        deliver(destination, words)
    except Undelivered as failure:
        raise Conflict(str(failure)) from None


def remove(player: Player | None, kind: str) -> None:
    if player:
        Destination.objects.filter(player=player, kind=kind).delete()


def confirm(token: str) -> None:
    if not Destination.objects.filter(token=token).update(active=True):
        raise Missing("This link has been replaced by a later one, or its notices were stopped. Ask for a new one.")


def unsubscribe(token: str) -> None:
    Destination.objects.filter(token=token).delete()
