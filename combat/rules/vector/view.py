"""All that one seat may know."""

from collections.abc import Mapping
from operator import attrgetter

from msgspec import Struct

from combat.rules.vector import house
from combat.rules.vector.contacts import Contact, Track, contact
from combat.rules.vector.setup import Phase, Post, Setup
from combat.rules.vector.ships import Ship
from combat.rules.vector.state import Salvo, State
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import Viewer


class SeenSalvo(Struct, frozen=True, kw_only=True):
    id: str
    side: str
    missiles: int
    at: Hex
    vector: Hex
    rounds_left: int
    target: str | None
    """Known to the side that launched it, and to its victim once it is attacking."""
    attacking: bool


class View(Struct, frozen=True, kw_only=True):
    seat: str
    side: str
    round: int
    round_limit: int
    phase: Phase
    ships: dict[str, Ship]
    """The ships of the viewer's side; every ship once the fog is lifted."""
    contacts: dict[str, Contact]
    salvos: tuple[SeenSalvo, ...]

    def manned(self, post: Post) -> dict[str, Ship]:
        """The ships on which this seat holds a post."""
        return {ship.id: ship for ship in self.ships.values() if ship.posts[post] == self.seat}

    def name(self, ship: str | None) -> str:
        known = self.ships.get(ship or "") or self.contacts.get(ship or "")
        return known.name if known else "an unseen ship"

    def attackers(self, ship: Ship) -> list[SeenSalvo]:
        return [salvo for salvo in self.salvos if salvo.attacking and salvo.target == ship.id]


def contacts(ships: Mapping[str, Ship], tracks: Mapping[str, Track]) -> dict[str, Contact]:
    return {ship: contact(ships[ship], track) for ship, track in tracks.items()}


def view(setup: Setup, state: State, viewer: Viewer) -> View:
    side, tracks = viewer.side, state.tracks[viewer.side]
    own = [ship for ship in state.ships.values() if viewer.lifted or ship.side == side]
    ships = {ship.id: ship for ship in sorted(own, key=attrgetter("side", "place"))}
    return View(
        seat=viewer.seat,
        side=side,
        round=state.round,
        round_limit=setup.round_limit,
        phase=state.phase,
        ships=ships,
        contacts={} if viewer.lifted else contacts(state.ships, tracks),
        salvos=tuple(_seen(salvo, ships) for salvo in state.salvos.values() if _shows(salvo, ships, tracks)),
    )


def _shows(salvo: Salvo, ships: Mapping[str, Ship], tracks: Mapping[str, Track]) -> bool:
    """Ruling: a salvo's drives give it away to everyone. Until they light, it is as hidden as its launcher."""
    if salvo.rounds_left < house.SALVO_ROUNDS or salvo.launcher in ships:
        return True
    return salvo.launcher in tracks and not tracks[salvo.launcher].ghost


def _seen(salvo: Salvo, ships: Mapping[str, Ship]) -> SeenSalvo:
    informed = salvo.launcher in ships or (salvo.attacking and salvo.target in ships)
    return SeenSalvo(
        id=salvo.id,
        side=salvo.side,
        missiles=salvo.missiles,
        at=salvo.at,
        vector=salvo.vector,
        rounds_left=salvo.rounds_left,
        target=salvo.target if informed else None,
        attacking=informed and salvo.attacking,
    )
