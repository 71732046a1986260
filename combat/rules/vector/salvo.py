"""A salvo of missiles, and what the other sides see of it."""

from collections.abc import Mapping

from msgspec import Struct

from combat.rules.vector import house
from combat.rules.vector.contacts import Track
from combat.rules.vector.ships import Ship
from tabletop.rules.hexes import ORIGIN, Hex


class Salvo(Struct, frozen=True, kw_only=True):
    id: str
    side: str
    launcher: str
    target: str
    """A ship, or another salvo."""
    missiles: int
    launched: int
    factor: int
    """At launch."""
    from_turrets: bool
    nuclear: bool = False
    bonus: int = 0
    """For high-intensity fire."""
    gunner: dict[str, int]
    """The skill and modifiers of whoever launched it or last flew it."""
    plot: Hex | None = None
    """Where it is being flown by hand."""
    fall: Hex = ORIGIN
    at: Hex
    vector: Hex
    rounds_left: int
    attacking: bool = False
    """It has reached its target's hex, and strikes in this round's collision phase."""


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
    bonus: int
    launcher: str | None
    """Known only to its own side, as the next two are."""
    nuclear: bool
    plot: Hex | None

    def within_reach(self, counters: Mapping[str, Hex]) -> list[str]:
        """The ships whose counters it could reach with its next move."""
        coasting = self.at + self.vector
        return [ship for ship, at in counters.items() if coasting.distance(at) <= house.SALVO_THRUST]


def shows(salvo: Salvo, ships: Mapping[str, Ship], tracks: Mapping[str, Track]) -> bool:
    """Ruling: a salvo's drives give it away to everyone. Until they light, it is as hidden as its launcher."""
    if salvo.rounds_left < house.SALVO_ROUNDS or salvo.launcher in ships:
        return True
    return salvo.launcher in tracks and not tracks[salvo.launcher].ghost


def seen(salvo: Salvo, ships: Mapping[str, Ship]) -> SeenSalvo:
    own = salvo.launcher in ships
    informed = own or (salvo.attacking and salvo.target in ships)
    return SeenSalvo(
        id=salvo.id,
        side=salvo.side,
        missiles=salvo.missiles,
        at=salvo.at,
        vector=salvo.vector,
        rounds_left=salvo.rounds_left,
        target=salvo.target if informed else None,
        attacking=informed and salvo.attacking,
        bonus=salvo.bonus,
        launcher=salvo.launcher if own else None,
        nuclear=own and salvo.nuclear,
        plot=salvo.plot if own else None,
    )
