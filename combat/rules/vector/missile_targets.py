"""What a missile can be sent at: a contact, an enemy salvo, a craft just launched, or a site."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from combat.rules.vector.bombardment import why_not_bombard
from combat.rules.vector.contacts import Contact, contact
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_orders import INCOMING, SITE
from combat.rules.vector.salvo import SeenSalvo, seen, shows
from combat.rules.vector.ships import Fate, Ship
from combat.rules.vector.targets import flight_time, why_not_target
from combat.rules.vector.view import View
from shipyard.rules.weapons import Weapon


class Sky:
    """As much of a side's view as its missiles need, while a phase is being resolved."""

    def __init__(self, fight: Fight, side: str, contacts: Mapping[str, Contact]) -> None:
        self._fight = fight
        self._side = side
        self.contacts = contacts
        self.worlds = fight.before.worlds

    @cached_property
    def salvos(self) -> list[SeenSalvo]:
        tracks = self._fight.tracks[self._side]
        return [seen(s, {}) for s in self._fight.salvos.values() if s.side != self._side and shows(s, {}, tracks)]


def why_not_aim(
    sky: View | Sky, ship: Ship, weapon: Weapon, turrets: Sequence[int], target: str, *, later: bool = False
) -> str | None:
    if weapon is Weapon.MISSILE and target not in sky.contacts:
        if target.startswith(SITE):
            return why_not_bombard(sky.worlds, ship, turrets, target, later=later)
        if target == INCOMING or any(salvo.id == target for salvo in hostile(sky, ship)):
            return None
    return why_not_target(ship, weapon, sky.contacts.get(target), later=later)


def hostile(sky: View | Sky, ship: Ship) -> list[SeenSalvo]:
    """The enemy salvos that will fly on, the nearest first."""
    salvos = (salvo for salvo in sky.salvos if salvo.side != ship.side and not salvo.attacking)
    return sorted(salvos, key=lambda salvo: (ship.at.distance(salvo.at), -salvo.missiles, salvo.id))


def incoming(fight: Fight, ship: Ship) -> str | None:
    """As things stand at this ship's turn: the nearest of the salvos least chased, or else a craft just launched."""
    sky, tracks = Sky(fight, ship.side, {}), fight.tracks[ship.side]
    chased = Counter(salvo.target for salvo in fight.salvos.values() if salvo.side == ship.side)
    craft = [contact(fight.ships[c], tracks[c]) for c in tracks if fight.before.ships[c].fate is Fate.ABOARD]
    launched = sorted((c for c in craft if not c.fate and c.lost is None), key=lambda c: ship.at.distance(c.at))
    pieces: list[SeenSalvo | Contact] = [*hostile(sky, ship), *launched]
    pieces.sort(key=lambda piece: chased[piece.id])
    return next((piece.id for piece in pieces if flight_time(ship, piece)), None)
