"""What the things that a player keeps in the shipyard have in common."""

import secrets
from typing import Self

from django.db import models
from django.db.models import F
from django.utils import timezone

from tabletop.models import Player
from tabletop.refusals import Conflict, Forbidden, Missing


def new_id() -> str:
    """Too long to guess, since a shared design's address is all that it takes to read it."""
    return secrets.token_hex(12)


class Owned(models.Model):
    id = models.CharField(primary_key=True, max_length=24, default=new_id)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    document = models.TextField()
    """The thing itself, as JSON."""
    version = models.PositiveIntegerField(default=1)
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True
        ordering = ("-changed", "id")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.id}"

    @classmethod
    def missing(cls) -> Missing:
        """The same answer for what is somebody else's as for what does not exist."""
        return Missing(f"There is no such {cls._meta.verbose_name}, or it is private.")

    @classmethod
    def owned_by(cls, player: Player | None) -> models.QuerySet[Self]:
        return cls._default_manager.filter(owner=player) if player else cls._default_manager.none()

    @classmethod
    def own(cls, player: Player | None, id: str) -> Self:
        if id.isalnum() and (found := cls.owned_by(player).filter(id=id).first()):
            return found
        raise cls.missing()

    def rewrite(self, document: str, version: int | None) -> None:
        """Given the version that the writer started from, this refuses to overwrite a later one."""
        if document == self.document:
            return
        rows = type(self)._default_manager.filter(id=self.id)
        wanted = rows if version is None else rows.filter(version=version)
        if not wanted.update(document=document, version=F("version") + 1, changed=timezone.now()):
            raise Conflict(f"This {self._meta.verbose_name} has been changed elsewhere since you opened it.")
        self.document, self.version = document, (self.version if version is None else version) + 1


class Shareable(Owned):
    shared = models.BooleanField(default=False)
    """Anyone who has its address may read and copy it."""

    class Meta(Owned.Meta):
        abstract = True

    @classmethod
    def readable(cls, player: Player | None, id: str) -> Self:
        found = cls._default_manager.filter(id=id).first() if id.isalnum() else None
        if found and found.open_to(player):
            return found
        raise cls.missing()

    @classmethod
    def writable(cls, player: Player | None, id: str, *, stock: bool = False) -> Self:
        if not stock and (found := cls.readable(player, id)).belongs_to(player):
            return found
        raise Forbidden(f"Only its owner can change a {cls._meta.verbose_name}. Make a copy, and change that.")

    def belongs_to(self, player: Player | None) -> bool:
        return player is not None and self.owner_id == player.pk

    def open_to(self, player: Player | None) -> bool:
        return self.shared or self.belongs_to(player)

    def share(self, shared: bool) -> None:
        self.shared = shared
        self.save(update_fields=["shared"])


def name_of_copy(name: str) -> str:
    """It tells a copy from the original, where the two will be in one list."""
    return f"{name[:73]} (copy)"
