from shipyard.models.owned import Owned


class StoredCrew(Owned):
    class Meta(Owned.Meta):
        verbose_name = "crew"
