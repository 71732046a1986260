"""Missiles and deadfall ordnance against cities and starports."""

from collections.abc import Iterable, Sequence
from math import ceil, hypot

from msgspec.structs import replace

from combat.rules import penetration
from combat.rules.checks import named
from combat.rules.globes import FULLY_ON
from combat.rules.sites import DEADFALL_FACTOR, DEADFALL_LOAD, Site, can_bombard, deadfall_loads, past_defence
from combat.rules.vector import house
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Bombarded, SiteDefence, SiteFell
from combat.rules.vector.gunnery_orders import SITE
from combat.rules.vector.ships import Ship
from combat.rules.vector.worlds import World, flat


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
    if not can_bombard(ship.profile, ship.condition, turrets):
        return "Bombardment needs a working magazine with room for a full shift of firing."
    return _why_not(worlds, ship, target, house.BOMBARDMENT_REACH, later)


def drops(ship: Ship) -> int:
    """The loads of deadfall that it can drop this round."""
    return 0 if ship.globe == FULLY_ON else deadfall_loads(ship.profile, ship.condition)


def why_not_drop(worlds: Iterable[World], ship: Ship, target: str, *, later: bool = False) -> str | None:
    return _why_not(worlds, ship, target, house.DEADFALL_REACH, later) if drops(ship) else "It has no deadfall to drop."


def bombard(fight: Fight, ship: Ship, target: str, factor: int, bonus: int = 0, *, deadfall: bool = False) -> None:
    """One battery's attack. Everyone sees what falls on a site, if not from where."""
    _, site = enemy_sites(fight.worlds, ship)[target]
    modifiers = named(high_intensity=bonus)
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
        roll, needs = fight.dice.roll(2, ship.id, "penetrate:site"), past_defence(factor, site)
        stopped = roll.total + bonus < needs
        fight.tell(SiteDefence(site.name, stopped, needs=needs, modifiers=modifiers), tuple(fight.tracks), roll)
        if stopped:
            return
    fight.put_site(struck := replace(site, hits=site.hits + 1))
    if struck.hits == site.to_destroy or (struck.beaten and not site.beaten):
        fight.tell(SiteFell(site.name, struck.hits == site.to_destroy), tuple(fight.tracks))


def drop(fight: Fight, ship: Ship, target: str) -> Ship:
    loads = drops(ship)
    for _ in range(loads):
        bombard(fight, ship, target, DEADFALL_FACTOR, deadfall=True)
    tons = loads * DEADFALL_LOAD if ship.options.count_ammunition else 0
    return replace(ship, condition=replace(ship.condition, dropped=ship.condition.dropped + tons))
