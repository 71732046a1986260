"""Step 9: missiles and deadfall ordnance against cities and starports."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from combat.rules import penetration, sites
from combat.rules.globes import FULLY_ON
from combat.rules.line.banks import Bank, lay
from combat.rules.line.events import Bombarded, SiteFell
from combat.rules.line.fight import Fight
from combat.rules.line.odds import throw
from combat.rules.line.orders import Doctrine, Station
from combat.rules.line.pools import mounts_of
from combat.rules.line.ships import Ship
from combat.rules.line.state import Position
from combat.rules.line.volleys import Throws, launch
from shipyard.rules import ammunition, salvos
from shipyard.rules.weapons import Weapon


def siege_train(position: Position, ship: Ship) -> list[Bank]:
    """Its loaded missile batteries that have magazines deep enough."""
    profile, condition = position.hull(ship)
    if not profile.magazines or not ship.figures.fights:
        return []
    banks = (bank for bank in lay(profile, condition).attack if bank.weapon is Weapon.MISSILE)
    return [
        bank._replace(batteries=able)
        for bank in banks
        if (able := tuple(b for b in bank.batteries if sites.can_bombard(profile, condition, b.turrets)))
    ]


def loads(position: Position, ship: Ship) -> int:
    return sites.deadfall_loads(*position.hull(ship)) if ship.figures.crewed and ship.figures.fuel else 0


def expected_hits(position: Position, ship: Ship, site: sites.Site) -> float:
    """Of one round's ordinary fire."""
    fire = [(factor, len(batteries)) for _, factor, batteries in siege_train(position, ship)]
    fire.append((sites.DEADFALL_FACTOR, loads(position, ship)))
    return sum(count * sites.site_chance(factor, site) for factor, count in fire)


def bombard(fight: Fight, ships: Iterable[Ship], doctrines: Mapping[str, Doctrine], broken: str | None) -> None:
    """Ruling: ships bombard from an unbroken reserve, and from anywhere once no enemy is left to fight them."""
    now = fight.now
    main = [ship for ship in ships if not ship.chase]
    fighting = {ship.side for ship in main if now.is_armed(ship)}
    for ship in main:
        doctrine, enemy = doctrines[ship.id], now.enemy_of(ship.side)
        if ship.station in (Station.ABOARD, Station.ADRIFT) or ship.globe == FULLY_ON or ship.id in fight.used:
            continue
        site = now.sites.get(doctrine.bombard or "")
        if enemy in fighting and not (site and ship.station is Station.RESERVE and ship.side != broken):
            continue
        if not site or site.beaten:
            standing = (each for each in now.sites.values() if each.side == enemy and not each.beaten)
            site = next(standing, None) if doctrine.bombard or doctrine.target else None
        if site:
            _attack(fight, ship, doctrine, site.name)


def _attack(fight: Fight, ship: Ship, doctrine: Doctrine, site: str) -> None:
    counted = fight.now.options.count_ammunition
    intense = 0 if fight.interiors[ship.id].fired_intensely else doctrine.intense
    for _, factor, batteries in siege_train(fight.now, ship):
        mounts = mounts_of(batteries)
        bonus = intense and ammunition.intense_bonus(salvos.most_rounds(*fight.now.hull(ship), mounts, intense))
        if counted:
            launch(fight, ship, mounts, bonus)
        _throw(fight, ship, site, factor, len(batteries), bonus)
    if dropped := loads(fight.now, ship):
        condition = fight.interiors[ship.id].condition
        fight.restock(ship.id, replace(condition, dropped=condition.dropped + counted * dropped * sites.DEADFALL_LOAD))
        _throw(fight, ship, site, sites.DEADFALL_FACTOR, dropped, deadfall=True)


def _throw(
    fight: Fight, ship: Ship, name: str, factor: int, batteries: int, bonus: int = 0, *, deadfall: bool = False
) -> None:
    site, throws = fight.now.sites[name], Throws(fight.dice.stream(ship.id, "bombard"))
    through = throws.each(throw("hit", penetration.missile_to_hit(factor), high_intensity=bonus), batteries)
    if site.defence:
        through = throws.each(throw("defences", sites.past_defence(factor, site), high_intensity=bonus), through)
    event = Bombarded(ship.id, name, factor, deadfall, batteries, through, throws.stages, dice=throws.stream.dice)
    fight.tell(event, throws.stream.name)
    struck = fight.now.sites[name] = replace(site, hits=min(site.to_destroy, site.hits + through))
    destroyed = site.hits < site.to_destroy == struck.hits
    if destroyed or (struck.beaten and not site.beaten):
        fight.tell(SiteFell(name, destroyed))
