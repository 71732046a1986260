from shipyard.models.owned import Shareable


class StoredVessel(Shareable):
    class Meta(Shareable.Meta):
        verbose_name = "vessel"
