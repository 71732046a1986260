"""Signing up, in and out, and leaving. The pages and the API both come here, with a valid form."""

from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tabletop import acts
from tabletop.limits import HOUR, Limit, address_of
from tabletop.machine import machine
from tabletop.models import Credential, Player, Seat
from tabletop.players import AnyRequest, current_player, presented_secret
from tabletop.refusals import Conflict, Forbidden
from tabletop.rulings import Petition
from tabletop.seating import hand_of
from tabletop.signins.keys import PLAYER, amending_all, end_sign_ins
from tabletop.signins.models import SignIn
from tabletop.talk.conversation import forget_player
from tabletop.tokens import digest, new_secret
from traveller.accounts.belongings import move_in, seats_held
from traveller.accounts.forms import SignUpForm
from traveller.accounts.models import Account

CLOSED = "Sign-up is closed on this server. Ask its operator for an account."
SIGN_UPS = Limit(200, HOUR, "sign-ups from your address")


class Entered(NamedTuple):
    secret: str
    left_with_guest: list[Seat]


def account_of(player: Player | None) -> Account | None:
    return getattr(player, "account", None)


def current_account(request: AnyRequest) -> Account | None:
    return account_of(current_player(request))


def check_sign_up_is_open() -> None:
    if not settings.SIGN_UP:
        raise Forbidden(CLOSED)


def sign_up(request: AnyRequest, form: SignUpForm) -> Account:
    check_sign_up_is_open()
    SIGN_UPS.spend(address_of(request))
    try:
        account: Account = form.save()
    except IntegrityError:
        raise Conflict("That name is taken.") from None
    return account


@transaction.atomic
def sign_in(request: AnyRequest, account: Account, *, bring_guest: bool = True) -> Entered:
    """A new secret for the asker, who brings along whatever they had as a guest."""
    secret = new_secret()
    entry = SignIn.objects.create(player=account.player, digest=digest(secret))
    Account.objects.filter(pk=account.pk).update(last_login=timezone.now())
    guest = current_player(request) if bring_guest and not current_account(request) else None
    return Entered(secret, move_in(guest, entry) if guest else [])


def sign_out(request: AnyRequest) -> None:
    end_sign_ins(SignIn.objects.filter(digest=digest(presented_secret(request))))


def sign_out_elsewhere(account: Account, kept_secret: str = "") -> None:
    end_sign_ins(SignIn.objects.filter(player=account.player).exclude(digest=digest(kept_secret)))


def set_password(account: Account, password: str, kept_secret: str = "") -> None:
    account.set_password(password)
    with transaction.atomic():
        account.save(update_fields=["password"])
        sign_out_elsewhere(account, kept_secret)


def delete_account(account: Account) -> None:
    """Call it outside any transaction, since leaving a game goes through the turn machine."""
    for key in _sole_keys(account.player).filter(seat__game__finished=False):
        for act in (acts.Hold(False), acts.Resume()) if key.seat.is_referee else (acts.Resign(),):
            with suppress(Conflict, Forbidden):  # The seat is beaten, or there is nothing to undo.
                machine.play_and_wait(Petition(hand_of(key), act))
    with transaction.atomic():
        sign_out_elsewhere(account)
        with amending_all(seats_held(account.player).values_list("game_id", flat=True)):
            for key in _sole_keys(account.player):
                forget_player(key.seat)
            account.player.delete()


def _sole_keys(player: Player) -> QuerySet[Credential]:
    """To the seats that no other player shares."""
    others = Credential.objects.filter(kind=PLAYER, seat=OuterRef("seat"), player__isnull=False).exclude(player=player)
    return Credential.objects.filter(~Exists(others), kind=PLAYER, player=player).select_related("seat")
