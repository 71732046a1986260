from typing import Any

from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from combat.rulesets import RULEBOOKS
from shipyard.models.owned import Shareable, new_id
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


class StoredScenario(Shareable):
    class Meta(Shareable.Meta):
        verbose_name = "scenario"


class Trial(models.Model):
    """One battle, played many times in the proving ground. Its ships are as they were when it began."""

    class State(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        STOPPED = "stopped"

    id = models.CharField(primary_key=True, max_length=24, default=new_id)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    title = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
    ruleset = models.CharField(max_length=40)
    rules_version = models.IntegerField()
    format = models.IntegerField()
    wanted = models.TextField(help_text="The request for it, as JSON.")
    options = models.TextField(help_text="The setup's, as JSON.")
    seed = models.IntegerField()
    games = models.IntegerField()

    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    note = models.TextField(default="", help_text="Why it was stopped.")
    played = models.IntegerField(default=0)
    seconds = models.FloatField(default=0, help_text="Of processor time, for those played.")
    lease = models.CharField(max_length=16, default="", help_text="Chosen by the process that last took it.")
    free_at = models.DateTimeField(help_text="From when any process may take it.")
    tally = models.BinaryField()
    setup = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["free_at"], condition=models.Q(state="running"), name="combat_trial_running")]

    def __str__(self) -> str:
        return f"Trial {self.id}"

    @property
    def rules_hold(self) -> bool:
        """Its battles would still go the same way."""
        rules = RULEBOOKS[self.ruleset].rules
        return (self.rules_version, self.format) == (rules.VERSION, rules.FORMAT)


class Replay(models.Model):
    """A battle of a trial that has been opened."""

    trial = models.ForeignKey(Trial, on_delete=models.CASCADE, related_name="+", db_index=False)
    number = models.IntegerField()
    battle = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trial", "number"], name="combat_replay_once")]

    def __str__(self) -> str:
        return f"Battle {self.number} of trial {self.trial_id}"


@receiver(pre_delete, sender=Trial)
def _delete_replays(instance: Trial, **_: Any) -> None:
    """They hold the owner's private ships, so they go with the trial, and so with the owner's account."""
    battles = Game.objects.filter(pk__in=Replay.objects.filter(trial=instance).values("battle"))
    battles.update(revision=models.F("revision") + 1)  # Locks out the writer, if one is still being played.
    battles.delete()
