"""Makes this app's rulesets known to the turn machine, with or without Django."""

from combat.rules.vector import ruleset as vector
from tabletop.rules.ruleset import register


def register_rulesets() -> None:
    register(vector)
