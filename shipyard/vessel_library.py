"""The vessels that a player may see: their own, the stock ones and any shared with them by link."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from msgspec.structs import replace

from shipyard.models import StoredVessel
from shipyard.models.owned import name_of_copy
from shipyard.rules.vessels.vessel import Vessel
from shipyard.stock import stock_vessels
from tabletop.models import Player

_DECODER = msgspec.json.Decoder(Vessel)


class VesselEntry(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    vessel: Vessel
    stock: bool = False
    mine: bool = False
    shared: bool = False
    version: int = 1

    def copied(self) -> Vessel:
        return replace(self.vessel, name=name_of_copy(self.vessel.name)) if self.mine else self.vessel


def _document(vessel: Vessel) -> str:
    return msgspec.json.encode(vessel).decode()


def _entry(row: StoredVessel, *, mine: bool = True) -> VesselEntry:
    vessel = _DECODER.decode(row.document)
    return VesselEntry(id=row.id, vessel=vessel, mine=mine, shared=row.shared, version=row.version)


def _own_row(player: Player | None, id: str) -> StoredVessel:
    return StoredVessel.writable(player, id, stock=id in stock_vessels())


def stock_vessel_entries() -> list[VesselEntry]:
    return [VesselEntry(id=id, vessel=vessel, stock=True) for id, vessel in stock_vessels().items()]


def own_vessels(player: Player | None) -> list[VesselEntry]:
    """The latest first."""
    return [_entry(row) for row in StoredVessel.owned_by(player)]


def find_vessel(player: Player | None, id: str) -> VesselEntry:
    if vessel := stock_vessels().get(id):
        return VesselEntry(id=id, vessel=vessel, stock=True)
    row = StoredVessel.readable(player, id)
    return _entry(row, mine=row.belongs_to(player))


def add_vessel(player: Player, vessel: Vessel) -> VesselEntry:
    return _entry(StoredVessel.objects.create(owner=player, document=_document(vessel)))


def keep_vessels(player: Player, vessels: Sequence[Vessel]) -> list[VesselEntry]:
    """An entry for each. One that the player already has is not kept twice, so importing again changes nothing."""
    with transaction.atomic():
        kept = {entry.vessel: entry for entry in own_vessels(player)}
        new = (StoredVessel(owner=player, document=_document(v)) for v in dict.fromkeys(vessels) if v not in kept)
        kept |= {entry.vessel: entry for entry in map(_entry, StoredVessel.objects.bulk_create(new))}
    return [kept[vessel] for vessel in vessels]


def change_vessel(player: Player | None, id: str, vessel: Vessel, version: int | None = None) -> VesselEntry:
    row = _own_row(player, id)
    row.rewrite(_document(vessel), version)
    return _entry(row)


def share_vessel(player: Player | None, id: str, *, shared: bool) -> VesselEntry:
    row = _own_row(player, id)
    row.share(shared)
    return _entry(row)


def delete_vessel(player: Player | None, id: str) -> None:
    _own_row(player, id).delete()
