"""Phase 3: movement. Ships go to their counters and feel gravity, ghosts drift, and then salvos fly."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.vector import piloting, ramming, salvos
from combat.rules.vector.events import Crashed, Landed, Moved
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import Intent
from combat.rules.vector.ships import OFF_THE_MAP, Ship
from combat.rules.vector.worlds import World, fallen, in_the_way, out_of_sight
from tabletop.rules.hexes import ORIGIN


def resolve(fight: Fight, orders: Mapping[str, None]) -> None:
    for ship in fight.before.ships.values():
        if ship.fate not in OFF_THE_MAP:
            _move(fight, ship)
    for tracks in fight.tracks.values():
        for ship_id, track in tracks.items():
            if track.ghost and track.ghost.fate not in OFF_THE_MAP:
                tracks[ship_id] = replace(track, ghost=replace(track.ghost, at=track.ghost.counter))
    if fight.worlds:
        _lose_hidden_locks(fight)
    ramming.find_rammers(fight)
    salvos.fly(fight)


def _move(fight: Fight, ship: Ship) -> None:
    world = in_the_way(fight.worlds, ship.at, ship.counter)
    to = world.at if world and not world.holds(ship.counter) else ship.counter
    fight.tell(Moved(ship.id, ship.at, to, ship.burn), fight.watchers(ship))
    if world and not piloting.lands(ship, world, ship.vector):
        _crash(fight, replace(ship, at=to, vector=ORIGIN), world)
    elif ground := world or next((world for world in fight.worlds if world.holds(to)), None):
        if ship.landed != ground.name:
            fight.tell(Landed(ship.id, ground.name), fight.watchers(ship))
        fight.put(replace(ship, at=to, vector=ORIGIN, fall=ORIGIN, landed=ground.name))
    else:
        vector, fall = fallen(fight.worlds, ship.at, ship.vector, ship.fall)
        fight.put(replace(ship, at=to, vector=vector, fall=fall, landed=None))


def _crash(fight: Fight, ship: Ship, world: World) -> None:
    aimed = ship.mark if ship.last_plot.intent is Intent.RAM else None
    site = next((site for site in world.sites if site.name == aimed), None)
    event = Crashed(ship.id, world.name, site.name if site else None)
    watchers = fight.watchers(ship)
    fight.tell(event, watchers)
    if site:
        fight.echo(replace(event, ship=None), [side for side in fight.tracks if side not in watchers])
        fight.put_site(replace(site, hits=max(site.hits, site.to_destroy)))
    fight.put(ship.wrecked())


def _lose_hidden_locks(fight: Fight) -> None:
    """A ship cannot aim at what has gone behind a world. Its side keeps the plot until the next detection phase."""
    for ship in list(fight.ships.values()):
        if behind := out_of_sight(fight.worlds, ship.at, {fight.ships[held].at for held in ship.holds}):
            holds = {held: by for held, by in ship.holds.items() if fight.ships[held].at not in behind}
            fight.put(replace(ship, holds=holds))
