from shipyard.models.owned import Shareable


class StoredFleet(Shareable):
    """Sharing it does not share those of its designs that are private."""

    class Meta(Shareable.Meta):
        verbose_name = "fleet"
