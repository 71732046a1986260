"""Making games, listing them, and changing them outside the turn of play."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from reprlib import repr as abridged
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F

from tabletop.loading import table_of
from tabletop.machine import machine
from tabletop.models import Commit, Credential, Entry, Game, GameSetup, Player, Seat
from tabletop.refusals import Conflict, Refusal
from tabletop.rules.codec import codec_for, pack
from tabletop.rules.dice import KEY_BYTES
from tabletop.tables import Change, Fixture, opening


def create_game(
    game: Game,
    ruleset_name: str,
    setup: Any,
    *,
    computer: Collection[str] = (),
    creator_seat: str | None = None,
    dice_key: bytes | None = None,
) -> None:
    """Stores an unsaved game, which has its kind, title and creator, at its first stop."""
    _store(game, _open(game, ruleset_name, setup, computer, creator_seat, dice_key), creator_seat)


def _open(
    game: Game, ruleset_name: str, setup: Any, computer: Collection[str], seat: str | None, key: bytes | None
) -> Change:
    """The part that runs rules, and so must not be done in a transaction."""
    game.pk = game.pk or secrets.token_hex(6)
    key = key or secrets.token_bytes(KEY_BYTES)
    fixture = Fixture(game.pk, game.title, codec_for(ruleset_name), setup, key, len(pack(setup)))
    sides = fixture.match.sides
    for name in [*computer, seat]:
        if name is not None and name not in sides:
            raise Refusal(f"There is no seat called {abridged(name)}. The seats are: {', '.join(sides)}.")
    return opening(fixture, computer)


@transaction.atomic
def _store(game: Game, change: Change, creator_seat: str | None) -> list[Seat]:
    match, computer = change.table.fixture.match, change.table.roster.computer
    for column, value in change.table.standing().items():
        setattr(game, column, value)
    game.save(force_insert=True)
    GameSetup.objects.create(
        game=game, ruleset=match.ruleset.NAME, format=match.ruleset.FORMAT, packed=pack(match.setup), dice_key=match.key
    )
    Entry.objects.create(**change.entry())
    seats = Seat.objects.bulk_create(
        Seat(game=game, name=name, side=side, computer=name in computer, joined=name in {*computer, creator_seat})
        for name, side in match.sides.items()
    )
    for seat in seats:
        if game.creator and seat.name == creator_seat:
            seat_player(seat, game.creator)
    if game.due:
        transaction.on_commit(partial(machine.changed, game.pk))
    return seats


def seat_player(seat: Seat, player: Player) -> None:
    Credential.objects.get_or_create(seat=seat, kind=Credential.Kind.PLAYER, digest=player.digest, player=player)


@contextmanager
def amending(game_id: str) -> Iterator[None]:
    """A transaction that has the game to itself, after which every process reads the seats afresh."""
    with transaction.atomic():
        Game.objects.filter(pk=game_id).update(revision=F("revision") + 1, roster=F("roster") + 1)
        yield
        transaction.on_commit(partial(machine.changed, game_id))


def discard_draft(seat: Seat) -> None:
    Commit.objects.filter(game_id=seat.game_id, step=F("game__step"), seat=seat.name).update(draft=None)


def rematch(game: Game) -> str:
    """The id of the game's one rematch, in which every player and token holds the same seat."""
    if not game.finished:
        raise Conflict("A rematch can be had once the game is over.")
    if game.rematch_id:
        return game.rematch_id
    table = table_of(game)
    again, match = Game(kind=game.kind, title=game.title, creator_id=game.creator_id), table.fixture.match
    opened = _open(again, match.ruleset.NAME, match.setup, table.roster.computer, None, None)
    with amending(game.pk):
        game.refresh_from_db()
        if game.rematch_id:
            return game.rematch_id
        by_name = {seat.name: seat for seat in _store(again, opened, None)}
        keys = Credential.objects.filter(seat__game=game, kind__in=Credential.KEYS).select_related("seat")
        copies = Credential.objects.bulk_create(
            Credential(seat=by_name[key.seat.name], kind=key.kind, digest=key.digest, player_id=key.player_id)
            for key in keys
        )
        Seat.objects.filter(pk__in=[copy.seat_id for copy in copies if copy.player_id]).update(joined=True)
        Game.objects.filter(pk=game.pk).update(rematch=again)
    return again.pk


class Listing(msgspec.Struct):
    id: str
    url: str
    title: str
    seat: str
    round: int
    phase: str
    finished: bool
    your_move: bool
    waiting_on: list[str]
    updated: datetime


def games_of(player: Player | None) -> list[Listing]:
    """In one query: first the games that wait on the player, last the finished, and otherwise the latest first."""
    if player is None:
        return []
    held = Seat.objects.filter(credentials__player=player, credentials__kind=Credential.Kind.PLAYER)
    listings = [_listing(seat) for seat in held.select_related("game").order_by("-game__updated")]
    return sorted(listings, key=lambda listing: (not listing.your_move, listing.finished))


def _listing(seat: Seat) -> Listing:
    game = seat.game
    waiting_on = msgspec.json.decode(game.waiting_on)
    return Listing(
        id=game.pk,
        url=game.get_absolute_url(),
        title=game.title,
        seat=seat.name,
        round=game.round,
        phase=game.phase,
        finished=game.finished,
        your_move=seat.name in waiting_on,
        waiting_on=waiting_on,
        updated=game.updated,
    )
