"""When a battle is over, and who has won it."""

from combat.rules.vector import house
from combat.rules.vector.craft import host
from combat.rules.vector.fight import Fight
from combat.rules.vector.goals import OWN_SHIPS, Goal, Objective
from combat.rules.vector.setup import LAST_PHASE, Setup
from combat.rules.vector.ships import DEFEATED, Fate, Ship
from tabletop.rules.ruleset import Outcome

_FOR_GOOD = (Fate.DESTROYED, Fate.SURRENDERED, Fate.CAPTURED)
# The fates that put a ship beyond each objective, unless it already counts toward it.
_SPOILS = {
    Objective.JUMP: (*_FOR_GOOD, Fate.JUMPED),
    Objective.REACH: (*_FOR_GOOD, Fate.JUMPED),
    Objective.SURVIVE: (*_FOR_GOOD, Fate.JUMPED),
    Objective.DEFEAT: (Fate.JUMPED,),
    Objective.CAPTURE: (Fate.DESTROYED, Fate.JUMPED, Fate.CAPTURED),
}


def in_play(fight: Fight) -> list[Ship]:
    """Ships in action, those still to arrive, and the craft that either carries."""
    return [ship for ship in fight.ships.values() if host(fight, ship).fate in (None, Fate.INBOUND)]


def playing(fight: Fight, setup: Setup) -> tuple[str, ...]:
    crewed = {seat for ship in in_play(fight) for seat in ship.seats}
    return tuple(seat.name for seat in setup.seats if seat.name in crewed)


def outcome(fight: Fight, setup: Setup) -> Outcome | None:
    essential = [goal for goal in setup.goals if goal.essential]
    bound = {goal.side for goal in essential}
    if met := [goal for goal in setup.goals if (goal.essential or goal.side not in bound) and _is_met(fight, goal)]:
        if len({goal.side for goal in met}) > 1:
            return Outcome(None, "Two sides met their goals at once.")
        return Outcome(met[0].side, f"It met its goal: {met[0].text}")
    open_goals = {goal.side for goal in essential if _is_possible(fight, goal)}
    failed = bound - open_goals
    active = in_play(fight)
    sides = {ship.side for ship in active} - failed
    if not sides:
        return Outcome(None, "No side can still win." if failed else "No side has a ship left in action.")
    if len(sides) == 1 and not sides & open_goals and not _blow_in_the_air(fight):
        return _last_side(fight, sides.pop(), failed)
    if fight.before.phase is not LAST_PHASE:
        return None
    if not setup.goals and not fight.salvos and _parted(active):
        return _who_holds_the_field(active)
    if fight.before.round < setup.round_limit:
        return None
    if essential and len(others := sides - bound or fight.tracks.keys() - bound) == 1:
        return Outcome(others.pop(), f"The enemy had not met its goal by the limit of {setup.round_limit} rounds.")
    return Outcome(None, f"Nobody had won by the limit of {setup.round_limit} rounds.")


def _blow_in_the_air(fight: Fight) -> bool:
    """Missiles that have already arrived still strike, and may make it a draw."""
    targets = (fight.ships.get(salvo.target) for salvo in fight.salvos.values() if salvo.attacking)
    return any(target and not target.fate for target in targets)


def _last_side(fight: Fight, winner: str, failed: set[str]) -> Outcome:
    if failed:
        return Outcome(winner, f"{' and '.join(sorted(failed))} can no longer meet its goal.")
    fates = {ship.fate for ship in fight.ships.values() if ship.fate and ship.side != winner} - {Fate.ABOARD}
    return Outcome(winner, f"Every opposing ship is {' or '.join(sorted(fates)).replace('jumped', 'gone')}.")


def _named(fight: Fight, goal: Goal) -> list[Ship]:
    own = goal.objective in OWN_SHIPS
    return [ship for ship in fight.ships.values() if ship.name in goal.ships and (ship.side == goal.side) == own]


def _is_met(fight: Fight, goal: Goal) -> bool:
    if goal.objective is Objective.BOMBARD:
        return any(site.name == goal.site and site.beaten for world in fight.worlds for site in world.sites)
    return sum(_counts(fight, goal, ship) for ship in _named(fight, goal)) >= goal.needed


def _counts(fight: Fight, goal: Goal, ship: Ship) -> bool:
    fate = host(fight, ship).fate
    match goal.objective:
        case Objective.JUMP:
            return ship.id in fight.voyages or (fate is Fate.JUMPED and ship.carrier in fight.voyages)
        case Objective.REACH:
            return not ship.fate and ship.at.distance(goal.at) <= goal.radius
        case Objective.SURVIVE:
            return not fate and fight.before.phase is LAST_PHASE and fight.before.round >= goal.round
        case Objective.DEFEAT:
            return fate in DEFEATED
    return fate is Fate.CAPTURED and host(fight, ship).captor == goal.side


def _is_possible(fight: Fight, goal: Goal) -> bool:
    if goal.objective is Objective.BOMBARD:
        return True
    spoils = _SPOILS[goal.objective]
    hopes = (host(fight, ship).fate not in spoils or _counts(fight, goal, ship) for ship in _named(fight, goal))
    return sum(hopes) >= goal.needed


def _parted(active: list[Ship]) -> bool:
    if any(ship.fate is Fate.INBOUND for ship in active):
        return False
    return all(_out_of_reach(a, b) for a in active for b in active if a.side < b.side and not a.fate and not b.fate)


def _out_of_reach(one: Ship, other: Ship) -> bool:
    """Ships that are both still on the field can find each other again, however far apart they are."""
    off_the_field = max(one.at.length, other.at.length) > house.OUT_OF_REACH
    return off_the_field and house.OUT_OF_REACH < one.at.distance(other.at) < one.counter.distance(other.counter)


def _who_holds_the_field(active: list[Ship]) -> Outcome:
    """House: when the sides part, the one nearest the centre of the map has stayed and the others have left."""
    flying = [ship for ship in active if not ship.fate]
    nearest = min(ship.at.length for ship in flying)
    sides = {ship.side for ship in flying if ship.at.length == nearest}
    if len(sides) > 1:
        return Outcome(None, "The sides have drawn out of each other's reach.")
    return Outcome(sides.pop(), "Every opposing ship has left the field and is out of reach.")
