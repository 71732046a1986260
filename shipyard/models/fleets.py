from django.db import models

from shipyard.models.owned import Owned


class StoredFleet(Owned):
    shared = models.BooleanField(default=False)
    """Anyone who has its address may read it, but for any of its designs that are private."""

    class Meta(Owned.Meta):
        verbose_name = "fleet"
