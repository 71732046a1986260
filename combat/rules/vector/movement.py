"""Phase 3: movement. Ships go to their counters, ghosts drift, and then salvos home."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.vector import house, steering
from combat.rules.vector.contacts import contact
from combat.rules.vector.events import BurntOut, Moved
from combat.rules.vector.fight import Fight
from combat.rules.vector.ships import FAIR_GAME, Fate
from combat.rules.vector.state import Salvo


def resolve(fight: Fight, orders: Mapping[str, None]) -> None:
    for ship in fight.before.ships.values():
        if ship.fate is not Fate.DESTROYED:
            fight.put(replace(ship, at=ship.counter))
            fight.tell(Moved(ship.id, ship.at, ship.counter, ship.burn), fight.watchers(ship))
    for tracks in fight.tracks.values():
        for ship_id, track in tracks.items():
            if track.ghost and track.ghost.fate is not Fate.DESTROYED:
                tracks[ship_id] = replace(track, ghost=replace(track.ghost, at=track.ghost.counter))
    for salvo in fight.before.salvos.values():
        _home(fight, salvo)


def _home(fight: Fight, salvo: Salvo) -> None:
    """Ruling: a salvo steers by its side's plot, so it chases the ghost of a lost contact and cannot strike it."""
    target = fight.ships[salvo.target]
    mark = contact(target, fight.tracks[salvo.side][target.id])
    # The mark has already moved, so this round's drift is counted from where it was.
    vector = salvo.vector + steering.intercept(
        mark.at - mark.vector - salvo.at, mark.vector - salvo.vector, house.SALVO_THRUST
    )
    at = salvo.at + vector
    attacking = at == mark.at and mark.lost is None and mark.fate in FAIR_GAME
    if attacking or (salvo.rounds_left > 1 and mark.fate in FAIR_GAME):
        fight.salvos[salvo.id] = replace(
            salvo, at=at, vector=vector, rounds_left=salvo.rounds_left - 1, attacking=attacking
        )
    else:
        del fight.salvos[salvo.id]
        fight.tell(BurntOut(salvo.side, salvo.missiles), tuple(fight.tracks))
