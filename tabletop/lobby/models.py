from django.db import models

from tabletop.models import Credential, Player


class Offer(models.Model):
    """An empty seat on offer. It has an invitation of its own, and goes when that does."""

    id = models.CharField(primary_key=True, max_length=24)
    invitation = models.OneToOneField(Credential, on_delete=models.CASCADE, related_name="+")
    host = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    invitee = models.ForeignKey(
        Player, null=True, on_delete=models.CASCADE, related_name="+", help_text="Nobody, if it is open to all."
    )
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Offer {self.pk}"
