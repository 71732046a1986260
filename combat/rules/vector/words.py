"""Events as sentences."""

from collections import Counter

from combat.rules.vector import events as e
from combat.rules.vector.contacts import Detail
from combat.rules.vector.orders import Sensor
from combat.rules.vector.ships import Fate
from combat.rules.vector.view import View
from shipyard.rules.weapons import TOP_FACTOR, Weapon
from tabletop.rules.events import Event

_SENSORS = {Sensor.AESA: "AESA", Sensor.PESA: "PESA", Sensor.RADSCANNER: "radscanner"}
_SIGHTINGS = {Detail.DETECTED: "detects", Detail.CLASSIFIED: "makes out the class of", Detail.IDENTIFIED: "identifies"}
_FATES = {
    Fate.DISABLED: "is disabled",
    Fate.DESTROYED: "is destroyed",
    Fate.SURRENDERED: "surrenders",
    None: "is back in action",
}


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def _battery(weapon: Weapon, factor: int) -> str:
    return f"{weapon.plural} ({factor})" if factor <= TOP_FACTOR else f"its spinal {weapon.plural[:-1]} ({factor})"


def _grouping(batteries: tuple[tuple[Weapon, int], ...]) -> str:
    alike = Counter(batteries)
    return ", ".join(f"{f'{n} × ' if n > 1 else ''}{_battery(*battery)}" for battery, n in alike.items())


def describe(event: Event, view: View) -> str:
    name = view.name
    match event:
        case e.Moved(ship, origin, to, burn):
            if not burn.length and origin == to:
                return f"{name(ship)} holds still."
            how = f"burns {burn.length} G and moves" if burn.length else "coasts"
            return f"{name(ship)} {how} {_count(origin.distance(to), 'hex', 'es')}."
        case e.Attack(ship, target, weapon, factor, hits):
            firer = name(ship) if ship else "An unseen ship"
            result = _count(hits, "hit") if hits else "a miss"
            return f"{firer} fires {_battery(weapon, factor)} at {name(target)}: {result}."
        case e.Dodge(ship, avoided):
            return f"{name(ship)} dodges {_count(avoided, 'hit')}." if avoided else f"{name(ship)} fails to dodge."
        case e.HullHit(ship, points):
            return f"{name(ship)} loses {_count(points, 'hull point')}."
        case e.Damage(ship, table, result, harm):
            return f"{table.capitalize()} table for {name(ship)}: {result}{f'; {harm}' if harm else ''}."
        case e.Defence(ship, defence, stopped):
            if stopped:
                return f"The {defence} of {name(ship)} stops a hit."
            return f"A hit gets past the {defence} of {name(ship)}."
        case e.Grouped(ship, batteries):
            return f"{name(ship)} declares {_grouping(batteries)}."
        case e.PointDefence(ship, weapon, factor, kills):
            result = f"{_count(kills, 'missile')} shot down" if kills else "a miss"
            return f"{name(ship)} fires {_battery(weapon, factor)} in point defence: {result}."
        case e.Evasion(ship, margin):
            return f"{name(ship)} tries to evade a salvo, with a margin of {margin}."
        case e.Strike(_, target, missiles, hits):
            result = _count(hits, "hit") if hits else "it misses"
            return f"A salvo of {missiles} dives at {name(target)}: {result}."
        case e.Launched(ship, _, missiles, target):
            return f"{name(ship)} launches {_count(missiles, 'missile')}{f' at {name(target)}' if target else ''}."
        case e.BurntOut(side, missiles):
            return f"A salvo of {missiles} from {side} ends its flight without a strike."
        case e.Reloaded(ship, weapon, count):
            return f"{name(ship)} reloads {_count(count, 'missile' if weapon is Weapon.MISSILE else 'sand canister')}."
        case e.Detected(ship, target, sensor, detail, regained):
            return f"{name(ship)} {'regains' if regained else _SIGHTINGS[detail]} {name(target)} by {_SENSORS[sensor]}."
        case e.ContactLost(side, target):
            return f"{side} loses contact with {name(target)}."
        case e.Tactics(ship, margin):
            return f"{name(ship)} contests the order of maneuver, with a margin of {margin}."
        case e.Fell(ship, fate):
            return f"{name(ship)} {_FATES[fate]}."
        case e.Leadership(ship, success):
            return f"The chief engineer of {name(ship)} {'rallies' if success else 'fails to rally'} the repair crew."
        case e.Work(ship, job, points, botched):
            result = "a bad mistake" if botched else _count(points, "point") if points else "no progress"
            return f"An engineer of {name(ship)} works on the {job}: {result}."
        case e.Repaired(ship, "hull", points):
            return f"{name(ship)} patches {_count(points, 'hull point')}."
        case e.Repaired(ship, job, points, finished):
            if finished:
                return f"{name(ship)} repairs the {job}."
            return f"{name(ship)} puts {_count(points, 'point')} into repairing the {job}."
        case e.Accident(ship, points):
            return f"An accident aboard {name(ship)} wounds an engineer and costs {_count(points, 'hull point')}."
        case e.Ended(winner, reason):
            return f"{f'Victory for {winner}' if winner else 'A draw'}. {reason}"
    raise TypeError(f"{event!r} is not an event of a vector battle")
