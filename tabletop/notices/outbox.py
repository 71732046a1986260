"""Putting notices in the outbox: in the transaction that makes them true, or as a deadline draws near."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from tabletop.conduct import HOUR, read_conduct
from tabletop.hooks import Arrival
from tabletop.models import Game, Player, Seat
from tabletop.notices.models import Destination, Notice
from tabletop.rules.ruleset import REFEREE

SHORTEST_WARNED_CLOCK = HOUR // 2
EARLIEST_WARNING = 6 * HOUR

# Run for every batch of steps. Building it with the ORM would cost more than running it.
# A subgame's seats are held through its host. Anyone may read a webhook's channel, so that hears of a subgame only if
# every person in the host is in it.
_READERS = """
    SELECT seat.game_id, seat.name, destination.id
    FROM tabletop_seat seat
    JOIN tabletop_game game ON game.id = seat.game_id
    JOIN tabletop_seat own ON own.game_id = COALESCE(game.host_id, game.id) AND own.name = seat.name
    JOIN tabletop_credential held ON held.seat_id = own.id AND held.kind = 'player'
    JOIN notices_destination destination ON destination.player_id = held.player_id AND destination.active
    WHERE seat.game_id IN ({}) AND (game.host_id IS NULL OR destination.kind = 'email' OR NOT EXISTS (
        SELECT 1 FROM tabletop_seat other WHERE other.game_id = game.host_id AND other.side != '' AND NOT other.computer
            AND other.name NOT IN (SELECT name FROM tabletop_seat WHERE game_id = game.id)
    ))
"""


def _notices(arrivals: Mapping[str, Arrival], kind: str) -> list[Notice]:
    if not arrivals:
        return []
    with connection.cursor() as cursor:
        cursor.execute(_READERS.format(", ".join(["%s"] * len(arrivals))), list(arrivals))
        readers = cursor.fetchall()
    # Visits are stored by the sweep, and the one that brought this step about must be known first.
    due = timezone.now() + timedelta(seconds=2 * settings.SWEEP_SECONDS)
    return [
        Notice(
            destination_id=destination,
            game_id=game,
            step=arrival.step,
            seat=seat,
            kind=Notice.Kind.OVER if arrival.finished else kind,
            due=due,
        )
        for game, seat, destination in readers
        if (arrival := arrivals[game]).finished or seat in arrival.waiting_on
    ]


def _post(notices: Iterable[Notice]) -> None:
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def announce_steps(arrivals: Sequence[Arrival]) -> None:
    _post(_notices({each.game: each for each in arrivals if each.waiting_on or each.finished}, Notice.Kind.MOVE))


def announce_calls(calls: Sequence[Arrival]) -> None:
    """A player whose orders are wanted anew is told anew. The referee is told once, however often players withdraw."""
    theirs = Q(*(Q(game=each.game, step=each.step, seat__in=each.waiting_on) for each in calls), _connector=Q.OR)
    Notice.objects.filter(theirs, kind=Notice.Kind.MOVE).exclude(seat=REFEREE, due=None).delete()
    announce_steps(calls)


def is_near_deadline(game: Game) -> bool:
    """In the last quarter of the time allowed, and at most six hours ahead. A live game's clock gives no warning."""
    clock = read_conduct(game.conduct).clock or 0
    if game.deadline is None or clock < SHORTEST_WARNED_CLOCK:
        return False
    return (game.deadline - timezone.now()).total_seconds() <= min(clock / 4, EARLIEST_WARNING)


def announce_deadlines() -> None:
    soon = Game.objects.filter(deadline__lte=timezone.now() + timedelta(seconds=EARLIEST_WARNING))
    near = {
        game.pk: Arrival(game.pk, game.step, msgspec.json.decode(game.waiting_on), False, game.deadline)
        for game in soon.only("step", "waiting_on", "deadline", "conduct")
        if is_near_deadline(game)
    }
    warned = Notice.objects.filter(game__in=near, kind=Notice.Kind.DEADLINE)
    made = set(warned.values_list("game", "step", "destination"))  # So that most sweeps write nothing.
    wanted = _notices(near, Notice.Kind.DEADLINE)
    _post(each for each in wanted if (each.game_id, each.step, each.destination_id) not in made)


def announce_invitation(invitee: Player, seat: Seat) -> None:
    about = {"game": seat.game, "step": seat.game.step, "seat": seat.name, "kind": Notice.Kind.INVITATION}
    destinations = Destination.objects.filter(player=invitee, active=True)
    _post(Notice(destination=each, due=timezone.now(), **about) for each in destinations)
