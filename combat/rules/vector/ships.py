"""A ship on the map. Its own side may know all of it."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.checks import Check
from combat.rules.vector import house
from combat.rules.vector.orders import FireOrder, Plot, Sensor
from combat.rules.vector.setup import Post
from shipyard.rules import ammunition
from shipyard.rules import condition as rules
from shipyard.rules.batteries import Armament, Battery, armament
from shipyard.rules.condition import Condition, System, Wreckage
from shipyard.rules.crew import Crew, Skill
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import ORIGIN, Hex

EXTRA_TASK = -2

_WRECKAGE = {
    Wreckage.VAPORIZED: "vaporized",
    Wreckage.BRIDGE: "bridge destroyed",
    Wreckage.BACKUP_BRIDGE: "backup bridge destroyed",
    Wreckage.COMPUTER: "computer destroyed",
    Wreckage.FIRE_CONTROL: "fire control out",
    Wreckage.FUEL_TANKS: "fuel tanks shattered",
    Wreckage.HANGARS: "hangars destroyed",
    Wreckage.FROZEN_WATCH: "low berths wrecked",
    Wreckage.TROOPS: "troop quarters wrecked",
}


class Fate(StrEnum):
    DISABLED = "disabled"
    DESTROYED = "destroyed"
    SURRENDERED = "surrendered"


FAIR_GAME = (None, Fate.DISABLED)
"""A disabled ship may be repaired and fight again, so it may still be attacked."""


class Figures(Struct, frozen=True, kw_only=True):
    """What a ship's condition comes to. Kept with the ship, so that showing an old step needs no rule."""

    hull: int
    full_hull: int
    acceleration: int
    agility: int
    computer: int
    armor: int
    missiles: int
    sand: int
    damage: tuple[str, ...]


def figures(profile: Profile, condition: Condition) -> Figures:
    full = house.full_hull(profile.tons)
    dry = rules.is_dry(profile, condition)
    return Figures(
        hull=full - condition.hull_lost,
        full_hull=full,
        acceleration=0 if dry else rules.acceleration(profile, condition),
        agility=0 if dry else rules.agility(profile, condition),
        computer=rules.computer_model(profile, condition),
        armor=rules.rating(profile, condition, System.ARMOR),
        missiles=ammunition.aboard(profile, condition, Weapon.MISSILE),
        sand=ammunition.aboard(profile, condition, Weapon.SAND),
        damage=_damage(profile, condition),
    )


def _damage(profile: Profile, condition: Condition) -> tuple[str, ...]:
    notes = [_WRECKAGE[part] for part in condition.wreckage]
    notes += [f"{system.label} disabled" for system in condition.disabled]
    notes += [f"{system.label} −{lost}" for system, lost in condition.lowered.items()]
    arms = armament(profile, condition)
    for weapon in dict.fromkeys(loss.weapon for loss in condition.weapon_losses):
        hit = {number for loss in condition.weapon_losses if loss.weapon is weapon for number, _ in loss.losses}
        notes.append(f"{weapon.plural} hit in {arms.name(sorted(hit))}")
    if condition.fuel_lost:
        notes.append(f"fuel {100 - 100 * condition.fuel_lost // rules.tankage(profile)}%")
    if condition.wounded:
        notes.append(f"{condition.wounded} of {profile.aboard} crew wounded")
    return tuple(notes)


class Declared(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A battery in force this round."""

    weapon: Weapon
    turrets: tuple[int, ...]
    ready: tuple[int, ...] = ()
    """The turrets that take part: those of `turrets` that are loaded."""
    weapons: int = 0
    factor: int = 0
    post: int | None = None
    target: str | None = None
    why_idle: str | None = None
    spent: bool = False

    @property
    def battery(self) -> Battery:
        return Battery(self.weapon, self.turrets)


class Ship(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    place: int = 0
    """In its side's order of battle."""
    posts: dict[Post, str]
    profile: Profile
    crew: Crew
    condition: Condition
    figures: Figures
    fate: Fate | None = None
    """None while it is in action."""
    at: Hex
    vector: Hex
    burn: Hex = ORIGIN
    sensors: tuple[Sensor, ...]
    holds: dict[str, tuple[Sensor, ...]] = {}
    """By contact, the sensors of this ship that hold it."""
    batteries: tuple[Declared, ...] = ()
    last_plot: Plot = Plot()
    last_fire: FireOrder = FireOrder()
    repairs: dict[str, int] = {}
    """Points put into unfinished jobs."""
    rounds_unarmed: int = 0

    @property
    def counter(self) -> Hex:
        return self.at + self.vector

    @property
    def arms(self) -> Armament:
        return armament(self.profile, self.condition)

    @property
    def has_fired(self) -> bool:
        return any(battery.spent for battery in self.batteries)

    @property
    def can_evade(self) -> bool:
        return not self.fate and self.figures.acceleration > 0

    @property
    def has_hands(self) -> bool:
        return self.condition.wounded < self.profile.aboard

    @property
    def short_handed(self) -> int:
        """House: the fit share out the tasks of the wounded, and everyone pays for the average load."""
        wounded = self.condition.wounded
        return -(-EXTRA_TASK * wounded // max(1, self.profile.aboard - wounded))

    def check(self, skill: Skill, **modifiers: int) -> Check:
        return Check(self.crew.skill(skill), **modifiers, wounded=self.short_handed)

    def has_lock(self, contact: str) -> bool:
        return self.holds.get(contact, ()) not in ((), (Sensor.RADSCANNER,))

    def in_condition(self, condition: Condition) -> "Ship":
        now = figures(self.profile, condition)
        fate = None
        if now.hull <= -now.full_hull or Wreckage.VAPORIZED in condition.wreckage:
            fate = Fate.DESTROYED
        elif self.fate is Fate.SURRENDERED:
            fate = self.fate
        elif now.hull <= 0 or rules.is_dry(self.profile, condition) or condition.wounded >= self.profile.aboard:
            fate = Fate.DISABLED
        return replace(self, condition=condition, figures=now, fate=fate)
