"""A sea campaign's file, and its setup."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from campaign.rules.sea import damage, stores
from campaign.rules.sea.chart import SeaChart
from campaign.rules.sea.orders import SeaTask
from campaign.rules.sea.setup import Flotilla, Navy, SeaCharter, SeaOptions, SeaSetup
from campaign.rules.sea.stores import MEASURES, Hull, Ware
from campaign.rules.sides import Amount, Side
from campaign.scenarios.parts import Parts, fault
from campaign.scenarios.scenario import CampaignFile, Count, DesignId, Names, ShipEntry
from combat.rules.surface.condition import Condition
from shipyard.rules.record import Record
from shipyard.rules.vessels.vessel import TONNE, Vessel
from shipyard.stock import stock_vessels


class VesselEntry(ShipEntry, Record, frozen=True, kw_only=True):
    design: DesignId
    count: Count | None = None
    names: Names = ()
    condition: Condition = Condition()
    hold: dict[Ware, Amount] = {}
    """Tonnes in the hold of each."""


class SeaFile(CampaignFile[VesselEntry], frozen=True, kw_only=True, tag="sea"):
    map: SeaChart
    designs: Annotated[dict[DesignId, Vessel], Meta(max_length=200)] = {}
    options: SeaOptions = SeaOptions()


def sea_setup(file: SeaFile) -> SeaSetup:
    """Raises ValueError, which is Faulty if it can say where in the file."""
    parts = Parts(file, file.map.find, stock_vessels() | file.designs, MEASURES)
    for nth, side in enumerate(file.sides):
        if side.allegiances or side.worlds:
            raise fault(("sides", nth), "At sea, a side's ports are named in `capital` and `holds`")
        if side.taxes is not None:
            raise fault(("sides", nth, "taxes"), "At sea, each port pays its holder the `income` that the map gives it")
        if side.fleet_budget:
            raise fault(("sides", nth, "fleet_budget"), "At sea, a side starts with the vessels in its `fleets`")
    sides = parts.sides([parts.named_holdings(nth) for nth in range(len(file.sides))])
    charter = SeaCharter(chart=file.map, sides=sides, goals=parts.goals(), options=file.options)
    return SeaSetup(charter=charter, outfits={side.name: _navy(parts, nth, side) for nth, side in enumerate(sides)})


def _navy(parts: Parts[Vessel], nth: int, side: Side) -> Navy:
    entry, (designs, keys), fleets = parts.file.sides[nth], parts.designs(nth), []
    for fleet in parts.fleets(nth, side, keys, SeaTask):
        ships = tuple(_hull(name, keys[e.design], designs[keys[e.design]], e) for name, e in fleet.pop("ships"))
        fleets.append(Flotilla(ships=ships, **fleet))
    depots = tuple(parts.depots(nth))
    return Navy(credits=entry.credits, stipend=entry.stipend, designs=designs, fleets=tuple(fleets), depots=depots)


def _hull(name: str, key: str, sheet: Vessel, entry: VesselEntry) -> Hull:
    hull = stores.fitted_out(sheet, name, key)
    hull = damage.after_battle(sheet, hull, replace(entry.condition, cargo_lost=sheet.cargo))
    if sum(entry.hold.values()) > sheet.cargo:
        raise ValueError(f"The hold of {name} takes {sheet.cargo:,} tonnes at most")
    for good, tonnes in entry.hold.items():
        hull = stores.stowed(sheet, hull, good, tonnes * TONNE)
    return hull
