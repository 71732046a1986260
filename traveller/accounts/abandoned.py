"""Clearing away guests' games that never started."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tabletop.models import Commit, Credential, Game
from tabletop.tables import FIRST_STEP

PATIENCE = timedelta(days=30)
MOST_AT_ONCE = 200


@transaction.atomic
def clear_abandoned_games() -> None:
    """Those in which nobody has ever given an order or saved a draft, and no account has a part."""
    untouched = Game.objects.filter(step=FIRST_STEP, created__lt=timezone.now() - PATIENCE, creator__account=None)
    abandoned = untouched.exclude(pk__in=Commit.objects.values("game_id")).exclude(
        pk__in=Credential.objects.filter(player__account__isnull=False).values("seat__game_id")
    )
    locked = list(
        abandoned.select_for_update(of=["self"], skip_locked=True).values_list("pk", flat=True)[:MOST_AT_ONCE]
    )
    abandoned.filter(pk__in=locked).delete()
