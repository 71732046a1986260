"""What an intent is worked out against: a contact, a friendly ship or a world."""

from collections.abc import Mapping

from msgspec import Struct

from combat.rules.vector.contacts import Contact
from combat.rules.vector.orders import BEST, Intent, Plot
from combat.rules.vector.ships import OFF_THE_MAP, Ship
from combat.rules.vector.targets import best_target
from combat.rules.vector.worlds import World
from tabletop.rules.hexes import ORIGIN, Hex

UNMARKED = (None, Intent.STOP, Intent.GO_TO)
ABOUT_A_WORLD = (Intent.ORBIT, Intent.LAND)


class Mark(Struct, frozen=True):
    id: str
    name: str
    at: Hex
    vector: Hex
    world: World | None = None


def named(ship: Ship, plot: Plot) -> str:
    """The target of a plot, as far as that can be told without a chart. Empty if it has none."""
    if plot.intent in UNMARKED:
        return ""
    return ship.carrier if plot.target == BEST and plot.intent is Intent.DOCK and ship.carrier else plot.target


class Chart(Struct, frozen=True):
    """What one side can steer by."""

    ships: Mapping[str, Ship]
    contacts: Mapping[str, Contact]
    worlds: tuple[World, ...]

    def find(self, ship: Ship, target: str) -> Mark | None:
        piece = self.contacts.get(target) or self.ships.get(target)
        if piece:
            usable = piece.id != ship.id and piece.fate not in OFF_THE_MAP
            return Mark(piece.id, piece.name, piece.at, piece.vector) if usable else None
        for world in self.worlds:
            if target == world.name or any(site.name == target for site in world.sites):
                return Mark(target, target, world.at, ORIGIN, world)
        return None

    def mark(self, ship: Ship, plot: Plot) -> Mark | None:
        target = named(ship, plot)
        return self.find(ship, self._best(ship, plot) if target == BEST else target) if target else None

    def _best(self, ship: Ship, plot: Plot) -> str:
        if plot.intent in ABOUT_A_WORLD:
            return min(self.worlds, key=lambda world: ship.at.distance(world.at)).name if self.worlds else ""
        contact = best_target(ship, self.contacts)
        return contact.id if contact else ""
