"""Tells the formats apart by their structure, and says where our sums differ from what a ship was printed with."""

from decimal import Decimal

from msgspec import Struct

from shipyard.rules.comparison import batteries_in_words
from shipyard.rules.design import Batteries, Design
from shipyard.rules.digits import figure
from shipyard.rules.exchange import components, hgs, own_files
from shipyard.rules.exchange.reading import Reading, Unreadable
from shipyard.rules.exchange.typography import one_line, plain, unfenced
from shipyard.rules.exchange.usp_reader import read_usp_text
from shipyard.rules.exchange.usp_string import USP
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import Weapon

_COMPARED = {
    "price": "Price, MCr",
    "crew": "Crew",
    "cargo": "Cargo, tons",
    "fuel": "Fuel, tons",
    "energy": "Energy points",
    "agility": "Agility",
    "armor": "Armour",
}
_LAST_PRINTED_DECIMAL = Decimal("0.001")


class Disagreement(Struct, frozen=True):
    figure: str
    printed: str
    ours: str


def read_ships(text: str) -> Reading:
    text = unfenced(text.lstrip("\ufeff"))
    if own_files.OPENING.match(text):
        if not (reading := own_files.read_own_file(text)).ships:
            raise Unreadable(1, "This fleet has no ships.")
        return reading
    text = plain(text)
    if hgs.OPENING.search(text):
        return hgs.read_hgs(text)
    if components.OPENING.search(text) and not USP.search(text):
        return components.read_components(text)
    reading = read_usp_text(text)
    if reading.ships:
        return reading
    if reading.skipped:
        raise Unreadable(None, reading.skipped[0])
    first = next(((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()), None)
    if first is None:
        raise Unreadable(1, "There is no text to read.")
    raise Unreadable(
        first[0],
        f"There is no ship in the text that begins “{one_line(first[1], 40)}”. It should have a High Guard USP, "
        "such as EE-8124442-240000-50003-0, or be an .hgs file or a design file.",
    )


def _in_words(batteries: tuple[Batteries, ...], weapon: Weapon) -> str:
    return "; ".join(sorted(batteries_in_words(each) for each in batteries if each.weapon is weapon)) or "none"


def disagreements(design: Design) -> list[Disagreement]:
    """Each figure that the ship fights with and that our own sums would not give it."""
    sheet = sheet_of(design)
    printed, ours = sheet.figures, sheet.sums
    found = [
        Disagreement(label, figure(getattr(printed, name)), figure(round(Decimal(getattr(ours, name)), 3)))
        for name, label in _COMPARED.items()
        if abs(getattr(printed, name) - getattr(ours, name)) >= _LAST_PRINTED_DECIMAL
    ]
    for weapon in sorted({each.weapon for each in set(printed.batteries) ^ set(ours.batteries)}):
        found.append(
            Disagreement(weapon.plural.capitalize(), *(_in_words(f.batteries, weapon) for f in (printed, ours)))
        )
    return found
