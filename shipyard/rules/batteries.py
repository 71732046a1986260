"""Batteries as groupings of real weapons: what can be grouped, and the factor that it gives."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from shipyard.rules.condition import Condition, WeaponLoss, Wreckage, computer_model
from shipyard.rules.digits import listed
from shipyard.rules.profile import MountKind, Profile, numbered_mounts
from shipyard.rules.weapons import Weapon, turret_factor


class Battery(Struct, frozen=True, gc=False):
    """All the weapons of one type in some mounts. Ruling: like weapons in one turret are never parted."""

    weapon: Weapon
    turrets: tuple[int, ...]
    """Mount numbers. A bay or spinal mount stands alone."""


class Column:
    """What a ship has left of one type of weapon.

    Sister ships take the same losses in the same order, so they share these, and all that is worked out from them.
    """

    __slots__ = ("hits", "left", "profile", "weapon")

    def __init__(self, profile: Profile, weapon: Weapon, left: dict[int, int], hits: int = 0) -> None:
        self.profile = profile
        self.weapon = weapon
        self.left = left
        self.hits = hits
        """The Weapon results that it has taken."""


@lru_cache(maxsize=1024)
def _whole_columns(profile: Profile) -> dict[Weapon, Column]:
    return {weapon: Column(profile, weapon, sizes) for weapon, sizes in _as_built(profile)[0].items()}


@lru_cache(maxsize=8192)
def after_loss(column: Column, loss: WeaponLoss) -> Column:
    left = dict(column.left)
    for number, lost in loss.losses:
        left[number] -= lost
    return _column(column.profile, column.weapon, tuple(left.values()), column.hits + (not loss.critical))


@lru_cache(maxsize=4096)
def _column(profile: Profile, weapon: Weapon, left: tuple[int, ...], hits: int) -> Column:
    """The same one, by whatever hits it was reached."""
    return Column(profile, weapon, dict(zip(_as_built(profile)[0][weapon], left, strict=True)), hits)


class Armament:
    """The weapons that a ship has left."""

    def __init__(self, profile: Profile, losses: tuple[WeaponLoss, ...]) -> None:
        self.profile = profile
        self.losses = losses
        self.mounts = numbered_mounts(profile)
        self.built, self._turrets = _as_built(profile)
        self.magazines = _magazines(profile)
        self.columns = columns = dict(_whole_columns(profile))
        for loss in losses:
            columns[loss.weapon] = after_loss(columns[loss.weapon], loss)
        self.left = {weapon: column.left for weapon, column in columns.items()}

    def __eq__(self, other: object) -> bool:
        """What is worked out for one ship then serves any other that has the same left."""
        return isinstance(other, Armament) and self.profile == other.profile and self.columns == other.columns

    def __hash__(self) -> int:
        return hash(tuple(self.columns.values()))

    @classmethod
    def of(cls, column: Column) -> "Armament":
        """A ship that is whole but for one type of weapon."""
        arms = cls(column.profile, ())
        arms.columns[column.weapon], arms.left[column.weapon] = column, column.left
        return arms

    @cached_property
    def default(self) -> tuple[Battery, ...]:
        return self.surviving(built_batteries(self.profile))

    @cached_property
    def counts(self) -> dict[Weapon, int]:
        """Working turret weapons, bays and spinal mounts."""
        return {
            weapon: sum([size if number in self._turrets else size > 0 for number, size in sizes.items()])
            for weapon, sizes in self.left.items()
        }

    def is_turret(self, number: int) -> bool:
        return number in self._turrets

    def kind(self, battery: Battery) -> MountKind:
        return self.mounts[battery.turrets[0]].kind

    def size(self, battery: Battery) -> int:
        """Weapons left in a turret battery, or the factor left to any other."""
        return sum(map(self.left[battery.weapon].__getitem__, battery.turrets))

    def factor(self, battery: Battery) -> int:
        size = self.size(battery)
        return self.turret_factor(battery.weapon, size) if battery.turrets[0] in self._turrets else size

    def turret_factor(self, weapon: Weapon, count: int) -> int:
        profile = self.profile
        return turret_factor(weapon, count, profile.tech_level, long_missile_groups=profile.long_missile_groups)

    def has_local_control(self, weapon: Weapon, number: int) -> bool:
        return weapon is not Weapon.MISSILE or number not in self.magazines

    def surviving(self, batteries: Iterable[Battery]) -> tuple[Battery, ...]:
        """Those batteries without the mounts that have nothing left."""
        trimmed = [Battery(b.weapon, tuple(filter(self.left[b.weapon].__getitem__, b.turrets))) for b in batteries]
        return tuple([battery for battery in trimmed if battery.turrets])

    def split(self, weapon: Weapon, turrets: int | None) -> list[Battery]:
        """One type of weapon in batteries of so many working turrets, or of all of them."""
        working = [number for number, size in self.left[weapon].items() if size]
        in_turrets = [number for number in working if number in self._turrets]
        length = turrets or len(in_turrets) or 1
        grouped = [Battery(weapon, tuple(in_turrets[at : at + length])) for at in range(0, len(in_turrets), length)]
        return grouped + [Battery(weapon, (number,)) for number in working if number not in self._turrets]

    def name(self, numbers: Sequence[int]) -> str:
        """Such as "turret 4", "turrets 1 and 6" or "bay 12". A run of numbers is given by its ends."""
        kind = self.mounts[numbers[0]].kind
        if kind is MountKind.SPINAL:
            return "the spinal mount"
        runs: list[list[int]] = []
        for number in sorted(numbers):
            if runs and runs[-1][-1] == number - 1:
                runs[-1].append(number)
            else:
                runs.append([number])
        spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
        return f"{kind}{'s' * (len(numbers) > 1)} {listed(spans)}"


@lru_cache(maxsize=1024)
def _as_built(profile: Profile) -> tuple[dict[Weapon, dict[int, int]], frozenset[int]]:
    """By mount, the count of weapons in a turret or the factor of any other; and which mounts are turrets."""
    mounts = numbered_mounts(profile)
    built: dict[Weapon, dict[int, int]] = {}
    for number, mount in mounts.items():
        for weapon in mount.weapons:
            sizes = built.setdefault(weapon, {})
            sizes[number] = sizes.get(number, 0) + (mount.factor or 1)
    return built, frozenset(number for number, mount in mounts.items() if mount.kind is MountKind.TURRET)


@lru_cache(maxsize=1024)
def _magazines(profile: Profile) -> dict[int, int]:
    """By mount, the number of the magazine that feeds it."""
    return {number: nth for nth, magazine in enumerate(profile.magazines, start=1) for number in magazine.mounts}


@lru_cache(maxsize=1024)
def built_batteries(profile: Profile) -> list[Battery]:
    whole = Armament(profile, ())
    turrets = {grouping.weapon: grouping.turrets for grouping in profile.grouping}
    return [battery for weapon in whole.built for battery in whole.split(weapon, turrets.get(weapon))]


_armament = lru_cache(maxsize=2048)(Armament)


def armament(profile: Profile, condition: Condition) -> Armament:
    return _armament(profile, condition.weapon_losses)


def why_fixed(profile: Profile, condition: Condition, weapon: Weapon) -> str | None:
    """Why a type of weapon must keep its default grouping, if it must."""
    if weapon not in profile.flexible:
        return f"The {weapon.plural} are not flexible, so they keep their default grouping."
    if Wreckage.FATAL_FLAW in condition.wreckage:
        return "A fatal flaw has locked the batteries in their default grouping."
    if profile.computer and not computer_model(profile, condition):
        return "The computer is out, so the default grouping applies."
    return None


def grouping_faults(profile: Profile, condition: Condition, batteries: Sequence[Battery]) -> list[str]:
    """What is wrong with a declaration, gunners aside. Weapons may be left out of it."""
    arms = armament(profile, condition)
    fixed = {weapon: why for weapon in arms.built if (why := why_fixed(profile, condition, weapon))}
    default = set(arms.default) if fixed else set()
    faults: dict[str, None] = {}
    used: set[tuple[Weapon, int]] = set()
    for battery in batteries:
        weapon, numbers = battery.weapon, battery.turrets
        if fault := _mount_fault(arms, battery):
            faults[fault] = None
            continue
        for number in numbers:
            if (weapon, number) in used:
                faults[f"The {weapon.plural} of {arms.name([number])} are named twice; a weapon fires once."] = None
            used.add((weapon, number))
        if weapon in fixed and Battery(weapon, tuple(sorted(numbers))) not in default:
            faults[fixed[weapon]] = None
    return list(faults)


def _mount_fault(arms: Armament, battery: Battery) -> str | None:
    weapon, numbers = battery.weapon, battery.turrets
    if not numbers:
        return f"A battery of {weapon.plural} has no turrets."
    for number in numbers:
        if number not in arms.mounts:
            return f"There is no turret {number}."
        if number not in arms.built.get(weapon, ()):
            return f"There are no {weapon.plural} in {arms.name([number])}."
        if not arms.left[weapon][number]:
            return f"The {weapon.plural} of {arms.name([number])} are destroyed."
        if len(numbers) > 1 and not arms.is_turret(number):
            return "A bay or spinal mount is always a battery by itself."
    return None
