"""Phase 3: movement. Ships go to their counters, ghosts drift, and then salvos home."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.vector import salvos
from combat.rules.vector.events import Moved
from combat.rules.vector.fight import Fight
from combat.rules.vector.ships import Fate


def resolve(fight: Fight, orders: Mapping[str, None]) -> None:
    for ship in fight.before.ships.values():
        if ship.fate is not Fate.DESTROYED:
            fight.put(replace(ship, at=ship.counter))
            fight.tell(Moved(ship.id, ship.at, ship.counter, ship.burn), fight.watchers(ship))
    for tracks in fight.tracks.values():
        for ship_id, track in tracks.items():
            if track.ghost and track.ghost.fate is not Fate.DESTROYED:
                tracks[ship_id] = replace(track, ghost=replace(track.ghost, at=track.ghost.counter))
    salvos.fly(fight)
