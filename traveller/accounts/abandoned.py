"""Clearing away guests' games that never started."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from tabletop.models import Commit, Credential, Game, Seat
from tabletop.positions import FIRST_STEP

PATIENCE = timedelta(days=30)
MOST_AT_ONCE = 200


def clear_abandoned_games() -> None:
    """Those with no order, draft or referee's act, no recent visit, and no account."""
    long_ago = timezone.now() - PATIENCE
    abandoned = Game.objects.filter(
        ~Exists(Commit.objects.filter(game=OuterRef("pk"))),
        ~Exists(Seat.objects.filter(game=OuterRef("pk"), present__gte=long_ago)),
        ~Exists(Credential.objects.filter(seat__game=OuterRef("pk"), player__account__isnull=False)),
        step=FIRST_STEP,
        part=0,
        call="",  # Not a subgame. Given `host=None`, SQLite would walk that index, which has nearly every game.
        created__lt=long_ago,
        creator__account=None,
    )
    if found := list(abandoned.values_list("pk", flat=True)[:MOST_AT_ONCE]):
        with transaction.atomic():
            list(Game.objects.filter(pk__in=found).order_by("pk").select_for_update().values("pk"))
            abandoned.filter(pk__in=found).delete()
