"""The clocks of all games, as the database has them."""

from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from tabletop.conduct import read_conduct
from tabletop.models import Game, Pulse, Seat
from tabletop.rules.ruleset import REFEREE

PULSE = timedelta(seconds=10)
OUTAGE = timedelta(seconds=30)
"""A longer time with no pulse counts as the server having been down."""

# Run whenever a seat is taken. Building it with the ORM would cost more than running it.
_UNSTARTED = "SELECT conduct FROM tabletop_game WHERE id = %s AND deadline IS NULL AND NOT finished"


def start_clock(game_id: str) -> None:
    """Starts the first step's clock if every player has come. Call it in a transaction that holds the game."""
    with connection.cursor() as cursor:
        cursor.execute(_UNSTARTED, [game_id])
        row = cursor.fetchone()
    if row is None or not (conduct := read_conduct(row[0])).clock or conduct.stopped:
        return
    if not Seat.objects.filter(game_id=game_id, joined=False).exclude(name=REFEREE).exists():
        Game.objects.filter(pk=game_id).update(deadline=timezone.now() + timedelta(seconds=conduct.clock))


def overdue(now: datetime) -> list[str]:
    """The games whose time is up, after any time for which no server was running has been given back."""
    last = Pulse.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if now - last >= PULSE:
        with transaction.atomic():
            is_first = Pulse.objects.filter(at=last).update(at=now)
            if is_first and now - last > OUTAGE:
                running = Game.objects.filter(deadline__isnull=False)
                running.update(deadline=F("deadline") + (now - last), revision=F("revision") + 1)
    return list(Game.objects.filter(deadline__lte=now).values_list("pk", flat=True))
