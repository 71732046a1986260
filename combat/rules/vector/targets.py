"""Which contacts a ship can attack, and which is best."""

from collections.abc import Mapping

from combat.rules.vector import house
from combat.rules.vector.contacts import Contact
from combat.rules.vector.orders import BEST
from combat.rules.vector.salvo import SeenSalvo
from combat.rules.vector.ships import FAIR_GAME, Fate, Ship
from combat.rules.vector.standing import Priority, Spend
from combat.rules.vector.steering import can_intercept
from shipyard.rules.weapons import DEFENSIVE, Weapon

_LONGEST_FLIGHT = {Spend.NEVER: 0, Spend.SURE: house.SALVO_ROUNDS - 1, Spend.IN_REACH: house.SALVO_ROUNDS}

NO_SUCH_CONTACT = "Its target is not a contact of yours."
"""The same for a ship that is hidden and for one that does not exist."""


def best_target(ship: Ship, contacts: Mapping[str, Contact]) -> Contact | None:
    """By the ship's priority, of those it has locked, then of those its side holds, then of the ghosts.

    A ship with which it is docked is never the best target.
    """
    priority, partner = ship.doctrine.priority, ship.mooring and ship.mooring.partner
    known = [each for each in contacts.values() if not each.fate and each.id != partner]
    held = [each for each in known if each.lost is None] or known
    choice = [each for each in held if ship.has_lock(each.id)] or held
    if priority is Priority.NEAREST:
        choice = _those_with_most(choice, [-ship.at.distance(each.at) for each in choice])
    elif priority is Priority.WEAKEST:
        choice = _those_with_most(choice, [-_hull(each) for each in choice])
    elif priority is Priority.LARGEST:
        choice = _those_with_most(choice, [each.size for each in choice])
    ease = [each.size + house.range_modifier(ship.at.distance(each.at)) for each in choice]
    return min(_those_with_most(choice, ease), key=lambda each: (_hull(each), each.id), default=None)


def _those_with_most(contacts: list[Contact], scores: list[int]) -> list[Contact]:
    most = max(scores, default=0)
    return [contact for contact, score in zip(contacts, scores, strict=True) if score == most]


def _hull(contact: Contact) -> int:
    return contact.identified.hull_percent if contact.identified else 100


def can_be_boarded(contact: Contact) -> bool:
    """As far as can be seen: it is out of action, or can neither maneuver nor attack."""
    seen = contact.identified
    armed = not seen or any(count for weapon, count in seen.weapons.items() if weapon not in DEFENSIVE)
    return contact.fate in (Fate.DISABLED, Fate.SURRENDERED) or not (
        contact.fate or armed or (seen and seen.acceleration)
    )


def flight_time(ship: Ship, target: Contact | SeenSalvo) -> int | None:
    """The rounds that a salvo would take if the target kept its vector, or None if it would burn out first."""
    gap, drift = target.at - ship.at, target.vector - ship.vector
    return next((n for n in range(1, house.SALVO_ROUNDS + 1) if can_intercept(gap, drift, house.SALVO_THRUST, n)), None)


def why_not_target(ship: Ship, weapon: Weapon, target: Contact | None, *, later: bool = False) -> str | None:
    """Why a weapon may not be aimed at a contact. If it is to fire later, range and sensors may change first."""
    if weapon in DEFENSIVE:
        return f"The {weapon.plural} only defend, and take no target."
    if target is None:
        return NO_SUCH_CONTACT
    if target.fate not in FAIR_GAME:
        return f"{target.name} is {target.fate}."
    if later:
        return None
    if target.lost is not None:
        return f"Contact with {target.name} is lost."
    if weapon is Weapon.MISSILE:
        return None
    if not ship.has_lock(target.id):
        return f"Beams need this ship's own PESA or AESA contact on {target.name}."
    distance, reach = ship.at.distance(target.at), house.BEAM_REACH[weapon]
    if distance > reach:
        return f"{target.name} is {distance} hexes away, and {weapon.plural} reach {reach}."
    return None


def aimed_at(ship: Ship, weapon: Weapon, target: str | None, best: Contact | None) -> str | None:
    """A target with BEST worked out. A weapon that cannot or should not reach the best target holds its fire."""
    if target != BEST:
        return target
    if best is None or why_not_target(ship, weapon, best):
        return None
    if weapon is not Weapon.MISSILE:
        return best.id
    rounds = flight_time(ship, best)
    return best.id if rounds and rounds <= _LONGEST_FLIGHT[ship.doctrine.missiles] else None
