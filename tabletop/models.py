from django.db import models


class Player(models.Model):
    """A guest: one browser, or one program, known by a secret of which only the hash is kept."""

    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    is_authenticated = True

    def __str__(self) -> str:
        return f"Guest {self.pk}"
