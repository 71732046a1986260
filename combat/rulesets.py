"""Makes this app's rulesets known to the turn machine, with or without Django."""

from importlib.util import find_spec

from tabletop.rules.ruleset import register


def register_rulesets() -> None:
    if find_spec("combat.rules.vector.ruleset"):
        from combat.rules.vector import ruleset

        register(ruleset)
