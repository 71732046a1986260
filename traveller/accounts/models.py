from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.contrib.auth.validators import ASCIIUsernameValidator
from django.db import models, transaction
from django.db.models.functions import Lower

from tabletop.models import Player
from tabletop.players import new_player

NAME_RULE = "Up to 30 letters (A to Z), digits and . _ - + @, with no spaces."


class Accounts(UserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        """Phones put a capital at the start of whatever is typed."""
        return self.get(username__iexact=username)


class Account(AbstractUser):
    """A name and password for a player. The player's own secret is thrown away, so sign-ins are the only way in."""

    username = models.CharField(
        "name",
        max_length=30,
        unique=True,
        validators=[ASCIIUsernameValidator(message=NAME_RULE)],
        help_text="Other players see it in the lobby, and invite you by it.",
        error_messages={"unique": "That name is taken."},
    )
    first_name = last_name = None  # type: ignore[assignment]
    player = models.OneToOneField(Player, on_delete=models.CASCADE, editable=False, related_name="account")

    objects: ClassVar[Accounts] = Accounts()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="accounts_one_name", violation_error_message="That name is taken."
            )
        ]

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.player = new_player()[0]
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
