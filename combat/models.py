from django.db import models

from shipyard.models.owned import Owned, new_id
from tabletop.models import Game, Player


class Battle(Game):
    KIND = "battles"

    class Meta:
        proxy = True


class Challenge(models.Model):
    """A battle that waits for its second fleet. Its id is its invitation."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id)
    challenger = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="+")
    battle = models.OneToOneField(Game, null=True, on_delete=models.CASCADE, related_name="+")
    document = models.TextField(help_text="The challenger's ships and the terms, as JSON.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Challenge {self.id}"


class StoredScenario(Owned):
    shared = models.BooleanField(default=False)
    """Anyone who has its address may read, play and copy it."""

    class Meta(Owned.Meta):
        verbose_name = "scenario"
