from django.db import models
from django.utils import timezone

from tabletop.models import Game, Seat


class Line(models.Model):
    """Its primary key orders it, and is never shown: gaps in the numbers would tell of others' whispers."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+", db_index=False)
    label = models.CharField(max_length=16, help_text="Its id, as players see it.")
    audience = models.TextField()
    seat = models.TextField()
    key = models.CharField(max_length=64, help_text="The speaker's own, by which a repeat is known.")
    text = models.TextField()
    said = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat", "key"], name="talk_said_once")]

    def __str__(self) -> str:
        return f"Line {self.label}"


class Mark(models.Model):
    """How far a seat has read in one channel."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+", db_index=False)
    channel = models.TextField()
    read = models.BigIntegerField(help_text="The primary key of the last line read.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "channel"], name="talk_one_mark")]

    def __str__(self) -> str:
        return f"Mark {self.pk}"
