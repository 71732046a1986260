"""Step 9: damage control and the frozen watch, for ships that have spent the round in the reserve."""

from msgspec.structs import replace

from combat.rules.line.events import Repairs, Woken
from combat.rules.line.fight import Fight
from combat.rules.line.hull import CREW
from combat.rules.line.orders import Station
from combat.rules.line.ships import Ship, crew_of
from combat.rules.line.state import Position
from combat.rules.repair import MAGAZINE, mended
from shipyard.rules.condition import SCREENS, Condition, System, Wreckage
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon

REPAIR_NEEDS = 9
CREW_TO_AN_ATTEMPT = 10
_VITAL, _LESSER = (System.POWER_PLANT, System.COMPUTER, System.MANEUVER), (*SCREENS, System.JUMP)
Job = System | Weapon | int
"""A system, a type of weapon, or the number of a magazine that has stopped."""


def jobs(profile: Profile, condition: Condition) -> list[Job]:
    """The most urgent first. Crew, fuel, armour and critical results are past mending, as is a spare's lower rating."""
    ceilings = {profile.spares[nth][0]: profile.spares[nth][1] for nth in condition.spares_used}

    def hit(systems: tuple[System, ...]) -> list[Job]:
        return [
            system
            for system in systems
            if system in condition.lowered and system not in condition.disabled
            if not (system is System.COMPUTER and Wreckage.COMPUTER in condition.wreckage)
            if system not in ceilings or getattr(profile, system) - condition.lowered[system] < ceilings[system]
        ]

    weapons = dict.fromkeys([loss.weapon for loss in condition.weapon_losses if not loss.critical])
    return [*hit(_VITAL), *weapons, *condition.stopped, *hit(_LESSER)]


def has_watch(profile: Profile, condition: Condition) -> bool:
    return condition.woken < profile.frozen_watches and Wreckage.FROZEN_WATCH not in condition.wreckage


def could_fight_again(position: Position, ship: Ship) -> bool:
    """Whether time in the reserve might bring a crippled ship back."""
    profile, condition = position.hull(ship)
    if not ship.figures.fuel or Wreckage.FIRE_CONTROL in condition.wreckage or System.POWER_PLANT in condition.disabled:
        return False
    return bool(jobs(profile, condition)) if ship.figures.crewed else has_watch(profile, condition)


def mend(fight: Fight, ship: Ship) -> None:
    if ship.fate or not ship.figures.fuel:
        return
    if ship.figures.crewed:
        _repair(fight, ship)
    elif has_watch(*fight.now.hull(ship)):
        _wake(fight, ship)


def _wake(fight: Fight, ship: Ship) -> None:
    inside = fight.interiors[ship.id]
    if not inside.waking:
        fight.interiors[ship.id] = replace(inside, waking=True)
        return
    condition, hits = inside.condition, inside.hits.get(CREW, ())
    # A watch is half a crew, which is what it replaces of those lost before the battle.
    back = hits[-1] if hits else -(-crew_of(fight.now.profiles[ship.design]) // 2)
    condition = replace(condition, wounded=max(0, condition.wounded - back), woken=condition.woken + 1)
    fight.refit(ship.id, condition, waking=False, hits=inside.hits | {CREW: hits[:-1]})
    fight.tell(Woken(ship.id))


def _repair(fight: Fight, ship: Ship) -> None:
    profile, condition = fight.now.hull(ship)
    if not (condition.lowered or condition.weapon_losses or condition.stopped):
        return
    attempts = (crew_of(profile) - condition.wounded) // CREW_TO_AN_ATTEMPT
    # Ruling: a craft aboard has its carrier's mechanic, since its own crew is too small for an attempt.
    mechanic = ship.station is Station.ABOARD and fight.ships[ship.carrier or ""].figures.crewed
    tried = jobs(profile, condition)[: max(attempts, mechanic)]
    if not tried:
        return
    roll, hits = fight.dice.roll(2 * len(tried), ship.id, "repair"), dict(fight.interiors[ship.id].hits)
    done = [job for nth, job in enumerate(tried) if sum(roll.dice[2 * nth : 2 * nth + 2]) >= REPAIR_NEEDS]
    for job in done:
        if isinstance(job, System):
            *earlier, size = hits.get(job) or (1,)
            hits[job] = tuple(earlier)
            for _ in range(min(size, condition.lowered[job])):
                condition = mended(condition, job)
        elif isinstance(job, Weapon):
            losses = condition.weapon_losses
            latest = max(nth for nth, loss in enumerate(losses) if loss.weapon is job and not loss.critical)
            condition = replace(condition, weapon_losses=losses[:latest] + losses[latest + 1 :])
        else:
            condition = mended(condition, f"{MAGAZINE}{job}")
    if done:
        fight.refit(ship.id, condition, hits=hits)
    labels = tuple(map(_label, tried)), tuple(map(_label, done))
    fight.tell(Repairs(ship.id, *labels, dice=roll.dice, needs=REPAIR_NEEDS), roll.stream)


def _label(job: Job) -> str:
    return job.label if isinstance(job, System) else job.plural if isinstance(job, Weapon) else f"magazine {job}"
