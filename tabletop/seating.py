"""How people come by a seat: tokens, invitations and links for more devices."""

from collections.abc import Callable, Collection, Iterable, Sequence
from reprlib import repr as abridged
from typing import NamedTuple

from django.db.models import Q
from django.utils.crypto import salted_hmac
from msgspec import Struct

from tabletop import hooks
from tabletop.conduct import read_conduct
from tabletop.games import amending, discard_draft, seat_player
from tabletop.lookups import credentials_with, note_first_use
from tabletop.models import Credential, Game, Player, Seat
from tabletop.moves import REVOKED, Hand
from tabletop.refusals import Conflict, Forbidden, Missing, Refusal, Unidentified
from tabletop.rules.ruleset import SPECTATORS
from tabletop.signins.keys import cut_key
from tabletop.statements import insert
from tabletop.tokens import digest, new_secret

Kind = Credential.Kind


class Keys(NamedTuple):
    seat: Seat
    token: str
    invitation: str


class Joined(Struct):
    id: str
    name: str
    side: str
    token_used: bool
    """Somebody had already used the seat's API token, and so has seen what the seat sees."""


def issue_keys(seats: Iterable[Seat]) -> list[Keys]:
    """A token and an invitation for each seat of a new game. A token's first use makes it known to the rooms."""
    keys = [Keys(seat, new_secret(), new_secret()) for seat in seats]
    rows = [
        {"seat_id": each.seat.pk, "kind": kind.value, "digest": digest(secret), "used": False}
        for each in keys
        for kind, secret in ((Kind.TOKEN, each.token), (Kind.INVITATION, each.invitation))
    ]
    insert(Credential, rows)
    return keys


def find_credential(secret: str, game_id: str, kinds: Collection[str] = Credential.KEYS) -> Credential | None:
    found = (each for each in credentials_with(digest(secret), game_id) if each.kind in kinds)
    return min(found, key=lambda each: each.kind == Kind.ONLOOKER, default=None) if secret else None


class Knock(NamedTuple):
    secret: str
    game_id: str
    kind: str | None = None
    """What kind of game it must be."""


def admit(secret: str, game_id: str, kind: str | None = None) -> Credential | None:
    """The credential that a secret stands for in a game. A token's first use is recorded."""
    (credential,) = admit_all([Knock(secret, game_id, kind)])
    return find_credential(secret, game_id) if credential and _is_new(credential) else credential


def admit_all(knocks: Sequence[Knock]) -> list[Credential | None]:
    """A credential that was new is given as it was before its first use, and its game as it was then too."""
    found = [_credential(*knock) for knock in knocks]
    new = [each for each in found if each and _is_new(each)]
    gone: list[Credential] = []
    for game_id in {each.seat.game_id for each in new}:
        with amending(game_id):
            gone += [each for each in new if each.seat.game_id == game_id and not note_first_use(each)]
    return [None if each in gone else each for each in found]


def _is_new(credential: Credential) -> bool:
    return credential.kind == Kind.TOKEN and not credential.used


def _credential(secret: str, game_id: str, kind: str | None) -> Credential | None:
    credential = find_credential(secret, game_id)
    if secret and (credential is None or credential.kind == Kind.ONLOOKER) and cut_key(secret, game_id):
        credential = find_credential(secret, game_id)
    if secret and credential is None:
        credential = _through_host(secret, game_id)
    return credential if credential and kind in (None, credential.seat.game.kind) else None


def _through_host(secret: str, game_id: str) -> Credential | None:
    """The host's credential, pointed at the subgame's seat of the same name. It is never saved so.

    Once the seal is broken, the subgame has a place for spectators, and those who were not in it get that.
    """
    host_id = Game.objects.filter(pk=game_id).values_list("host", flat=True).first()
    if not (host_id and (credential := admit(secret, host_id))):
        return None
    seats = Seat.objects.filter(game_id=game_id, name__in=[credential.seat.name, SPECTATORS]).select_related("game")
    if not (seat := min(seats, key=lambda each: each.is_spectators, default=None)):
        return None
    credential.seat = seat
    return credential


def hand_of(credential: Credential, eyes: str | None = None) -> Hand:
    """`eyes` is a seat that the referee wants to look through and play."""
    seat = credential.seat
    if eyes is None or eyes == seat.name:
        return Hand(seat.game_id, seat.name, credential.pk)
    if not seat.is_referee:
        raise Forbidden("Only the referee can look through another seat's eyes.")
    if eyes != SPECTATORS and eyes not in seat.game.seats.values_list("name", flat=True):
        raise Refusal(f"There is no seat called {abridged(eyes)}.")
    return Hand(seat.game_id, eyes, credential.pk, borrowed=True)


def open_invitations(game: Game) -> list[tuple[Seat, str]]:
    """The secret of a link for each empty seat.

    They are worked out from the server's key, so that the creator can be shown them again though only
    their hashes are stored. If the key is lost, new links are made and the old still work.
    """
    empty = game.seats.filter(joined=False)
    invitations = [(seat, _derived_secret(game, seat.name)) for seat in empty]
    if Credential.objects.filter(digest__in=[digest(secret) for _, secret in invitations]).count() < len(invitations):
        with amending(game.pk):
            still_empty = set(empty.all())
            invitations = [(seat, secret) for seat, secret in invitations if seat in still_empty]
            for seat, secret in invitations:
                Credential.objects.get_or_create(seat=seat, kind=Kind.INVITATION, digest=digest(secret))
    return invitations


def _derived_secret(game: Game, seat: str) -> str:
    return salted_hmac("invitation", f"{game.pk}/{seat}", algorithm="sha256").hexdigest()[:40]


def spectators_link(game: Game) -> str:
    """The one secret that all spectators share.

    A player who watched through it would learn which of their own pieces the enemy has found. So before the end it
    takes the word of every player, or of the referee.
    """
    if not (game.finished or read_conduct(game.conduct).spectators):
        raise Conflict("Before the end, spectators are let in by the referee or by a vote of all the players.")
    secret = _derived_secret(game, SPECTATORS)
    if not find_credential(secret, game.pk):
        with amending(game.pk):
            seat, _ = Seat.objects.get_or_create(game=game, name=SPECTATORS, side="", joined=True)
            Credential.objects.get_or_create(seat=seat, kind=Kind.SPECTATORS_LINK, digest=digest(secret))
    return secret


def substitutes_link(game_id: str, name: str, *, oust: bool) -> str:
    """A new invitation to a seat that is taken. Its holder keeps it until the link is spent, unless ousted now."""
    secret = new_secret()
    with amending(game_id):
        seat = Seat.objects.get(game_id=game_id, name=name)
        seat.credentials.filter(kind=Kind.INVITATION, used=False).delete()
        link = Credential.objects.create(seat=seat, kind=Kind.INVITATION, digest=digest(secret))
        if oust:
            _change_hands(seat, link)
    return secret


def new_device_link(credential: Credential) -> str:
    """The secret of a link that adds the seat to another browser. It takes the place of any unspent one."""
    secret, seat = new_secret(), credential.seat
    with amending(seat.game_id):
        if not Credential.objects.filter(pk=credential.pk).exists():
            raise Unidentified(REVOKED)
        seat.credentials.filter(kind=Kind.DEVICE_LINK, used=False).delete()
        Credential.objects.create(seat=seat, kind=Kind.DEVICE_LINK, digest=digest(secret))
    return secret


def usable_link(secret: str, game_id: str, player: Player | None) -> Credential:
    """The link, if this player could join by it or already has."""
    link = find_credential(secret, game_id, Credential.LINKS)
    if link is None:
        raise Missing("This link is not valid. Check that all of it was copied, or ask for a new one.")
    if link.kind == Kind.SPECTATORS_LINK:
        return link
    held = find_held_seat(player, game_id)
    if link.used and held != link.seat:
        raise Conflict(
            f"This link has already been used to take the seat {link.seat.name}. "
            "If that was you, add this device from the one on which you joined."
        )
    if held and held != link.seat:
        raise Conflict(f"You already play {held.name} in this game. Send the link to whoever plays {link.seat.name}.")
    return link


def find_held_seat(player: Player | None, game_id: str) -> Seat | None:
    held = Seat.objects.filter(game_id=game_id, credentials__kind=Kind.PLAYER, credentials__player=player)
    return held.first() if player else None


def claim(secret: str, game_id: str, player: Player | None, newcomer: Callable[[], Player]) -> Joined:
    """Spends a link. A newcomer becomes a player only if it succeeds, so a double click cannot cost them the seat."""
    usable_link(secret, game_id, player)  # Strangers do not get as far as the lock.
    with amending(game_id):
        link = usable_link(secret, game_id, player)
        seat = link.seat
        tokens = seat.credentials.filter(kind__in=[Kind.TOKEN, Kind.REVOKED_TOKEN], used=True)
        token_used = link.kind == Kind.INVITATION and tokens.exists()
        if link.kind == Kind.SPECTATORS_LINK:
            player = player or newcomer()
            Credential.objects.get_or_create(seat=seat, kind=Kind.ONLOOKER, digest=player.digest, player=player)
        elif not link.used and (link.kind == Kind.INVITATION or find_held_seat(player, game_id) is None):
            link.player, link.used = player or newcomer(), True
            link.save()
            if link.kind == Kind.INVITATION:
                _change_hands(seat, link)
            seat_player(seat, link.player)
    return Joined(game_id, seat.name, seat.side, token_used)


def _change_hands(seat: Seat, link: Credential) -> None:
    """Shuts every other way into the seat, and into its computer allies, who see what it sees."""
    allies = Q(seat__game_id=seat.game_id, seat__side=seat.side, seat__computer=True)
    others = Credential.objects.filter(Q(seat=seat) | allies).exclude(pk=link.pk)
    others.exclude(kind__in=[Kind.TOKEN, Kind.REVOKED_TOKEN]).delete()
    others.update(kind=Kind.REVOKED_TOKEN)
    Seat.objects.filter(pk=seat.pk).update(joined=True)
    for each in (seat, *Seat.objects.filter(game__host=seat.game_id, name=seat.name)):
        discard_draft(each)
        for hook in hooks.ON_CHANGE_OF_HANDS:
            hook(each)
