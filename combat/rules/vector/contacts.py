"""What one side knows of another's ship."""

from msgspec import Struct

from combat.rules.vector import house
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Fate, Ship
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex


class Classification(Struct, frozen=True):
    class_name: str
    tons: int


class Identification(Struct, frozen=True):
    weapons: dict[Weapon, int]
    """Turret weapons, bays and spinal mounts that it has left."""
    armor: int
    acceleration: int
    hull_percent: int


class Contact(Struct, frozen=True, kw_only=True):
    id: str
    side: str
    name: str
    """Its real name only once it is identified."""
    at: Hex
    vector: Hex
    size: int
    """Its size modifier, which is all the rough size that a bare detection gives."""
    fate: Fate | None = None
    computer: int | None = None
    """Ruling: a PESA or AESA lock meets its jamming, and so shows the model. So does identifying it."""
    classified: Classification | None = None
    identified: Identification | None = None
    ramming: bool = False
    lost: int | None = None
    """The round in which it was lost. It is then a ghost that drifts on its old vector."""

    @property
    def counter(self) -> Hex:
        return self.at + self.vector


class Track(Struct, frozen=True, omit_defaults=True):
    """A side's record of a ship that it has detected at some time."""

    label: str
    detail: Detail
    locked: bool = False
    ghost: Contact | None = None
    ramming: bool = False
    """The side sees it bear down on another ship this round."""

    @property
    def shows_computer(self) -> bool:
        return self.locked or self.detail is Detail.IDENTIFIED


def label(nth: int) -> str:
    """Contact A to Contact Z, then Contact A2 and on."""
    lap, letter = divmod(nth, 26)
    return f"Contact {chr(ord('A') + letter)}{lap + 1 if lap else ''}"


def contact(ship: Ship, track: Track) -> Contact:
    if track.ghost:
        return track.ghost
    identified = track.detail >= Detail.IDENTIFIED
    return Contact(
        id=ship.id,
        side=ship.side,
        name=ship.name if identified else track.label,
        at=ship.at,
        vector=ship.vector,
        size=house.size_modifier(ship.profile.tons),
        fate=ship.fate,
        ramming=track.ramming and bool(ship.ramming),
        computer=ship.figures.computer if track.shows_computer else None,
        classified=Classification(ship.profile.name, ship.profile.tons) if track.detail else None,
        identified=_identification(ship) if identified else None,
    )


def _identification(ship: Ship) -> Identification:
    now = ship.figures
    return Identification(ship.arms.counts, now.armor, now.acceleration, max(0, -(-100 * now.hull // now.full_hull)))
