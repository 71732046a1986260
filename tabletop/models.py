"""The only truth about a game. docs/architecture.md says how these rows are written."""

from django.db import models


class Player(models.Model):
    """A guest: one browser, or one program, known by a secret of which only the hash is kept."""

    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    is_authenticated = True

    def __str__(self) -> str:
        return f"Guest {self.pk}"


class Game(models.Model):
    """Where a game stands. Whoever changes any row of a game raises `revision` in the same transaction."""

    id = models.CharField(primary_key=True, max_length=16)
    kind = models.CharField(max_length=20, help_text="The word in the game's URLs, such as 'battles'.")
    title = models.TextField()
    creator = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")
    rematch = models.OneToOneField("self", null=True, on_delete=models.SET_NULL, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    # When the step last changed. Players see it, so it must not show that an enemy has been drafting.
    updated = models.DateTimeField(auto_now_add=True)

    revision = models.BigIntegerField(default=1)
    roster = models.IntegerField(default=1, help_text="Raised too when seats or credentials change.")

    # Copied from the last entry and the commits, so that lists and the sweep read this row alone.
    step = models.IntegerField()
    round = models.IntegerField()
    phase = models.TextField()
    finished = models.BooleanField()
    waiting_on = models.TextField(help_text="The names of the awaited seats, as a JSON list.")
    due = models.BooleanField(help_text="Nobody is awaited, and the step is not yet resolved.")

    class Meta:
        indexes = [models.Index(fields=["due"], condition=models.Q(due=True), name="tabletop_game_due")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/{self.kind}/{self.pk}/"


class GameSetup(models.Model):
    """What never changes. It is large and secret, so it stays out of the row that every commit rewrites."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="setup")
    ruleset = models.CharField(max_length=40)
    format = models.IntegerField()
    packed = models.BinaryField()
    dice_key = models.BinaryField()

    def __str__(self) -> str:
        return f"The setup of {self.pk}"


class Seat(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats", db_index=False)
    name = models.TextField()
    side = models.TextField()
    computer = models.BooleanField(default=False)
    joined = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="tabletop_seat_name")]

    def __str__(self) -> str:
        return self.name


class Credential(models.Model):
    """A way into a seat. A key opens the seat, and a link is traded once for a key."""

    class Kind(models.TextChoices):
        PLAYER = "player"
        TOKEN = "token"
        REVOKED_TOKEN = "revoked_token"
        INVITATION = "invitation"
        DEVICE_LINK = "device_link"

    KEYS = (Kind.PLAYER, Kind.TOKEN)
    LINKS = (Kind.INVITATION, Kind.DEVICE_LINK)

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=20, choices=Kind)
    digest = models.CharField(max_length=64)
    player = models.ForeignKey(
        Player, null=True, on_delete=models.CASCADE, help_text="Who holds the seat by it, or who spent the link."
    )
    used = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "seat"], name="tabletop_credential_digest")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Commit(models.Model):
    """One seat's orders and draft for one step, each as JSON or absent."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="commits", db_index=False)
    step = models.IntegerField()
    seat = models.TextField()
    orders = models.BinaryField(null=True)
    draft = models.BinaryField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "step", "seat"], name="tabletop_commit_once")]

    def __str__(self) -> str:
        return f"{self.seat} at step {self.step}"


class Entry(models.Model):
    """A line of the append-only log: the game at a step, and the orders and events that led to it."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="entries", db_index=False)
    step = models.IntegerField()
    round = models.IntegerField()
    phase = models.TextField()
    rules_version = models.IntegerField()
    format = models.IntegerField()
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "step"], name="tabletop_entry_once")]

    def __str__(self) -> str:
        return f"Step {self.step}"
