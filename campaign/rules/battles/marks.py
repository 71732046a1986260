"""A ship's damage and stocks as a few numbers, for a referee who enters a battle's result by hand."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.meetings import Fate
from campaign.rules.state import State


class Mark(Struct, frozen=True):
    label: str
    value: int
    most: int


class Entrant(Struct, frozen=True, kw_only=True):
    """A ship of a meeting, as it is now."""

    id: str
    side: str
    design: Any
    ship: Any
    fate: Fate = Fate.PRESENT
    captor: str | None = None


def entrants(state: State[Any, Any, Any], meeting: str) -> list[Entrant]:
    """Any that the campaign has lost or sold since the battle is left out."""
    found = []
    for clash in (each for each in state.clashes if each.id == meeting):
        for id, (side, name) in clash.ships.items():
            if ship := state.forces[side].ships.get(name):
                found.append(Entrant(id=id, side=side, design=state.forces[side].designs[ship.design], ship=ship))
    for fought in (each for each in state.fought if each.clash.id == meeting):
        for id, was in fought.veterans.items():
            force = state.forces[was.owner or was.side]
            if ship := force.ships.get(was.called) if was.owner else was.ship:
                captor, design = was.owner if was.fate is Fate.CAPTURED else None, force.designs[ship.design]
                ship = replace(ship, name=was.ship.name)
                found.append(Entrant(id=id, side=was.side, design=design, ship=ship, fate=was.fate, captor=captor))
    return found


Marks = Mapping[str, Mark]
