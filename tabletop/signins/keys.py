"""Each sign-in has its own key to each seat that it visits, so that it can be shut out alone, open sockets and all."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from django.db import transaction
from django.db.models import QuerySet

from tabletop.games import amending
from tabletop.models import Credential
from tabletop.signins.models import SignIn
from tabletop.tokens import digest

PLAYER, ONLOOKER = Credential.Kind.PLAYER, Credential.Kind.ONLOOKER


def cut_key(secret: str, game_id: str) -> bool:
    """Gives a sign-in a key to any place in the game that its player has and it lacks."""
    own = digest(secret)
    in_game = Credential.objects.filter(kind__in=[PLAYER, ONLOOKER], seat__game_id=game_id)
    held = in_game.filter(player__sign_ins__digest=own).exclude(seat__in=in_game.filter(digest=own).values("seat"))
    if not held.exists():
        return in_game.filter(digest=own).exists()  # Another request may have cut it just now.
    with transaction.atomic():
        list(SignIn.objects.filter(digest=own).select_for_update())  # Signing out waits for the key, and then finds it.
        with amending(game_id):
            Credential.objects.bulk_create(
                Credential(seat_id=each.seat_id, kind=each.kind, digest=own) for each in held
            )
    return True


@transaction.atomic
def end_sign_ins(sign_ins: QuerySet[SignIn]) -> None:
    digests = list(sign_ins.values_list("digest", flat=True))
    SignIn.objects.filter(digest__in=digests).delete()
    keys = Credential.objects.filter(digest__in=digests)
    with amending_all(keys.values_list("seat__game_id", flat=True)):
        keys.delete()


@contextmanager
def amending_all(game_ids: Iterable[str]) -> Iterator[None]:
    with transaction.atomic(), ExitStack() as games:
        for game_id in sorted(set(game_ids)):  # Everyone locks in the same order.
            games.enter_context(amending(game_id))
        yield
