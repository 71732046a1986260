"""What can be repaired in battle, and what finishing each job does to a ship's condition."""

from msgspec import Struct
from msgspec.structs import replace

from shipyard.rules.batteries import armament
from shipyard.rules.condition import SCREENS, Condition, System, Wreckage, rating
from shipyard.rules.profile import Profile

_VITAL = (System.POWER_PLANT, System.MANEUVER, System.COMPUTER)


class Job(Struct, frozen=True):
    """One step of damage."""

    id: str
    label: str
    critical: bool
    disabled: bool
    mended: Condition
    """The ship with this step undone."""


def jobs(profile: Profile, condition: Condition) -> list[Job]:
    """The most urgent first. What is destroyed, and fuel, armour and crew, cannot be mended under fire."""
    found = _systems(profile, condition, _VITAL)
    if Wreckage.FIRE_CONTROL in condition.wreckage:
        wreckage = tuple(part for part in condition.wreckage if part is not Wreckage.FIRE_CONTROL)
        found.append(Job("fire_control", "fire control", True, True, replace(condition, wreckage=wreckage)))
    return found + _weapons(profile, condition) + _systems(profile, condition, (*SCREENS, System.JUMP))


def _systems(profile: Profile, condition: Condition, systems: tuple[System, ...]) -> list[Job]:
    found = []
    for system in systems:
        if system is System.COMPUTER and Wreckage.COMPUTER in condition.wreckage:
            continue
        if system in condition.disabled:
            disabled = tuple(other for other in condition.disabled if other is not system)
            found.append(Job(system.value, system.label, True, True, replace(condition, disabled=disabled)))
        elif system in condition.lowered:
            lowered = condition.lowered | {system: condition.lowered[system] - 1}
            mended = replace(condition, lowered={other: lost for other, lost in lowered.items() if lost})
            found.append(Job(system.value, system.label, False, not rating(profile, condition, system), mended))
    return found


def _weapons(profile: Profile, condition: Condition) -> list[Job]:
    """A job for each Weapon hit, known by its first mount. Of several on one mount, the latest is undone first."""
    arms, losses = armament(profile, condition), condition.weapon_losses
    found = {}
    for index, loss in enumerate(losses):
        numbers = [number for number, _ in loss.losses]
        job = f"{loss.weapon}:{numbers[0]}"
        found[job] = Job(
            job,
            f"{loss.weapon.plural} in {arms.name(numbers)}",
            loss.critical,
            not any(arms.left[loss.weapon][number] for number in numbers),
            replace(condition, weapon_losses=losses[:index] + losses[index + 1 :]),
        )
    return list(found.values())
