"""Phase 2: maneuver. All plot at once, and the plots are applied from the least nimble ship to the most."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.vector import steering
from combat.rules.vector.contacts import Contact, contact
from combat.rules.vector.events import Tactics
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import BEST, Intent, Plot
from combat.rules.vector.ships import Ship
from combat.rules.vector.targets import NO_SUCH_CONTACT, best_target
from combat.rules.vector.view import View
from shipyard.rules.crew import Skill
from tabletop.rules.hexes import ORIGIN, Hex

FARTHEST_GOAL = 100_000
AGAINST_A_CONTACT = (Intent.INTERCEPT, Intent.HOLD_RANGE, Intent.MATCH, Intent.FLEE)


def default(view: View, ship: Ship) -> Plot:
    return Plot()


def faults(view: View, ship: Ship, plot: Plot) -> list[str]:
    if plot.target != BEST and plot.target not in view.contacts:
        return [NO_SUCH_CONTACT]
    if plot.intent is Intent.GO_TO:
        if plot.to is None or plot.to.length > FARTHEST_GOAL:
            return [f"Going to a hex needs one within {FARTHEST_GOAL:,} hexes of the centre of the map."]
    elif plot.intent and plot.to:
        return ["A plot is a hex or an intent, not both."]
    elif plot.to and (burn := plot.to.distance(ship.counter)) > ship.figures.acceleration:
        return [f"That plot needs {burn} G, and the ship can make {ship.figures.acceleration}."]
    return []


def mark(ship: Ship, plot: Plot, contacts: Mapping[str, Contact]) -> Contact | None:
    """The contact that an intent is worked out against."""
    if plot.intent not in AGAINST_A_CONTACT:
        return None
    return best_target(ship, contacts) if plot.target == BEST else contacts[plot.target]


def burn(ship: Ship, plot: Plot, target: Contact | None) -> Hex:
    thrust = ship.figures.acceleration
    if not thrust:
        return ORIGIN
    if plot.intent is Intent.STOP:
        return (ship.vector * -1).capped(thrust)
    if plot.to:
        if plot.intent is Intent.GO_TO:
            return steering.hold_range(plot.to - ship.at, ship.vector * -1, thrust, 0)
        return plot.to - ship.counter
    if target is None:
        return ORIGIN
    gap, drift = target.at - ship.at, target.vector - ship.vector
    match plot.intent:
        case Intent.INTERCEPT:
            return steering.intercept(gap, drift, thrust)
        case Intent.HOLD_RANGE:
            return steering.hold_range(gap, drift, thrust, plot.range)
        case Intent.FLEE:
            return steering.flee(gap, drift, thrust)
    return drift.capped(thrust)


def resolve(fight: Fight, plots: Mapping[str, Plot]) -> None:
    contacts = {side: fight.contacts(side) for side in fight.tracks}
    fight.ships |= {ship.id: replace(ship, burn=ORIGIN) for ship in fight.ships.values() if ship.id not in plots}
    for ship in _in_turn(fight, [fight.ships[ship] for ship in plots]):
        plot = plots[ship.id]
        target = mark(ship, plot, contacts[ship.side])
        if target:
            # Its counter may have been placed since the phase began.
            target = contact(fight.ships[target.id], fight.tracks[ship.side][target.id])
        change = burn(ship, plot, target)
        fight.put(replace(ship, vector=ship.vector + change, burn=change, last_plot=plot))


def _in_turn(fight: Fight, ships: list[Ship]) -> list[Ship]:
    ranks = {ship.id: (ship.figures.acceleration, -ship.profile.tons) for ship in ships}
    sides: dict[tuple[int, int], set[str]] = {}
    for ship in ships:
        sides.setdefault(ranks[ship.id], set()).add(ship.side)
    tactics = {}
    for ship in ships:
        if len(sides[ranks[ship.id]]) > 1:
            result = ship.check(Skill.TACTICS).roll(fight.dice, ship.id, "tactics")
            # The first die breaks most ties that are left, so that neither side's ids always win them.
            tactics[ship.id] = (result.margin, *result.roll.dice)
            # That there was a contest would tell a side that it has an equal, so nobody hears of it until the end.
            fight.tell(Tactics(ship.id, result.margin), (), result)
    return sorted(ships, key=lambda ship: (ranks[ship.id], tactics.get(ship.id, ()), ship.id))
