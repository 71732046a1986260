"""One side of a trial, from a file or the id of a stock design or vessel."""

import re
from pathlib import Path

from combat.muster import Flotilla, Force
from shipyard import text_files
from shipyard.imports import as_fleet, reading_of
from shipyard.rules.exchange.formats import read_ships
from shipyard.rules.exchange.reading import Unreadable
from shipyard.rules.exchange.usp_string import USP
from shipyard.rules.fleet import Fleet, Squadron
from shipyard.rules.vessels.reader import read_vessels
from shipyard.stock import stock_designs, stock_vessels
from tabletop.refusals import Refusal

_VESSEL_SHEET = re.compile(r"^[ \t]*(vessel|name)[ \t]*:", re.IGNORECASE | re.MULTILINE)


def read_entrant(name: str) -> Force | Flotilla:
    if design := stock_designs().get(name):
        return Force(seat="", side="", fleet=Fleet(name=design.name, squadrons=(Squadron(design=design),)))
    if vessel := stock_vessels().get(name):
        return Flotilla(seat="", vessel=vessel, count=1)
    try:
        with Path(name).open("rb") as file:
            data = file.read(text_files.MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{name}: {error.strerror}. It is not the id of a stock design or vessel either.") from None
    with reading_of(name):
        return _read(text_files.text_of(data))


def _read(text: str) -> Force | Flotilla:
    if _VESSEL_SHEET.search(text) and not USP.search(text):
        vessel, *others = read_vessels(text)
        if others:
            raise Unreadable(None, f"There are {len(others) + 1} vessels here. A side of a trial has one kind.")
        return Flotilla(seat="", vessel=vessel, count=1)
    reading = read_ships(text)
    if reading.skipped:
        raise Unreadable(None, f"Part of it was not read as a ship: {reading.skipped[0]}")
    lone = reading.ships[0].design.name if len(reading.ships) == 1 and not reading.fleet else ""
    return Force(seat="", side="", fleet=as_fleet(reading.ships, lone, reading.fleet))
