"""Batteries as they stand for one round: the power, bearing and ammunition that each has, and so its factor."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from shipyard.rules import ammunition
from shipyard.rules.batteries import Battery, armament
from shipyard.rules.condition import Condition, Wreckage, weapon_energy
from shipyard.rules.crew import Skill
from shipyard.rules.profile import MountKind, Profile
from shipyard.rules.weapons import TURRET_ENERGY, Weapon

NO_GUNNER = "has no gunner"
BAY_CREW = 2
FLAW_STRIKES = 6
"""House: on one die, in a round when a ship with a fatal flaw regroups its batteries."""


class Declared(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True, gc=False):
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
    sand: bool = False
    """Missile racks that cast sand."""
    regrouped: bool = False
    """Marked only where the ship lacks software for it."""
    pooled: bool = False
    """It fires when its squadron's leader does."""
    lent: int = 0
    """Of its weapons, those on the other fighters of its squadron."""
    part: bool = False
    """It is one part of a split bay."""

    @property
    def task(self) -> tuple[Skill, int]:
        """A turret gunner's batteries are one task. Each battery under fire control has a gunner of its own."""
        skill = Skill.GUNNER_MISSILE if self.weapon in ammunition.COUNTED else Skill.GUNNER_LASER
        return skill, self.post or -self.turrets[0]

    @property
    def battery(self) -> Battery:
        return Battery(self.weapon, self.turrets)


def part_of_bay(battery: Declared, part: int, parts: int) -> tuple[int, int]:
    """The launchers and factor of one part of a split bay. Ruling: it has its share of the factor, rounded up."""
    missiles = len(range(part, battery.weapons, parts))
    return missiles, -(-battery.factor * missiles // battery.weapons)


class Allowance:
    """The power and the share of weapons that bear, handed out to batteries in the order of their declaration."""

    EMPTY = "is empty"

    def __init__(self, profile: Profile, condition: Condition, *, shut_in: bool = False, canisters: int = 0) -> None:
        """`canisters` is the sand that missile racks can draw on."""
        self._condition = condition
        self._shut_in = shut_in
        self._arms = armament(profile, condition)
        self._energy = weapon_energy(profile, condition)
        self.rationed = self._energy is not None
        self._canisters = canisters
        share = profile.bearing
        self._bearing = {weapon: max(1, (count * share + 50) // 100) for weapon, count in self._arms.counts.items()}

    def lay(self, battery: Declared) -> Declared:
        arms, weapon, condition = self._arms, battery.weapon, self._condition
        mount = arms.mounts[battery.turrets[0]]
        in_turrets, spinal = mount.kind is MountKind.TURRET, mount.kind is MountKind.SPINAL
        draw = TURRET_ENERGY[weapon] if in_turrets else mount.energy
        if battery.spent:
            # What it used stays used, whatever has become of it since.
            self._take(weapon, battery.weapons if in_turrets else 1, draw)
            return battery

        left = arms.left[weapon]
        sizes = {number: left[number] for number in battery.turrets if left[number]}
        if not sizes:
            return _idle(battery, "is destroyed")
        if battery.post is None:
            return _idle(battery, NO_GUNNER)
        if not spinal and Wreckage.FIRE_CONTROL in condition.wreckage:
            return _idle(battery, "has no fire control")
        if self._shut_in:
            return _idle(battery, "is shut in by the black globe")
        counted = weapon in ammunition.COUNTED and not battery.sand
        if counted:
            sizes = {n: size for n in sizes if (size := ammunition.next_shot(arms, condition, weapon, n))}
            if not sizes:
                return _idle(battery, self.EMPTY)

        size = sum(sizes.values())
        count = 1 if spinal else min(size if in_turrets else 1, self._bearing[weapon])
        if count <= 0:
            return _idle(battery, "does not bear")
        if self._energy is not None and draw:
            count = min(count, self._energy // draw)
            if count <= 0:
                return _idle(battery, "has no power")
        if battery.sand:
            count = min(count, self._canisters)
            if count <= 0:
                return _idle(battery, "has no sand in store")
            self._canisters -= count
        ready = tuple(sizes)
        if in_turrets and counted and count < size:
            ready, count = _whole_turrets(sizes, count)
        self._take(weapon, count, draw)

        if in_turrets:
            weapons, factor = count, arms.turret_factor(Weapon.SAND if battery.sand else weapon, count)
        else:
            weapons, factor = size if counted else 1, left[ready[0]]
        return replace(battery, ready=ready, weapons=weapons, factor=factor, why_idle=None)

    def _take(self, weapon: Weapon, count: int, draw: int) -> None:
        self._bearing[weapon] -= count
        if self._energy is not None:
            self._energy -= count * draw


def _whole_turrets(sizes: Mapping[int, int], count: int) -> tuple[tuple[int, ...], int]:
    """A turret's launchers fire together, so a share that ends within one takes all of it."""
    turrets, launchers = [], 0
    for number, size in sizes.items():
        if launchers < count:
            turrets.append(number)
            launchers += size
    return tuple(turrets), launchers


def _idle(battery: Declared, why: str) -> Declared:
    return replace(battery, ready=(), weapons=0, factor=0, why_idle=why)
