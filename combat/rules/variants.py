"""The options of the magazine rules, which vector and line battles share."""

from msgspec import Struct


class Variants(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    count_ammunition: bool = True
    """Off, missiles and sand never run out, as in plain High Guard. In a line battle any may then be nuclear."""
    long_missile_groups: bool = False
    """Missile batteries go on to 42, 57 and 72 launchers."""
    intense_fire_damage: bool = False
    """The bonus for high-intensity fire also comes off the damage roll."""
    racks_fire_sand: bool = False
    squadron_fire: bool = False
    """Fighters of one squadron fire their turret weapons as one battery."""
    split_bays: bool = False
    """A missile bay may share its launchers among targets, with a gunner for each part."""
