from django.db import models

from tabletop.models import Player


class SignIn(models.Model):
    """One browser or program that acts for an account's player, by a secret of its own."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="sign_ins")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Sign-in {self.pk}"
