"""Bringing a world to terms, by bombardment or by hunger."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.rules import control
from campaign.rules.stars import house, ports
from campaign.rules.stars.events import Bombarded
from campaign.rules.stars.orders import Bombard
from campaign.rules.stars.setup import Defences
from campaign.rules.stars.ships import Class, Starship
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.turn import Delayed, Hindrance
from combat.rules import penetration, sites
from combat.rules.sites import Site
from shipyard.rules import ammunition, reloading
from shipyard.rules.batteries import Battery, armament
from shipyard.rules.condition import Condition
from shipyard.rules.ledger import whole
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex

BOMBARDMENT = "bombardment"


def _site(week: Week, at: Hex) -> Site:
    defences = (at in week.notes and week.notes[at].defences) or Defences(at=at)
    return Site(
        name=week.label(at),
        side=week.holder(at) or "",
        defence=defences.defence,
        to_capitulate=defences.to_capitulate,
        to_destroy=defences.to_destroy,
        hits=week.hits.get(at, 0),
    )


def _attacks(kind: Class, ship: Starship) -> Iterator[tuple[int, Condition]]:
    """Each attack that a ship can make in a shift: its factor, and the ship's condition once it is made."""
    profile, condition = kind.profile, ship.condition
    while sites.deadfall_loads(profile, condition):
        condition = replace(condition, dropped=condition.dropped + sites.DEADFALL_LOAD)
        yield sites.DEADFALL_FACTOR, condition
    arms = armament(profile, condition)

    def can_fire(battery: Battery) -> bool:
        loaded = all(ammunition.next_shot(arms, condition, Weapon.MISSILE, number) for number in battery.turrets)
        return loaded and sites.can_bombard(profile, condition, battery.turrets)

    batteries = [battery for battery in arms.default if battery.weapon is Weapon.MISSILE]
    for _ in range(house.BOMBARDMENT_ROUNDS if batteries and profile.magazines else 0):
        condition = reloading.after_reloading(profile, condition, 0, ())
        for battery in filter(can_fire, batteries):
            condition = ammunition.after_firing(profile, condition, battery)
            yield arms.factor(battery), condition


def bombard(week: Week, fleet: StarFleet, task: Bombard) -> None:
    """Each week is one shift of firing, which stops as soon as it has done enough."""
    at, side = fleet.at, fleet.side
    if not week.world(at) or ports.is_home(week, side, at):
        raise Hindrance("There is no world here but a friendly one." if week.world(at) else "There is no world here.")
    if week.threats(side, at):
        raise Hindrance("Hostile ships defend the world, and must be beaten first.")
    if not any(next(_attacks(kind, ship), None) for kind, ship in week.crewed(fleet)):
        raise Hindrance("Bombardment needs deadfall, or missiles in a magazine that holds a full shift of firing.")
    week.spend(fleet, 1)
    if week.rehearsed:
        return
    site = _site(week, at)
    enough = site.to_destroy if task.raze else min(site.to_capitulate, site.to_destroy)
    hits, attacks = site.hits, 0
    for kind, ship in week.crewed(fleet):
        dice, after = week.dice.stream(f"{side}/{ship.name}", "bombard"), ship.condition
        for factor, condition in _attacks(kind, ship):
            if hits >= enough:
                break
            after, attacks = condition, attacks + 1
            if sum(dice.take(2)) >= penetration.missile_to_hit(factor):
                hits += not site.defence or sum(dice.take(2)) >= sites.past_defence(factor, site)
        if not week.options.battles.count_ammunition:
            after = replace(ship.condition, dropped=after.dropped)
        week.put(fleet, replace(ship, condition=after), BOMBARDMENT, week.label(at))
    _strike(week, at, side, hits, attacks)
    if hits < enough:
        week.amend(fleet, spent=0)
        raise Delayed


def _strike(week: Week, at: Hex, attacker: str, hits: int, attacks: int) -> None:
    week.hits[at] = hits
    site = _site(week, at)
    razed = bool(attacks) and hits >= site.to_destroy and at not in week.razed
    if razed:
        week.razed += (at,)
    week.tell_each((attacker, week.holder(at)), at, Bombarded(attacker, attacks, hits, site.beaten, razed))


def _hungrier(site: Site) -> int:
    enough = min(site.to_capitulate, site.to_destroy)
    return min(enough, site.hits + whole(enough, house.SIEGE_WEEKS))


def starve(week: Week) -> None:
    """House: each whole week of blockade counts as some hits on a world, which recovers once it is lifted."""
    besiegers = {at: control.masters(week, fleets) for at, fleets in week.by_hex().items()}
    week.hits = {at: hits for at, hits in week.hits.items() if besiegers.get(at) or week.is_contested(at)}
    for at, fleets in besiegers.items():
        if fleets and ports.is_home(week, fleets[0].side, at):
            week.hits.pop(at, None)
        elif week.resists(at) and any(f.arrived != week.now and week.sides[f.side].conquers for f in fleets):
            _strike(week, at, fleets[0].side, _hungrier(_site(week, at)), 0)
