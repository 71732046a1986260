"""The referee's settings for one line battle."""

from msgspec import Struct

FIXED = ("flexible_batteries", "count_ammunition", "long_missile_groups")
"""Those that cannot be changed once a battle has begun."""


class Options(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    flexible_batteries: bool = True
    """Turret weapons may be regrouped in the pre-combat step."""
    count_ammunition: bool = True
    """Off, missiles and sand never run out and any missile may be nuclear, as in plain High Guard."""
    long_missile_groups: bool = False
    """Missile batteries go on to 42, 57 and 72 launchers."""
    intense_fire_damage: bool = False
    """The bonus for high-intensity fire also comes off the damage roll."""
    racks_fire_sand: bool = False
    squadron_fire: bool = False
    """Fighters of one squadron fire their turret weapons as one battery."""
    split_bays: bool = False
    """A missile bay may share its launchers among targets, with a gunner for each part."""
    crew_sections: bool = False
    """A crew hit kills one section, of which there is one for each 1,000 tons, and does not lower the crew code."""
