"""The clocks of all games, as the database has them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tabletop.conduct import read_conduct
from tabletop.models import Game, Pulse
from tabletop.rules.ruleset import REFEREE

PULSE = timedelta(seconds=10)
OUTAGE = timedelta(seconds=30)
"""A longer time with no pulse counts as the server having been down."""


def start_clock(game_id: str) -> None:
    """Starts the first step's clock if every player has come. Call it in a transaction that holds the game."""
    waiting = Game.objects.filter(pk=game_id, deadline=None, finished=False).first()
    if waiting is None or not (conduct := read_conduct(waiting.conduct)).clock or conduct.stopped:
        return
    if not waiting.seats.filter(joined=False).exclude(name=REFEREE).exists():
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
