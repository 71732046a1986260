"""The standard USP block, laid out as High Guard prints it."""

import re
from collections.abc import Iterator
from decimal import Decimal

from shipyard.rules.design import Craft, Design, Part
from shipyard.rules.digits import DIGITS, digit
from shipyard.rules.exchange.numbers import written
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.exchange.usp_counts import LAST_PLAIN_COUNT
from shipyard.rules.figures import Column, usp_groups
from shipyard.rules.fleet import Fleet
from shipyard.rules.sheet import Sheet, sheet_of
from shipyard.rules.weapons import BEAMS

_PLAIN_NAME = re.compile(r"(?!.*(?i:class|usp|\bx))[A-Z][a-z']+(?:[ -][A-Z][a-z']*){0,2}")
_BEARING, _BATTERIES = "batteries bearing", "batteries"


def _letters(counts: set[int], usp: str) -> dict[int, str]:
    """Stand-ins for large counts, from Z backwards, passing over any letter that already means something."""
    hull, *_, fighters = usp.split("-")[-4:]
    taken = {hull[4], fighters, *(digit(count) for count in counts if count <= LAST_PLAIN_COUNT)}
    free = (letter for letter in reversed(DIGITS[10:]) if letter not in taken)
    return {count: next(free) for count in sorted(counts, reverse=True) if count > LAST_PLAIN_COUNT}


def _craft(craft: Craft) -> str:
    more = ["vehicle"] * craft.vehicle + [f"crew {craft.crew}"] * bool(craft.crew)
    more += [f"MCr{written(craft.price)}"] * bool(craft.price)
    name = one_line(re.sub(r"[,;()]", " ", craft.name)) or "Craft"
    return f"{craft.count} x {written(craft.tons)}T {name}" + (f" ({', '.join(more)})" if more else "")


def _notes(design: Design, sheet: Sheet, columns: list[Column], letters: dict[int, str]) -> Iterator[str]:
    """What the USP cannot show and the ship would fight differently without."""
    ship, shown = sheet.figures, [column.batteries for column in columns if column.batteries]
    past_z = (("Power plant", ship.power_plant), ("Armour", ship.armor), ("Squadrons", ship.fighter_squadrons))
    yield " ".join(
        [f"{letter}={count}." for count, letter in letters.items()]
        + [f"{name}={number}." for name, number in past_z if number >= len(DIGITS)]
        + [f"{each.weapon.plural.capitalize()}." for each in shown if each.weapon in BEAMS]
        + ["No bridge."] * (not design.bridge)
        + ["Fuel scoops."] * design.fuel.scoops
        + ["Fuel purifier."] * design.fuel.purifier
        + [f"Frozen watch (x{design.quarters.frozen_watches})."] * bool(design.quarters.frozen_watches)
    )
    others = list(ship.batteries)
    for each in shown:
        others.remove(each)
    if others:
        listed = (f"{each.count} x {each.weapon.singular} {each.factor} ({each.bearing} bearing)" for each in others)
        yield f"Other batteries: {', '.join(listed)}"
    for craft in design.craft:
        yield f"Craft: {_craft(craft)}"
    if design.launch_tubes:
        tubes = (f"{each.count} x {written(each.craft_tons)}T Launch Tube" for each in design.launch_tubes)
        yield f"Craft: {', '.join(tubes)}"
    if bridges := sum(backup.count for backup in design.backups if backup.part is Part.BRIDGE):
        yield f"Backups: {min(bridges, 99)} x Bridge"
    if laden := sheet.with_tanks:
        code = laden.usp.rsplit("-", 3)[0]
        yield (
            f"Note: drop tanks add {written(design.fuel.drop_tanks, design.tons)} tons ({code}) and bring the agility"
            f" to {laden.agility}."
        )


def usp_block(design: Design, count: int | None = None) -> str:
    sheet = sheet_of(design)
    ship, groups = sheet.figures, usp_groups(sheet.figures)
    columns = [column for group in groups for column in group]
    counts = {n for each in columns if each.batteries for n in (each.batteries.count, each.batteries.bearing or 0)}
    letters = _letters(counts, sheet.usp)

    name = one_line(design.name)
    plain = _PLAIN_NAME.fullmatch(name)
    head = [] if count is None else [f"{count} x {name} class:" if plain else f"{count} x this class:"]
    head += [] if plain else [f"Class: {name}"]
    label = "-".join(filter(None, (design.type_code, name))) if plain else ""
    margin = max(len(label), len(_BEARING)) + 2
    cost = f"  MCr{written(ship.price, Decimal(design.tons) / 2)}  {design.tons} tons"

    def row(title: str, field: str, figure: str) -> str:
        numbers = [[getattr(column.batteries, field, None) for column in group] for group in groups]
        cells = " ".join("".join(" " if n is None else letters.get(n) or digit(n) for n in group) for group in numbers)
        return f"{title:>{len(_BEARING)}}".ljust(margin) + cells.rjust(len(sheet.usp)) + f"  {figure}"

    lines = [
        *head,
        label.ljust(margin) + sheet.usp + cost,
        row(_BEARING, "bearing", f"Crew={ship.crew}."),
        row(_BATTERIES, "count", f"TL={design.tech_level}."),
        f"Passengers={ship.passengers}. Low={ship.low_berths}. Cargo={written(ship.cargo)}. "
        f"Fuel={written(ship.fuel, design.tons)}. EP={written(ship.energy, design.tons)}. Agility={ship.agility}. "
        f"Troops={ship.troops}.",
        *_notes(design, sheet, columns, letters),
    ]
    return "".join(f"{line}\n" for line in lines if line)


def usp_fleet(fleet: Fleet) -> str:
    return "\n".join(usp_block(design, count) for design, count in fleet.classes().items())
