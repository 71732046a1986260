"""What a doctrine makes of one ship in the pre-combat step: its power, agility, globe and batteries."""

from msgspec.structs import replace

from combat.rules import globes, jump
from combat.rules.globes import FULLY_ON
from combat.rules.line.banks import USUAL, Drill, Laid, lay
from combat.rules.line.odds import Target, target_of
from combat.rules.line.orders import BreakOff, CombatOrder, Doctrine
from combat.rules.line.repair import could_fight_again
from combat.rules.line.ships import Ship, with_pilot
from combat.rules.line.state import Position
from shipyard.rules.condition import System, agility, plant_lost

JUMP_POWER = 2
"""In power plant numbers. Ruling: a ship that breaks off makes a jump-1."""
_SILENT = Laid((), 0, ())
_BY_JUMP = (BreakOff.JUMP, BreakOff.EITHER)


def doctrine_of(order: CombatOrder, ship: Ship) -> Doctrine:
    return order.ships.get(ship.id) or order.squadrons[ship.squadron]


def why_not_jump(position: Position, ship: Ship) -> str | None:
    return jump.why_not(*position.hull(ship), 1)


class Stance:
    __slots__ = ("agility", "diverted", "doctrine", "emergency", "globe", "jumping", "position", "running", "ship")

    def __init__(self, position: Position, ship: Ship, doctrine: Doctrine) -> None:
        now = ship.figures
        self.position, self.ship, self.doctrine = position, ship, doctrine
        self.globe = doctrine.globe and now.black_globe and globes.nearest_setting(*position.hull(ship), doctrine.globe)
        leaving = doctrine.break_off in _BY_JUMP or (
            doctrine.save_cripples and not now.strength and now.jump and not could_fight_again(position, ship)
        )
        self.jumping = bool(leaving) and not why_not_jump(position, ship)
        mobile = now.maneuver > 0 and self.globe < FULLY_ON and not self.jumping
        self.running = mobile and doctrine.break_off is not None and doctrine.break_off is not BreakOff.JUMP
        # A ship with nothing to fire loses nothing by it.
        self.emergency = mobile and (doctrine.emergency or not now.batteries)
        self.agility = now.emergency_agility if self.emergency else now.agility
        self.diverted = now.power_plant if self.emergency else 0
        """The power plant numbers that the weapons go without."""
        if self.jumping:
            self._charge()
        if self.globe:
            self.agility = self.agility * (FULLY_ON - self.globe) // FULLY_ON

    def _charge(self) -> None:
        ship, (profile, condition) = self.ship, self.position.hull(self.ship)
        self.diverted = max(0, min(ship.figures.power_plant, JUMP_POWER - ship.charge - self.from_capacitors))
        lowered = condition.lowered | {System.POWER_PLANT: plant_lost(profile, condition) + self.diverted}
        left = agility(profile, replace(condition, lowered=lowered))
        self.agility = min(self.agility, with_pilot(left, self.position.interiors[ship.id].skills))

    @property
    def from_capacitors(self) -> int:
        return 100 * self.position.interiors[self.ship.id].stored // self.position.tons(self.ship)

    @property
    def target(self) -> Target:
        return target_of(self.position.classes[self.ship.design], self.ship.figures, self.agility, self.globe)

    def batteries(self) -> Laid:
        if not self.ship.figures.batteries or self.globe == FULLY_ON:
            return _SILENT
        doctrine, drill = self.doctrine, USUAL
        if doctrine.grouping or doctrine.batteries or doctrine.racks_cast_sand or doctrine.split > 1:
            grouping = tuple(sorted(doctrine.grouping.items()))
            drill = Drill(grouping, doctrine.batteries, doctrine.racks_cast_sand, doctrine.split)
        return lay(*self.position.hull(self.ship), drill, self.diverted)
