"""The parts of a campaign that come from the shipyard, as one player may see it. The rules cannot reach it."""

from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.forces import unused
from campaign.rules.stars.edits import FileDesign
from campaign.scenarios.parts import fault
from campaign.scenarios.scenario import AnyFile, FleetEntry
from campaign.scenarios.stars import StarFile, StarshipEntry
from combat.forces import Pick, find_force
from combat.muster import Force
from shipyard.library import find_design
from shipyard.rules.design import Design
from shipyard.stock import stock_designs
from shipyard.vessel_library import find_vessel
from tabletop.models import Player
from tabletop.refusals import Missing, Refusal


def with_design(player: Player | None, edit: Struct) -> Struct:
    if not isinstance(edit, FileDesign) or edit.design:
        return edit
    return replace(edit, design=find_design(player, edit.id).design)


def entries_of(force: Force, designs: dict[str, Design]) -> tuple[StarshipEntry, ...]:
    """A fleet's ships as a file lists them. Any design that is not a stock one is added to `designs`."""
    entries = []
    for nth, squadron in enumerate(force.fleet.squadrons):
        known = (id for id, design in (stock_designs() | designs).items() if design == squadron.design)
        if (id := next(known, None)) is None:
            designs[id := unused(squadron.design.name[:50], stock_designs() | designs)] = squadron.design
        crew = force.crews.get(nth, squadron.crew)
        entries.append(StarshipEntry(design=id, count=squadron.count, names=squadron.names, crew=crew))
    return tuple(entries)


def completed(player: Player | None, file: AnyFile) -> AnyFile:
    """The file with copies of the designs and fleets that it names by id, so that it stands alone. Raises Faulty."""
    designs = dict(file.designs)  # type: ignore[attr-defined]
    sides = []
    for nth, side in enumerate(file.sides):
        fleets = tuple(_fetched(player, file, fleet, designs, nth, n) for n, fleet in enumerate(side.fleets))
        sides.append(replace(side, fleets=fleets))
        for id in {*side.designs, *(ships.design for fleet in fleets for ships in fleet.ships)} - designs.keys():
            with suppress(Missing):  # The setup will say which, and where.
                if isinstance(file, StarFile):
                    designs |= {} if (design := find_design(player, id)).stock else {id: design.design}
                else:
                    designs |= {} if (vessel := find_vessel(player, id)).stock else {id: vessel.vessel}
    return replace(file, sides=tuple(sides), designs=designs)


def _fetched(
    player: Player | None, file: AnyFile, fleet: FleetEntry[Any], designs: dict[str, Any], side: int, nth: int
) -> FleetEntry[Any]:
    if not fleet.shipyard:
        return fleet
    path = ("sides", side, "fleets", nth, "shipyard")
    if not isinstance(file, StarFile):
        raise fault(path, "The shipyard's fleets are of starships")
    try:
        force = find_force(player, Pick(fleet=fleet.shipyard), "").force
    except Refusal as refusal:
        raise fault(path, refusal) from None
    return replace(fleet, ships=fleet.ships + entries_of(force, designs), shipyard=None)
