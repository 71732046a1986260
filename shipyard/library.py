"""The designs that a player may see: their own, the stock ones and any shared with them by link.

Pages, the API and battles all reach designs through here, so this is the one place that guards them.
"""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from shipyard.models import StoredDesign
from shipyard.models.owned import name_of_copy
from shipyard.rules.design import Design
from shipyard.stock import stock_designs
from tabletop.models import Player

_DECODER = msgspec.json.Decoder(Design)


class Entry(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    design: Design
    stock: bool = False
    mine: bool = False
    shared: bool = False
    version: int = 1


def _document(design: Design) -> str:
    return msgspec.json.encode(design).decode()


def _entry(row: StoredDesign, *, mine: bool = True) -> Entry:
    return Entry(id=row.id, design=_DECODER.decode(row.document), mine=mine, shared=row.shared, version=row.version)


def stock_entries() -> list[Entry]:
    return [Entry(id=id, design=design, stock=True) for id, design in stock_designs().items()]


def own_entries(player: Player | None) -> list[Entry]:
    """The latest first."""
    return [_entry(row) for row in StoredDesign.owned_by(player)]


def find_design(player: Player | None, id: str) -> Entry:
    if design := stock_designs().get(id):
        return Entry(id=id, design=design, stock=True)
    row = StoredDesign.readable(player, id)
    return _entry(row, mine=row.belongs_to(player))


def find_designs(player: Player | None, ids: Iterable[str]) -> dict[str, Entry]:
    """Those of them that the player can see, in one query."""
    wanted, stock = set(ids), stock_designs()
    found = {id: Entry(id=id, design=stock[id], stock=True) for id in wanted & stock.keys()}
    for row in StoredDesign.objects.in_bulk([id for id in wanted - stock.keys() if id.isalnum()]).values():
        if row.shared or row.belongs_to(player):
            found[row.id] = _entry(row, mine=row.belongs_to(player))
    return found


def _own_row(player: Player | None, id: str) -> StoredDesign:
    return StoredDesign.writable(player, id, stock=id in stock_designs())


def add_designs(player: Player, designs: Sequence[Design]) -> list[Entry]:
    rows = StoredDesign.objects.bulk_create(StoredDesign(owner=player, document=_document(d)) for d in designs)
    return [Entry(id=row.id, design=design, mine=True) for row, design in zip(rows, designs, strict=True)]


def add_design(player: Player, design: Design) -> Entry:
    return add_designs(player, [design])[0]


def copy_of(entry: Entry) -> Design:
    return replace(entry.design, name=name_of_copy(entry.design.name)) if entry.mine else entry.design


def change_design(player: Player | None, id: str, design: Design, version: int | None = None) -> Entry:
    row = _own_row(player, id)
    row.rewrite(_document(design), version)
    return _entry(row)


def share_design(player: Player | None, id: str, *, shared: bool) -> Entry:
    row = _own_row(player, id)
    row.share(shared)
    return _entry(row)


def delete_design(player: Player | None, id: str) -> None:
    _own_row(player, id).delete()
