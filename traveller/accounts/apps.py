from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "traveller.accounts"

    def ready(self) -> None:
        from cachetools.func import ttl_cache

        from tabletop import hooks
        from traveller.accounts.abandoned import clear_abandoned_games

        hooks.ON_SWEEP.append(ttl_cache(ttl=600)(clear_abandoned_games))  # Once in ten minutes is enough.
