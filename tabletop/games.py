"""Making games, listing them, and changing them outside the turn of play."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import chain
from reprlib import repr as abridged
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F
from msgspec.structs import replace

from tabletop import hooks, tokens
from tabletop.conduct import UNTIMED, Conduct
from tabletop.deadlines import start_clock
from tabletop.loading import remember, table_of
from tabletop.lookups import outdate_seats
from tabletop.machine import machine
from tabletop.models import Commit, Credential, Game, Player, Seat
from tabletop.positions import Fixture
from tabletop.refusals import Conflict, Refusal
from tabletop.rows import insert_game, insert_subgames
from tabletop.rules.codec import codec_for
from tabletop.rules.ruleset import REFEREE, SPECTATORS
from tabletop.stepping import opening
from tabletop.tables import Change, Roster


def create_game(
    game: Game,
    ruleset_name: str,
    setup: Any,
    *,
    computer: Collection[str] = (),
    creator_seat: str | None = None,
    dice_key: bytes | None = None,
    conduct: Conduct = UNTIMED,
    referee: bool = False,
    alongside: Callable[[], None] = lambda: None,
) -> None:
    """Stores an unsaved game, which has its kind, title and creator, at its first stop.

    `referee` makes a place for one. So does a `creator_seat` of REFEREE. `alongside` runs in the same transaction.
    """
    seat = None if creator_seat == REFEREE else creator_seat
    opened = _open(game, ruleset_name, setup, computer, seat, dice_key, conduct)
    with transaction.atomic():
        _store(game, opened, creator_seat, referee=referee or creator_seat == REFEREE)
        alongside()
    # As of no revision, so that the first reader fetches the seats and nothing else.
    remember(replace(opened.table, revision=0, roster=Roster(0, frozenset())))


def _open(
    game: Game,
    ruleset_name: str,
    setup: Any,
    computer: Collection[str],
    seat: str | None,
    key: bytes | None,
    conduct: Conduct,
) -> Change:
    """The part that runs rules, and so must not be done in a transaction."""
    game.pk = game.pk or secrets.token_hex(6)
    key = key or tokens.new_dice_key()
    fixture = Fixture.new(game.pk, game.title, codec_for(ruleset_name), setup, key)
    sides = fixture.match.sides
    if reserved := sides.keys() & {REFEREE, SPECTATORS}:
        raise Refusal(f"A seat cannot be called “{min(reserved)}”. Give it another name.")
    for name in [*computer, seat]:
        if name is not None and name not in sides:
            raise Refusal(f"There is no seat called {abridged(name)}. The seats are: {', '.join(sides)}.")
    return opening(fixture, computer, conduct)


@transaction.atomic
def _store(game: Game, change: Change, creator_seat: str | None, *, referee: bool) -> list[Seat]:
    seats = insert_game(game, change, {creator_seat}, referee=referee)
    for seat in seats:
        if game.creator and seat.name == creator_seat:
            seat_player(seat, game.creator)
    if change.table.conduct.clock:
        start_clock(game.pk)
    hooks.arrived([change.table])
    insert_subgames(change)
    if change.subgames:
        transaction.on_commit(machine.tend_subgames)
    if game.due:
        transaction.on_commit(partial(machine.changed, game.pk))
    return seats


def seat_player(seat: Seat, player: Player) -> None:
    Credential.objects.get_or_create(seat=seat, kind=Credential.Kind.PLAYER, digest=player.digest, player=player)


@contextmanager
def amending(game_id: str) -> Iterator[None]:
    """A transaction that has the game to itself, after which every process reads the seats afresh.

    That goes for its subgames too, since they are opened by its credentials.
    """
    with transaction.atomic():
        for id in outdate_seats(game_id):
            transaction.on_commit(partial(machine.changed, id))
        yield
        start_clock(game_id)
        transaction.on_commit(partial(machine.changed, game_id))


def discard_draft(seat: Seat) -> None:
    Commit.objects.filter(game_id=seat.game_id, step=F("game__step"), seat=seat.name).update(draft=None)


def rematch(game: Game, *, swap: bool = False) -> str:
    """The id of the game's one rematch. Every player and token holds the same seat, or its like on the next side."""
    if not game.finished:
        raise Conflict("A rematch can be had once the game is over.")
    if game.rematch_id:
        return game.rematch_id
    table = table_of(game)
    again, match = Game(kind=game.kind, title=game.title, creator_id=game.creator_id), table.fixture.match
    moves = {REFEREE: REFEREE} | (_swapped(match.sides) if swap else {seat: seat for seat in match.sides})
    computer, pace = (
        [moves[seat] for seat in table.roster.computer],
        Conduct(clock=table.conduct.clock, misses=table.conduct.misses, subgame_clock=table.conduct.subgame_clock),
    )
    opened = _open(again, match.ruleset.NAME, match.setup, computer, None, None, pace)
    with amending(game.pk):
        game.refresh_from_db()
        if game.rematch_id:
            return game.rematch_id
        by_name = {seat.name: seat for seat in _store(again, opened, None, referee=table.roster.refereed)}
        keys = Credential.objects.filter(
            seat__game=game, seat__name__in=moves, kind__in=Credential.KEYS
        ).select_related("seat")
        copies = Credential.objects.bulk_create(
            Credential(seat=by_name[moves[key.seat.name]], kind=key.kind, digest=key.digest, player_id=key.player_id)
            for key in keys
        )
        Seat.objects.filter(pk__in=[copy.seat_id for copy in copies if copy.player_id]).update(joined=True)
        start_clock(again.pk)
        hooks.arrived([opened.table])  # Again, now that the players are seated.
        Game.objects.filter(pk=game.pk).update(rematch=again)
    return again.pk


def _swapped(sides: Mapping[str, str]) -> dict[str, str]:
    teams = [[seat for seat in sides if sides[seat] == side] for side in dict.fromkeys(sides.values())]
    if len({len(team) for team in teams}) > 1:
        raise Conflict("Sides can be swapped only if each has the same number of seats.")
    return dict(zip(chain(*teams), chain(*teams[1:], teams[0]), strict=True))


class Listing(msgspec.Struct):
    id: str
    kind: str
    url: str
    title: str
    seat: str
    round: int
    phase: str
    finished: bool
    your_move: bool
    waiting_on: list[str]
    updated: datetime
    deadline: datetime | None


def games_of(player: Player | None) -> list[Listing]:
    """In one query: first the games that wait on the player, last the finished; then by deadline, then the latest."""
    if player is None:
        return []
    held = Game.objects.filter(seats__credentials__player=player, seats__credentials__kind=Credential.Kind.PLAYER)
    within = Game.objects.filter(
        host__seats__credentials__player=player,
        host__seats__credentials__kind=Credential.Kind.PLAYER,
        seats__name=F("host__seats__name"),
        finished=False,
    )
    columns = ("id", "kind", "title", "round", "phase", "finished", "waiting_on", "updated", "deadline")
    rows = held.values(*columns, seat=F("seats__name")).union(within.values(*columns, seat=F("seats__name")), all=True)
    rows = rows.order_by(F("deadline").asc(nulls_last=True), "-updated")
    return sorted(map(_listing, rows), key=lambda listing: (not listing.your_move, listing.finished))


def _listing(row: Any) -> Listing:
    """From plain values, since making a model of each row would take longer than the query."""
    url, waiting_on = Game.address(row["kind"], row["id"]), msgspec.json.decode(row.pop("waiting_on"))
    return Listing(**row, url=url, your_move=row["seat"] in waiting_on, waiting_on=waiting_on)
