"""What can be repaired in battle, and what finishing each job does to a ship's condition."""

from msgspec import Struct
from msgspec.structs import replace

from shipyard.rules.batteries import armament
from shipyard.rules.condition import SCREENS, Condition, System, WeaponLoss, Wreckage, rating
from shipyard.rules.profile import Profile

_VITAL = (System.POWER_PLANT, System.MANEUVER, System.COMPUTER)
FIRE_CONTROL = "fire_control"
MAGAZINE = "magazine:"


class Job(Struct, frozen=True):
    """One step of damage."""

    id: str
    label: str
    critical: bool
    disabled: bool


def jobs(profile: Profile, condition: Condition) -> list[Job]:
    """The most urgent first. What is destroyed, and fuel, armour and crew, cannot be mended under fire."""
    found = _systems(profile, condition, _VITAL)
    if Wreckage.FIRE_CONTROL in condition.wreckage:
        found.append(Job(FIRE_CONTROL, "fire control", critical=True, disabled=True))
    found += _weapons(profile, condition)
    found += [Job(f"{MAGAZINE}{n}", f"feed of magazine {n}", critical=False, disabled=True) for n in condition.stopped]
    return found + _systems(profile, condition, (*SCREENS, System.JUMP))


def mended(condition: Condition, job: str) -> Condition:
    """The ship with one of its jobs done."""
    if job == FIRE_CONTROL:
        return replace(condition, wreckage=tuple(w for w in condition.wreckage if w is not Wreckage.FIRE_CONTROL))
    if job.startswith(MAGAZINE):
        return replace(condition, stopped=tuple(n for n in condition.stopped if job != f"{MAGAZINE}{n}"))
    if job in condition.disabled:
        return replace(condition, disabled=tuple(system for system in condition.disabled if system != job))
    if job in condition.lowered:
        lowered = {system: lost - (system == job) for system, lost in condition.lowered.items()}
        return replace(condition, lowered={system: lost for system, lost in lowered.items() if lost})
    losses = condition.weapon_losses
    latest = max(index for index, loss in enumerate(losses) if _job_id(loss) == job)
    return replace(condition, weapon_losses=losses[:latest] + losses[latest + 1 :])


def _systems(profile: Profile, condition: Condition, systems: tuple[System, ...]) -> list[Job]:
    return [
        Job(system.value, system.label, system in condition.disabled, not rating(profile, condition, system))
        for system in systems
        if (system in condition.disabled or system in condition.lowered)
        and not (system is System.COMPUTER and Wreckage.COMPUTER in condition.wreckage)
    ]


def _job_id(loss: WeaponLoss) -> str:
    return f"{loss.weapon}:{loss.losses[0][0]}"


def _weapons(profile: Profile, condition: Condition) -> list[Job]:
    """A job for each Weapon hit, known by its first mount. Of several on one mount, the latest is undone first."""
    arms = armament(profile, condition)
    found = []
    for job, loss in {_job_id(loss): loss for loss in condition.weapon_losses}.items():
        numbers = [number for number, _ in loss.losses]
        out = not any(arms.left[loss.weapon][number] for number in numbers)
        found.append(Job(job, f"{loss.weapon.plural} in {arms.name(numbers)}", loss.critical, out))
    return found
