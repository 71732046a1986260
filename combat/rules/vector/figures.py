"""What a ship's condition comes to, in numbers and in words."""

from msgspec import Struct

from combat.rules.vector import house
from shipyard.rules import ammunition
from shipyard.rules import condition as rules
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition, System, Wreckage
from shipyard.rules.profile import Profile
from shipyard.rules.stores import stored
from shipyard.rules.weapons import Weapon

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
    Wreckage.FATAL_FLAW: "batteries locked by a fatal flaw",
}


class Figures(Struct, frozen=True, kw_only=True):
    """Kept with the ship, so that showing an old step needs no rule."""

    hull: int
    full_hull: int
    acceleration: int
    agility: int
    computer: int
    armor: int
    missiles: int
    nuclear: int
    """How many of the missiles."""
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
        nuclear=stored(profile, condition, ammunition.NUCLEAR),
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
    if condition.stopped:
        notes.append(f"{len(condition.stopped)} of {len(profile.magazines)} magazines stopped")
    if condition.fuel_lost:
        notes.append(f"fuel {100 - 100 * condition.fuel_lost // rules.tankage(profile)}%")
    if condition.wounded:
        notes.append(f"{condition.wounded} of {profile.aboard} crew wounded")
    return tuple(notes)
