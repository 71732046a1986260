"""The commander's checks at the start of each round."""

from msgspec.structs import replace

from combat.rules.checks import Check
from combat.rules.vector.events import Commanded, Tactics
from combat.rules.vector.fight import Fight
from combat.rules.vector.ships import Ship
from shipyard.rules.crew import Skill


def lead(fight: Fight, ship: Ship) -> Ship:
    """Only a named commander with no other task rolls: unnamed hands with one to spare are never overloaded."""
    crew = ship.roster() if ship.crew.people else None
    if not (crew and crew.free_commander):
        return ship if ship.led_by is None else replace(ship, led_by=None)
    result = Check(crew.level(crew.free_commander, Skill.LEADERSHIP)).roll(fight.dice, ship.id, "command")
    fight.tell(Commanded(ship.id, result.margin), (ship.side,), result)
    return replace(ship, led_by=result.margin)


def contest_tactics(fight: Fight, ship: Ship) -> Ship:
    """One roll a round settles both ties in the order of maneuver and the order of launches."""
    result = ship.check(Skill.TACTICS).roll(fight.dice, ship.id, "tactics")
    fight.tell(Tactics(ship.id, result.margin), (), result)
    # The dice break most ties that are left, so that neither side's ids always win them.
    return replace(ship, tactics=(result.margin, *result.roll.dice))
