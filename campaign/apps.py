from django.apps import AppConfig

from campaign.theatres import register_theatres


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        from campaign.shelves import with_design
        from tabletop import hooks

        register_theatres()
        hooks.ON_EDIT.append(with_design)
