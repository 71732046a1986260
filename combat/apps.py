from django.apps import AppConfig

from combat.rulesets import register_rulesets


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from combat.refereeing import with_design
        from tabletop import hooks

        register_rulesets()
        hooks.ON_EDIT.append(with_design)
