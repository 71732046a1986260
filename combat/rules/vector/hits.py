"""Hits that have been scored: the defences in their way, and the damage that the rest do."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import damage_tables, globes, penetration
from combat.rules.checks import Result, named
from combat.rules.damage import Casualty
from combat.rules.damage_tables import Table
from combat.rules.globes import FULLY_ON
from combat.rules.laying import Declared
from combat.rules.vector import house
from combat.rules.vector.attacks import computer_edge
from combat.rules.vector.declaration import after_use, still_ready
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Absorbed, Damage, Defence, HullHit
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Ship
from shipyard.rules.condition import System, Wreckage, rating
from shipyard.rules.profile import size_code
from shipyard.rules.weapons import BEAMS, TOP_FACTOR, Weapon

STOPPED_BY_SAND = (*BEAMS, Weapon.MISSILE)


class Volley(Struct, frozen=True, kw_only=True):
    """The hits of one attack."""

    firer: Ship
    weapon: Weapon
    factor: int
    hits: int
    from_turrets: bool
    critical: bool
    nuclear: bool = False
    bonus: int = 0
    """For high-intensity fire."""

    @classmethod
    def of_beams(cls, firer: Ship, battery: Declared, hits: int, attack: Result) -> "Volley":
        turrets = firer.arms.is_turret(battery.turrets[0])
        weapon, factor = battery.weapon, battery.factor
        return cls(firer=firer, weapon=weapon, factor=factor, hits=hits, from_turrets=turrets, critical=attack.critical)


def hull_multiplier(factor: int, *, nuclear: bool = False) -> int:
    return max(factor, house.LEAST_DAMAGE_FACTOR) ** 2 * (
        house.SPINAL_DAMAGE if factor > TOP_FACTOR else house.NUCLEAR_DAMAGE if nuclear else 1
    )


def hull_points(die: int, weapon: Weapon, factor: int, armor: int, *, nuclear: bool = False) -> int:
    return max(0, die * hull_multiplier(factor, nuclear=nuclear) - damage_tables.armor_against(weapon, armor))


class Victim:
    """A ship under fire in one phase. It defends and is armoured as it was when the phase began."""

    def __init__(self, fight: Fight, ship: Ship, *, sand: bool = True) -> None:
        self._fight = fight
        self._ship = ship
        self._condition = ship.condition
        self._grouping = [battery.battery for battery in ship.batteries]
        self._informed = fight.watchers(ship, Detail.IDENTIFIED)
        self._stored = ship.stored
        casters = [Weapon.SAND, *[Weapon.MISSILE] * ship.options.racks_fire_sand] if sand else []
        ready = [] if ship.fate else still_ready(ship, Weapon.REPULSOR, *casters)
        ready.sort(key=lambda entry: -entry[1].factor)
        self._sand = deque(entry for entry in ready if entry[1].weapon is Weapon.SAND or entry[1].sand)
        self._repulsors = deque(entry for entry in ready if entry[1].weapon is Weapon.REPULSOR)
        self._used: dict[int, Declared] = {}

    def take(self, volley: Volley) -> None:
        hits = sum(self._gets_through(volley) for _ in range(volley.hits))
        if hits and self._ship.globe:
            self._absorb(volley, hits)
        if hits and self._ship.globe < FULLY_ON:
            self._suffer(volley, hits)

    def afterwards(self) -> Ship:
        # The sand was cast before the damage counted.
        ship = after_use(self._ship, self._used)
        if self._stored != ship.stored:
            ship = replace(ship, stored=self._stored)
        if self._condition is self._ship.condition:
            return ship
        ship = ship.in_condition(replace(self._condition, fired=ship.condition.fired, drawn=ship.condition.drawn))
        return ship.with_globe(ship.globe)

    def _absorb(self, volley: Volley, hits: int) -> None:
        ship, wreckage = self._ship, self._condition.wreckage
        energy = hits * globes.absorbed(
            ship.globe, volley.firer.profile, volley.weapon, volley.factor, nuclear=volley.nuclear
        )
        self._stored += energy
        overloaded = self._stored > globes.capacity(ship.profile) and Wreckage.VAPORIZED not in wreckage
        self._fight.tell(Absorbed(ship.id, energy, overloaded), self._informed)
        if overloaded:
            self._condition = replace(self._condition, wreckage=(*wreckage, Wreckage.VAPORIZED))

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
        damper = rating(profile, self._ship.condition, System.NUCLEAR_DAMPER) if volley.nuclear else 0
        return not damper or self._passes(volley, "nuclear damper", penetration.past_damper(factor, damper))

    def _use(self, batteries: deque[tuple[int, Declared]]) -> int:
        """Spend the strongest that is left, and give its factor."""
        index, battery = batteries.popleft()
        self._used[index] = battery
        return battery.factor

    def _passes(self, volley: Volley, defence: str, needs: int, bonus: int = 0) -> bool:
        ship, firer = self._ship, volley.firer
        edge = computer_edge(firer.figures.computer, ship.figures.computer)
        roll = self._fight.dice.roll(2, firer.id, f"penetrate:{ship.id}")
        modifiers = named(computer=edge, energy_weapon=bonus, high_intensity=volley.bonus)
        stopped = roll.total + sum(modifiers.values()) < needs
        event = Defence(ship.id, defence, stopped, needs=needs, modifiers=modifiers)
        self._fight.show(event, roll, [ship, firer], self._fight.watchers(ship))
        return not stopped

    def _suffer(self, volley: Volley, hits: int) -> None:
        ship, weapon, factor = self._ship, volley.weapon, volley.factor
        throw = partial(self._fight.dice.roll, actor=volley.firer.id, purpose=f"damage:{ship.id}")
        casualty = Casualty(ship.profile, self._condition, self._grouping, volley.firer.last_fire.priority, throw)
        armor = damage_tables.armor_against(weapon, ship.figures.armor)
        # Flicker hinders beams going out as it does anything coming in, mesons included.
        globe = globes.ARMOR_TO_A_TENTH * (ship.globe + volley.firer.globe * (weapon is not Weapon.MISSILE))
        modifiers = damage_tables.damage_modifiers(weapon, factor, armor)
        modifiers |= named(black_globe=globe, high_intensity=-volley.bonus * ship.options.intense_fire_damage)
        tables = damage_tables.tables_for(weapon, nuclear=volley.nuclear)
        telling = False
        for _ in range(hits):
            roll = throw(1)
            points = max(0, hull_points(roll.total, weapon, factor, armor, nuclear=volley.nuclear) - globe)
            casualty.condition = replace(casualty.condition, hull_lost=casualty.condition.hull_lost + points)
            multiplier = hull_multiplier(factor, nuclear=volley.nuclear)
            event = HullHit(ship.id, points, multiplier, modifiers=named(armour=-armor, black_globe=-globe))
            self._fight.tell(event, self._informed, roll)
            if points >= ship.figures.full_hull // 1000:
                self._roll(casualty, tables, modifiers, nuclear=volley.nuclear)
                telling = True
        if telling:
            extra = (damage_tables.extra_rolls(weapon, factor, armor) - globe) // house.FACTORS_TO_AN_EXTRA_ROLL
            self._roll(casualty, tables * extra, modifiers | {"extra_roll": house.EXTRA_ROLL_MODIFIER})
            criticals = damage_tables.size_criticals(weapon, factor, size_code(ship.profile.tons), armor) - globe // 2
            self._roll(casualty, (Table.CRITICAL,) * (volley.critical if volley.from_turrets else criticals), {})
        self._condition = casualty.condition

    def _roll(
        self, casualty: Casualty, tables: Sequence[Table], modifiers: dict[str, int], *, nuclear: bool = False
    ) -> None:
        for table in tables:
            if Wreckage.VAPORIZED not in casualty.condition.wreckage:
                blast = nuclear and table is Table.SURFACE
                casualty.roll_on(
                    table, modifiers | {"nuclear": damage_tables.NUCLEAR_ON_SURFACE} if blast else modifiers
                )
        for entry in casualty.rolls:
            event = Damage(self._ship.id, entry.table, entry.result, entry.harm, modifiers=entry.modifiers)
            self._fight.tell(event, self._informed, entry.roll)
        casualty.rolls.clear()
