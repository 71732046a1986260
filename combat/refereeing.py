"""The part of a referee's edit that needs the shipyard's shelves, which the rules cannot reach."""

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.line import referee as line
from combat.rules.surface.referee import AddVessel
from combat.rules.vector import referee as vector
from shipyard.library import find_design
from shipyard.rules.fitting_out import profile_of
from shipyard.vessel_library import find_vessel
from tabletop.models import Player


def with_design(player: Player | None, edit: Struct) -> Struct:
    if isinstance(edit, AddVessel):
        return replace(edit, sheet=find_vessel(player, edit.design).vessel if edit.design else None)
    if not isinstance(edit, vector.AddShip | line.AddShip):
        return edit
    return replace(edit, profile=profile_of(find_design(player, edit.design).design) if edit.design else None)
