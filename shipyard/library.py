"""The designs that a player may see. Pages, the API and battles all reach them through here."""

from functools import partial

from msgspec.structs import replace

from shipyard.models import StoredDesign
from shipyard.models.owned import name_of_copy
from shipyard.rules.design import Design
from shipyard.shelf import Shelf, Shelved
from shipyard.stock import stock_designs


class Entry(Shelved, frozen=True):
    design: Design

    def copied(self) -> Design:
        return replace(self.design, name=name_of_copy(self.design.name)) if self.mine else self.design


def _unappraised(design: Design) -> Design:
    """Our note of its price is no part of what was imported."""
    return replace(design, printed=replace(design.printed, our_price=None)) if design.printed else design


_SHELF = Shelf(StoredDesign, Design, stock_designs, Entry)

stock_entries = _SHELF.stock
own_entries = _SHELF.own
find_design = _SHELF.find
find_designs = _SHELF.find_all
add_design = _SHELF.add
keep_designs = partial(_SHELF.keep, gist=_unappraised)
change_design = _SHELF.change
share_design = _SHELF.share
delete_design = _SHELF.delete
