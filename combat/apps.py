from django.apps import AppConfig

from combat.rulesets import register_rulesets


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        register_rulesets()
