"""The only truth about a game. docs/architecture.md says how these rows are written."""

from django.db import models

from tabletop.rules.ruleset import REFEREE, SPECTATORS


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
    host = models.ForeignKey(
        "self", null=True, on_delete=models.CASCADE, related_name="subgames", help_text="The game that it is part of."
    )
    call = models.TextField(default="", help_text="The name by which its host asked for it.")
    sealed = models.BooleanField(default=False, help_text="Its host goes on, so its secrets outlast its own end.")
    created = models.DateTimeField(auto_now_add=True)
    # When the step last changed. Players see it, so it must not show that an enemy has been drafting.
    updated = models.DateTimeField(auto_now_add=True)

    revision = models.BigIntegerField(default=1)
    roster = models.IntegerField(default=1, help_text="Raised too when seats or credentials change.")
    conduct = models.TextField(default="{}", help_text="The clock, votes and absences, as JSON.")
    deadline = models.DateTimeField(null=True, help_text="When the step resolves anyway. Null while no clock runs.")

    # Copied from the last entry and the commits, so that lists and the sweep read this row alone.
    step = models.IntegerField()
    part = models.IntegerField(default=0)
    round = models.IntegerField()
    phase = models.TextField()
    finished = models.BooleanField()
    waiting_on = models.TextField(help_text="The names of the awaited seats, as a JSON list.")
    due = models.BooleanField(help_text="Nobody is awaited, and the step is not yet resolved.")
    awaiting = models.TextField(default="", help_text="The ids of the subgames whose results it lacks.")

    class Meta:
        indexes = [
            models.Index(fields=["due"], condition=models.Q(due=True), name="tabletop_game_due"),
            models.Index(fields=["host"], condition=models.Q(sealed=True), name="tabletop_game_sealed"),
            models.Index(
                fields=["deadline"], condition=models.Q(deadline__isnull=False), name="tabletop_game_deadline"
            ),
            models.Index(fields=["created"], condition=models.Q(step=1), name="tabletop_game_unbegun"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.address(self.kind, self.pk)

    @staticmethod
    def address(kind: str, id: str) -> str:
        return f"/{kind}/{id}/"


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
    """A seat of the setup, or the place of the referee or of all spectators, which have reserved names and no side."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats", db_index=False)
    name = models.TextField()
    side = models.TextField()
    computer = models.BooleanField(default=False)
    joined = models.BooleanField(default=False)
    present = models.DateTimeField(null=True, help_text="When its holder last had the game in sight, or gave orders.")
    seen = models.IntegerField(default=0, help_text="The latest step that its holder has had on screen.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="tabletop_seat_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_referee(self) -> bool:
        return self.name == REFEREE

    @property
    def is_spectators(self) -> bool:
        return self.name == SPECTATORS


class Credential(models.Model):
    """A way into a seat. A key opens the seat, and a link is traded once for a key."""

    class Kind(models.TextChoices):
        PLAYER = "player"
        TOKEN = "token"
        REVOKED_TOKEN = "revoked_token"
        INVITATION = "invitation"
        DEVICE_LINK = "device_link"
        # The spectators' secret is both a link and a token, and is never spent. A browser that opens it is an onlooker.
        SPECTATORS_LINK = "spectators_link"
        ONLOOKER = "onlooker"

    KEYS = (Kind.PLAYER, Kind.TOKEN, Kind.SPECTATORS_LINK, Kind.ONLOOKER)
    LINKS = (Kind.INVITATION, Kind.DEVICE_LINK, Kind.SPECTATORS_LINK)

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
    part = models.IntegerField(default=0, help_text="Each deed at a step adds a part, which supersedes the last.")
    round = models.IntegerField()
    phase = models.TextField()
    rules_version = models.IntegerField()
    format = models.IntegerField()
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "step", "part"], name="tabletop_entry_once")]

    def __str__(self) -> str:
        return f"Step {self.step}"


class Pulse(models.Model):
    """One row: when any server process was last known to be running."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Running at {self.at}"
