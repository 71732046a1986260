"""The referee's choices, as the pages word them."""

from combat.rules.vector.options import Options
from combat.rules.vector.setup import Stops

STOPS = {
    Stops.TWO.value: "Two stops a round: maneuver, then fire. Best for an evening's play.",
    Stops.ONE.value: "One stop a round: fire, with the next maneuver. Best for a turn a day.",
    Stops.EVERY_PHASE.value: "Every phase: a stop for each decision in the round.",
}

WAVES = {1: "All plot at once"} | {waves: f"True turn order, in {waves} waves" for waves in range(2, 7)}

_SWITCHES = {
    "always_roll_jump": "Roll for every jump, even a safe and unhurried one",
    "count_ammunition": "Count missiles and sand",
    "long_missile_groups": "Missile batteries go on to 42, 57 and 72 launchers",
    "intense_fire_damage": "High-intensity fire also does more damage",
    "racks_fire_sand": "Missile racks can fire sand",
    "squadron_fire": "A squadron of fighters fires as one battery",
    "split_bays": "A missile bay may share its launchers among targets",
}

SWITCHES = {
    name: _SWITCHES.get(name, name.replace("_", " ").capitalize())
    for name in Options.__struct_fields__
    if isinstance(getattr(Options(), name), bool)
}
"""The options that are either on or off."""


def unusual(options: Options) -> list[str]:
    """Those that are not at their defaults."""
    changed = [name for name in SWITCHES if getattr(options, name) != getattr(Options(), name)]
    switches = [f"{SWITCHES[name]}: {'yes' if getattr(options, name) else 'no'}" for name in changed]
    return [WAVES[options.waves]] * (options.waves > 1) + switches
