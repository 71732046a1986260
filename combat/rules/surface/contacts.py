"""What one side knows of another's vessel: its class, as the recognition books give it, and what shows outside."""

from decimal import Decimal

from msgspec import Struct

from combat.rules.surface import house
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.geometry import Point
from combat.rules.surface.options import HEIGHT_CM
from shipyard.rules.vessels.figures import floods_double
from shipyard.rules.vessels.vessel import Armor, Kind, Vessel, Weapon


class Silhouette(Struct, frozen=True, kw_only=True):
    """What the recognition books have of a sheet."""

    name: str
    role: str
    kind: Kind
    tech_level: int
    tonnes: Decimal
    displacement: Decimal
    speed: int
    armor: Armor
    weapons: tuple[Weapon, ...]
    ram: bool
    floods_double: bool


class Contact(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    sheet: Silhouette
    size: int
    at: Point
    course: int
    speed: int
    height: int
    """For a boat below periscope depth, the middle of the `layer` that it is in."""
    layer: tuple[int, int] | None = None
    """The least and the greatest depth at which it may be."""
    burning: bool = False
    rows_gone: int = 0
    """How low a watercraft on the surface lies, from 0 to 3."""
    aground: bool = False
    nets: bool = False
    tether_mines: int = 0
    drogue: int = 0
    balloons: int = 0
    broken: bool = False
    """It has broken off, or is being abandoned."""
    fate: Fate | None = None
    lost: int | None = None
    """The turn in which it was lost from sight. All else is then as it was last seen."""

    @property
    def is_target(self) -> bool:
        return not self.fate and self.lost is None


def layer(height: int) -> tuple[int, int] | None:
    top = house.PERISCOPE_DEPTH + HEIGHT_CM
    if height > -top:
        return None
    least = top + (-height - top) // house.SONAR_LAYER * house.SONAR_LAYER
    return least, least + house.SONAR_LAYER - HEIGHT_CM


def apparent_height(height: int) -> int:
    depths = layer(height)
    return -(sum(depths) // (2 * HEIGHT_CM) * HEIGHT_CM) if depths else height


def silhouette(sheet: Vessel) -> Silhouette:
    return Silhouette(
        name=sheet.name,
        role=sheet.role,
        kind=sheet.kind,
        tech_level=sheet.tech_level,
        tonnes=sheet.tonnes,
        displacement=sheet.displacement,
        speed=sheet.speed,
        armor=sheet.armor,
        weapons=sheet.weapons,
        ram=sheet.devices.ram,
        floods_double=floods_double(sheet),
    )


def contact(craft: Craft) -> Contact:
    shows, gear = not craft.submerged, craft.gear
    return Contact(
        id=craft.id,
        name=craft.name,
        side=craft.side,
        sheet=silhouette(craft.sheet),
        size=craft.figures.size,
        at=craft.at,
        course=craft.course,
        speed=craft.speed,
        height=apparent_height(craft.height),
        layer=layer(craft.height),
        burning=shows and bool(craft.condition.fire),
        rows_gone=0 if craft.height else craft.figures.rows_gone,
        aground=shows and bool(craft.aground or craft.stuck_fast),
        nets=shows and gear.nets,
        tether_mines=gear.tether_mines * shows,
        drogue=gear.drogue,
        balloons=gear.balloons * shows,
        broken=shows and (craft.broken or craft.abandoning),
        fate=craft.fate,
    )
