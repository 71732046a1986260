"""Moving what a guest has to an account. Every model that points at a player takes part, with no list to keep."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, QuerySet

from tabletop.models import Credential, Game, Player, Seat
from tabletop.signins.keys import ONLOOKER, PLAYER, amending_all
from tabletop.signins.models import SignIn


def seats_held(player: Player) -> QuerySet[Seat]:
    return Seat.objects.filter(credentials__kind=PLAYER, credentials__player=player)


def move_in(guest: Player, sign_in: SignIn) -> list[Seat]:
    """Returns the seats that stay with the guest: those in games where the account has another."""
    player = sign_in.player
    with amending_all(seats_held(guest).values_list("game_id", flat=True)):
        own = dict(seats_held(player).values_list("game_id", "pk"))
        seats = list(seats_held(guest).select_related("game"))
        staying = [seat for seat in seats if own.get(seat.game_id, seat.pk) != seat.pk]
        disputed = [seat.game_id for seat in staying]
        # The guest's keys become this sign-in's, so that battles open in other tabs go on.
        keys = Credential.objects.filter(kind=PLAYER, player=guest).exclude(seat__in=staying)
        keys.update(digest=sign_in.digest, player=None)
        Credential.objects.bulk_create(
            Credential(seat=seat, kind=PLAYER, digest=player.digest, player=player)
            for seat in seats
            if seat.game_id not in own
        )
        _hand_over(Credential.objects.filter(kind=ONLOOKER, player=guest), {"player": player, "digest": player.digest})
        for relation in Player._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel):
                model: Any = relation.related_model
                rows = model._base_manager.filter(**{relation.field.name: guest})
                if model is Credential:
                    rows = rows.exclude(seat__game_id__in=disputed).exclude(kind=ONLOOKER)
                elif model is Game:
                    rows = rows.exclude(pk__in=disputed)
                _hand_over(rows, {relation.field.name: player})
        if not staying:
            guest.delete()
    return staying


def _hand_over(rows: QuerySet[Any], owner: dict[str, Any]) -> None:
    """Where a player can have only one of a thing, the account keeps its own."""
    try:
        with transaction.atomic():
            rows.update(**owner)
    except IntegrityError:
        for pk in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=pk).update(**owner)
