"""The referee's settings for one battle."""

from typing import Annotated

from msgspec import Meta, Struct


class Options(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    waves: Annotated[int, Meta(ge=1, le=6)] = 1
    """Above 1, true turn order: maneuver takes this many stops, and later ships see the earlier counters."""
    always_roll_jump: bool = False
    count_ammunition: bool = True
    long_missile_groups: bool = False
    """Missile batteries go on to 42, 57 and 72 launchers."""
    intense_fire_damage: bool = False
    """The bonus for high-intensity fire also comes off the damage roll."""
    racks_fire_sand: bool = False
    squadron_fire: bool = False
    """Fighters of one squadron fire their turret weapons as one battery."""
    split_bays: bool = False
    """A missile bay may share its launchers among targets, with a gunner for each part."""
