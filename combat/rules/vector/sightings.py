"""Changes to a side's plot that no sensor check brings about."""

from msgspec.structs import replace

from combat.rules.vector.contacts import Track, contact, label
from combat.rules.vector.fight import Fight
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Fate, Ship


def see_both(fight: Fight, one: Ship, other: Ship) -> list[str]:
    return [side for side in fight.watchers(one) if side in fight.watchers(other)]


def reveal(fight: Fight, side: str, ship: Ship, detail: Detail = Detail.DETECTED) -> None:
    if side != ship.side:
        old = fight.tracks[side].get(ship.id) or Track(label(len(fight.tracks[side])), detail)
        fight.track(side, ship.id, replace(old, detail=max(detail, old.detail), ghost=None))


def leave_the_map(fight: Fight, ship: Ship, fate: Fate) -> None:
    """Those who saw it go keep it as it last was, and learn nothing more until they find it again."""
    ship = replace(ship, fate=fate, holds={}, batteries=())
    fight.put(ship)
    for side in fight.watchers(ship):
        if side != ship.side:
            track = fight.tracks[side][ship.id]
            fight.track(side, ship.id, replace(track, ghost=contact(ship, track)))
