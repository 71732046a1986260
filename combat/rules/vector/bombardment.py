"""Missiles and deadfall ordnance against cities and starports."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil, hypot

from msgspec.structs import replace

from combat.rules import penetration
from combat.rules.vector import house
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Bombarded, SiteDefence, SiteFell
from combat.rules.vector.gunnery_orders import SITE
from combat.rules.vector.ships import FULLY_ON, Ship
from combat.rules.vector.worlds import Site, World, flat
from shipyard.rules.weapons import Weapon

_THROWS = [first + second for first, second in product(range(1, 7), repeat=2)]


def enemy_sites(worlds: Iterable[World], ship: Ship) -> dict[str, tuple[World, Site]]:
    """By the name that an order gives each."""
    return {SITE + site.name: (world, site) for world in worlds for site in world.sites if site.side != ship.side}


def _why_not(worlds: Iterable[World], ship: Ship, target: str, reach: int, later: bool) -> str | None:
    if target not in (sites := enemy_sites(worlds, ship)):
        return "Its target is no site of an enemy."
    world, site = sites[target]
    if site.hits >= site.to_destroy:
        return f"{site.name} is destroyed."
    height = ceil(hypot(*flat(ship.at - world.at)) - world.radius)
    if height > reach and not later:
        return f"{world.name} is {height} hexes below, and this can be done from {reach}."
    return None


def why_not_bombard(
    worlds: Iterable[World], ship: Ship, turrets: Sequence[int], target: str, *, later: bool = False
) -> str | None:
    magazines = [ship.arms.magazines.get(number) for number in turrets]
    if not all(n and ship.profile.magazines[n - 1].bombards and n not in ship.condition.stopped for n in magazines):
        return "Bombardment needs a working magazine with room for a full shift of firing."
    return _why_not(worlds, ship, target, house.BOMBARDMENT_REACH, later)


def drops(ship: Ship) -> int:
    """The loads of deadfall that it can drop this round."""
    left = (ship.profile.deadfall - ship.condition.dropped) // house.DEADFALL_LOAD
    return 0 if ship.globe == FULLY_ON else min(left, ship.profile.deadfall // house.DEADFALL_TONS_TO_A_CHUTE)


def why_not_drop(worlds: Iterable[World], ship: Ship, target: str, *, later: bool = False) -> str | None:
    return _why_not(worlds, ship, target, house.DEADFALL_REACH, later) if drops(ship) else "It has no deadfall to drop."


def _past_defence(factor: int, site: Site) -> int:
    return penetration.past_sand(Weapon.MISSILE, factor, site.defence) if site.defence else 0


def chance(factor: int, site: Site, bonus: int = 0) -> float:
    to_hit, to_pass = (
        sum(throw + bonus >= needs for throw in _THROWS) / len(_THROWS)
        for needs in (penetration.missile_to_hit(factor), _past_defence(factor, site))
    )
    return round(to_hit * to_pass, 4)


def bombard(fight: Fight, ship: Ship, target: str, factor: int, bonus: int = 0, *, deadfall: bool = False) -> None:
    """One battery's attack. Everyone sees what falls on a site, if not from where."""
    _, site = enemy_sites(fight.worlds, ship)[target]
    modifiers = {"high_intensity": bonus} if bonus else {}
    roll, needs = fight.dice.roll(2, ship.id, "bombard"), penetration.missile_to_hit(factor)
    event = Bombarded(
        ship.id, site.name, factor, deadfall, roll.total + bonus >= needs, needs=needs, modifiers=modifiers
    )
    fight.tell(event, fight.watchers(ship), roll)
    fight.echo(
        replace(event, ship=None, needs=None), [side for side in fight.tracks if side not in fight.watchers(ship)]
    )
    if not event.on_target:
        return
    if site.defence:
        roll, needs = fight.dice.roll(2, ship.id, "penetrate:site"), _past_defence(factor, site)
        stopped = roll.total + bonus < needs
        fight.tell(SiteDefence(site.name, stopped, needs=needs, modifiers=modifiers), tuple(fight.tracks), roll)
        if stopped:
            return
    struck = replace(site, hits=site.hits + 1)
    fight.worlds = tuple(
        replace(world, sites=tuple(struck if each is site else each for each in world.sites)) for world in fight.worlds
    )
    if struck.hits == site.to_destroy or (struck.beaten and not site.beaten):
        fight.tell(SiteFell(site.name, struck.hits == site.to_destroy), tuple(fight.tracks))


def drop(fight: Fight, ship: Ship, target: str) -> Ship:
    loads = drops(ship)
    for _ in range(loads):
        bombard(fight, ship, target, house.DEADFALL_FACTOR, deadfall=True)
    tons = loads * house.DEADFALL_LOAD if ship.options.count_ammunition else 0
    return replace(ship, condition=replace(ship.condition, dropped=ship.condition.dropped + tons))
