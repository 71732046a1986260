"""Ships that run into ships."""

from msgspec.structs import replace

from combat.rules.vector import house
from combat.rules.vector.events import Battered, Collision, Piloting, Ramming
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import Intent
from combat.rules.vector.ships import FAIR_GAME, Ship
from combat.rules.vector.sightings import reveal, see_both
from shipyard.rules.crew import Skill


def find_rammers(fight: Fight) -> None:
    """After movement. Nobody can come that close unseen."""
    for ship in list(fight.ships.values()):
        target = fight.ships.get(ship.mark or "") if ship.last_plot.intent is Intent.RAM and not ship.fate else None
        if not target or target.side == ship.side or target.at != ship.at or target.fate not in FAIR_GAME:
            continue
        reveal(fight, target.side, ship)
        reveal(fight, ship.side, target)
        fight.put(replace(ship, ramming=target.id))
    for ship in [ship for ship in fight.ships.values() if ship.ramming]:
        target = fight.ships[ship.ramming or ""]
        witnesses = see_both(fight, ship, target)
        fight.tell(Ramming(ship.id, target.id), witnesses)
        for side in witnesses:
            if side != ship.side:
                fight.track(side, ship.id, replace(fight.tracks[side][ship.id], ramming=True))


def collide(fight: Fight) -> None:
    """After point defence. Every contest is rolled before any collision counts."""
    rammers = {ship.id: ship.ramming for ship in fight.ships.values() if ship.ramming}
    pairs: list[tuple[str, str]] = []
    for ship_id, target_id in rammers.items():
        ship, target = fight.ships[ship_id], fight.ships[target_id]
        if not ship.thousandths or target.fate not in FAIR_GAME:
            continue
        if rammers.get(target_id) == ship_id and target.thousandths:
            if (target_id, ship_id) not in pairs:
                pairs.append((ship_id, target_id))
        elif _outflies(fight, ship, target):
            pairs.append((ship_id, target_id))
    fight.ships |= {ship: replace(fight.ships[ship], ramming=None) for ship in rammers}
    for one, other in pairs:
        crash_together(fight, fight.ships[one], fight.ships[other])


def _outflies(fight: Fight, ship: Ship, target: Ship) -> bool:
    margins = []
    for pilot in (ship, target) if target.can_evade else (ship,):
        result = pilot.check(Skill.PILOT).roll(fight.dice, pilot.id, f"ram:{ship.id}")
        margins.append(result.margin)
        event = Piloting(pilot.id, "ram" if pilot is ship else "avoid a rammer", result.margin)
        fight.show(event, result, [pilot], see_both(fight, ship, target))
    return margins[0] > margins[1] if target.can_evade else margins[0] >= 0


def crash_together(fight: Fight, one: Ship, other: Ship) -> None:
    """House: each loses 1D tenths of the smaller one's full hull points, times their relative speed."""
    roll = fight.dice.roll(1, one.id, "collision")
    speed = max(house.LEAST_COLLISION_SPEED, one.vector.distance(other.vector))
    points = int(roll.total * speed * min(one.figures.full_hull, other.figures.full_hull) / 10)
    fight.tell(Collision(one.id, other.id), see_both(fight, one, other), roll)
    for ship in (one, other):
        fight.tell(Battered(ship.id, points), (ship.side,))
        fight.put(ship.in_condition(replace(ship.condition, hull_lost=ship.condition.hull_lost + points)))
