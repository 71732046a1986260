from django.db import models

from shipyard.models.owned import Owned


class StoredDesign(Owned):
    shared = models.BooleanField(default=False)
    """Anyone who has its address may read and copy it."""

    class Meta(Owned.Meta):
        verbose_name = "design"
