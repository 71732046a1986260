"""A salvo of missiles, and what the other sides see of it."""

from collections.abc import Mapping

from msgspec import Struct

from combat.rules.vector import house
from combat.rules.vector.contacts import Track
from combat.rules.vector.ships import Ship
from tabletop.rules.hexes import Hex


class Salvo(Struct, frozen=True, kw_only=True):
    id: str
    side: str
    launcher: str
    target: str
    missiles: int
    factor: int
    """At launch."""
    from_turrets: bool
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


def shows(salvo: Salvo, ships: Mapping[str, Ship], tracks: Mapping[str, Track]) -> bool:
    """Ruling: a salvo's drives give it away to everyone. Until they light, it is as hidden as its launcher."""
    if salvo.rounds_left < house.SALVO_ROUNDS or salvo.launcher in ships:
        return True
    return salvo.launcher in tracks and not tracks[salvo.launcher].ghost


def seen(salvo: Salvo, ships: Mapping[str, Ship]) -> SeenSalvo:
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
