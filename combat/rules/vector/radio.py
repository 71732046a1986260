"""Hails and surrenders. They reach every ship whose radio is on, and say nothing of where the sender is."""

from msgspec.structs import replace

from combat.rules.vector.events import Hail, Offer
from combat.rules.vector.fight import Fight
from combat.rules.vector.ships import Fate, Ship
from combat.rules.vector.sightings import reveal


def resolve(fight: Fight) -> None:
    on_air = [ship for ship in fight.ships.values() if not ship.fate and ship.signals.on_the_air]
    listening = sorted({ship.side for ship in on_air})
    for ship in on_air:
        if ship.signals.hail:
            _broadcast(fight, ship, Hail(ship.id, ship.side, ship.signals.hail), listening)
        if ship.signals.surrender:
            takers = sorted({other.side for other in on_air if other.side != ship.side and other.signals.quarter})
            for side in takers:
                reveal(fight, side, ship)
            _broadcast(fight, ship, Offer(ship.id, ship.side, taken=bool(takers)), listening)
            if takers:
                fight.put(replace(ship, fate=Fate.SURRENDERED))


def _broadcast(fight: Fight, ship: Ship, event: Hail | Offer, sides: list[str]) -> None:
    watchers = fight.watchers(ship)
    fight.tell(event, [side for side in sides if side in watchers])
    fight.echo(replace(event, ship=None), [side for side in sides if side not in watchers])
