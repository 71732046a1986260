from shipyard.models.owned import Shareable


class StoredDesign(Shareable):
    class Meta(Shareable.Meta):
        verbose_name = "design"
