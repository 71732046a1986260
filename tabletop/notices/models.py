from django.db import models
from django.utils import timezone

from tabletop.models import Game, Player
from tabletop.tokens import new_secret


class Destination(models.Model):
    """Where one player's notices go, for all their games."""

    class Kind(models.TextChoices):
        EMAIL = "email"
        WEBHOOK = "webhook"

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    address = models.TextField(db_index=True)
    active = models.BooleanField(help_text="Not until an email address is confirmed, nor once a webhook is gone.")
    token = models.CharField(
        max_length=40, unique=True, default=new_secret, help_text="Only ever sent to the address, to confirm or end it."
    )
    problem = models.TextField(default="", help_text="Why the last try failed, if it did.")
    resting_until = models.DateTimeField(default=timezone.now, help_text="By the receiver's rate limit.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="notices_one_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Notice(models.Model):
    """A row of the outbox. It is worded when it is sent, and once sent it stays, so that it is not made again."""

    class Kind(models.TextChoices):
        MOVE = "move"
        DEADLINE = "deadline"
        OVER = "over"
        INVITATION = "invitation"

    destination = models.ForeignKey(Destination, on_delete=models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+", db_index=False)
    step = models.IntegerField()
    seat = models.TextField()
    kind = models.CharField(max_length=10, choices=Kind)
    created = models.DateTimeField(default=timezone.now)
    due = models.DateTimeField(null=True, help_text="The next try. Empty once it is sent or no longer true.")
    tries = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "step", "destination", "kind"], name="notices_once")]
        indexes = [models.Index(fields=["due"], condition=models.Q(due__isnull=False), name="notices_due")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
