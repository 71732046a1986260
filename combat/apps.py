from django.apps import AppConfig

from combat.rulesets import register_rulesets


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from combat.proving.runner import runner
        from combat.refereeing import with_design
        from tabletop import hooks

        register_rulesets()
        hooks.ON_EDIT.append(with_design)
        hooks.ON_SWEEP.append(runner.wake)
