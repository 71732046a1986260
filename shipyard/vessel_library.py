"""The vessels that a player may see. Pages, the API and battles all reach them through here."""

from msgspec.structs import replace

from shipyard.models import StoredVessel
from shipyard.models.owned import name_of_copy
from shipyard.rules.vessels.vessel import Vessel
from shipyard.shelf import Shelf, Shelved
from shipyard.stock import stock_vessels


class VesselEntry(Shelved, frozen=True):
    vessel: Vessel

    def copied(self) -> Vessel:
        return replace(self.vessel, name=name_of_copy(self.vessel.name)) if self.mine else self.vessel


_SHELF = Shelf(StoredVessel, Vessel, stock_vessels, VesselEntry)

stock_vessel_entries = _SHELF.stock
own_vessels = _SHELF.own
find_vessel = _SHELF.find
add_vessel = _SHELF.add
keep_vessels = _SHELF.keep
change_vessel = _SHELF.change
share_vessel = _SHELF.share
delete_vessel = _SHELF.delete
