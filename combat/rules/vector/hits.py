"""Hits that have been scored: the defences in their way, and the damage that the rest do."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import damage_tables, penetration
from combat.rules.damage import Casualty
from combat.rules.damage_tables import Table
from combat.rules.vector import house
from combat.rules.vector.declaration import after_use, still_ready
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Damage, Defence, HullHit
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Declared, Ship
from shipyard.rules.condition import System, Wreckage, rating
from shipyard.rules.profile import size_code
from shipyard.rules.weapons import TOP_FACTOR, Weapon

STOPPED_BY_SAND = (*penetration.LASERS, *penetration.ENERGY_WEAPONS, Weapon.MISSILE)


class Volley(Struct, frozen=True, kw_only=True):
    """The hits of one attack."""

    firer: Ship
    weapon: Weapon
    factor: int
    hits: int
    from_turrets: bool
    critical: bool


def computer_edge(firer: int, target: int) -> int:
    return max(-house.COMPUTER_EDGE, min(house.COMPUTER_EDGE, firer - target))


def hull_multiplier(factor: int) -> int:
    return factor * factor * (house.SPINAL_DAMAGE if factor > TOP_FACTOR else 1)


def hull_points(die: int, weapon: Weapon, factor: int, armor: int) -> int:
    return max(0, die * hull_multiplier(factor) - damage_tables.armor_against(weapon, armor))


class Victim:
    """A ship under fire in one phase. It defends and is armoured as it was when the phase began."""

    def __init__(self, fight: Fight, ship: Ship, *, sand: bool = True) -> None:
        self._fight = fight
        self._ship = ship
        self._condition = ship.condition
        self._grouping = [battery.battery for battery in ship.batteries]
        self._informed = fight.watchers(ship, Detail.IDENTIFIED)
        ready = [] if ship.fate else still_ready(ship, Weapon.REPULSOR, *([Weapon.SAND] if sand else []))
        ready.sort(key=lambda entry: -entry[1].factor)
        self._sand = deque(entry for entry in ready if entry[1].weapon is Weapon.SAND)
        self._repulsors = deque(entry for entry in ready if entry[1].weapon is Weapon.REPULSOR)
        self._used: dict[int, Declared] = {}

    def take(self, volley: Volley) -> None:
        hits = sum(self._gets_through(volley) for _ in range(volley.hits))
        if hits:
            self._suffer(volley, hits)

    def afterwards(self) -> Ship:
        # The sand was cast before the damage counted.
        ship = after_use(self._ship, self._used)
        if self._condition is self._ship.condition:
            return ship
        return ship.in_condition(replace(self._condition, fired=ship.condition.fired, drawn=ship.condition.drawn))

    def _gets_through(self, volley: Volley) -> bool:
        weapon, factor, profile = volley.weapon, volley.factor, self._ship.profile
        if weapon is Weapon.MESON:
            screen = rating(profile, self._ship.condition, System.MESON_SCREEN)
            if screen and not self._passes(volley, "meson screen", penetration.past_meson_screen(factor, screen)):
                return False
            return self._passes(volley, "configuration", penetration.past_configuration(factor, profile.configuration))
        while self._repulsors and weapon is Weapon.MISSILE:
            if not self._passes(volley, "repulsor", penetration.past_repulsor(factor, self._use(self._repulsors))):
                return False
        while self._sand and weapon in STOPPED_BY_SAND:
            needs = penetration.past_sand(weapon, factor, self._use(self._sand))
            if not self._passes(volley, "sand", needs, penetration.sand_bonus(weapon)):
                return False
        return True

    def _use(self, batteries: deque[tuple[int, Declared]]) -> int:
        """Spend the strongest that is left, and give its factor."""
        index, battery = batteries.popleft()
        self._used[index] = battery
        return battery.factor

    def _passes(self, volley: Volley, defence: str, needs: int, bonus: int = 0) -> bool:
        ship, firer = self._ship, volley.firer
        edge = computer_edge(firer.figures.computer, ship.figures.computer)
        roll = self._fight.dice.roll(2, firer.id, f"penetrate:{ship.id}")
        stopped = roll.total + edge + bonus < needs
        modifiers = {name: value for name, value in (("computer", edge), ("energy_weapon", bonus)) if value}
        event = Defence(ship.id, defence, stopped, needs=needs, modifiers=modifiers)
        self._fight.show(event, roll, [ship, firer], self._fight.watchers(ship))
        return not stopped

    def _suffer(self, volley: Volley, hits: int) -> None:
        ship, weapon, factor = self._ship, volley.weapon, volley.factor
        throw = partial(self._fight.dice.roll, actor=volley.firer.id, purpose=f"damage:{ship.id}")
        casualty = Casualty(ship.profile, self._condition, self._grouping, volley.firer.last_fire.priority, throw)
        armor = damage_tables.armor_against(weapon, ship.figures.armor)
        modifiers = damage_tables.damage_modifiers(weapon, factor, armor)
        extra = damage_tables.extra_rolls(weapon, factor, armor)
        telling = False
        for _ in range(hits):
            roll = throw(1)
            points = hull_points(roll.total, weapon, factor, armor)
            casualty.condition = replace(casualty.condition, hull_lost=casualty.condition.hull_lost + points)
            event = HullHit(ship.id, points, hull_multiplier(factor), modifiers={"armour": -armor} if armor else {})
            self._fight.tell(event, self._informed, roll)
            if points >= ship.figures.full_hull // 1000:
                self._roll(casualty, damage_tables.tables_for(weapon) * (1 if telling else 1 + extra), modifiers)
                telling = True
        if volley.from_turrets:
            criticals = int(volley.critical)
        else:
            criticals = damage_tables.size_criticals(weapon, factor, size_code(ship.profile.tons), armor)
        self._roll(casualty, (Table.CRITICAL,) * criticals if telling else (), {})
        self._condition = casualty.condition

    def _roll(self, casualty: Casualty, tables: Sequence[Table], modifiers: dict[str, int]) -> None:
        for table in tables:
            if Wreckage.VAPORIZED not in casualty.condition.wreckage:
                casualty.roll_on(table, modifiers)
        for entry in casualty.rolls:
            event = Damage(self._ship.id, entry.table, entry.result, entry.harm, modifiers=entry.modifiers)
            self._fight.tell(event, self._informed, entry.roll)
        casualty.rolls.clear()
