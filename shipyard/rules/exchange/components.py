"""High Guard Shipyard's list of components: tons and price for each, from which the hull and tech level follow."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from msgspec.structs import replace

from shipyard.rules.computers import Computer
from shipyard.rules.design import MOST_ROWS, Bays, Design, Fitting, Fuel, Printed, Quarters, Spinal, Turrets
from shipyard.rules.drives import energy_points
from shipyard.rules.exchange.numbers import NUMBER, readings, to_the_credit
from shipyard.rules.exchange.reading import Imported, Reading, Unreadable, appraised, blaming, within_bounds
from shipyard.rules.exchange.stores import stocked
from shipyard.rules.exchange.typography import one_line
from shipyard.rules.fuel import FOUR_WEEKS, jump_fuel
from shipyard.rules.hull import CONFIGURATIONS, LOWEST_TECH_LEVEL
from shipyard.rules.ledger import Section, total
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import BAY_WEAPONS, LASERS, SPINAL_WEAPONS, TURRET_WEAPONS, Weapon, turret_weapon

_COSTS = rf"[ \t]*:[ \t]*({NUMBER})[ \t]*Td[;,]?[ \t]*MCr[ \t]*({NUMBER})"
OPENING = re.compile(rf"^[ \t]*Hull{_COSTS}", re.MULTILINE | re.IGNORECASE)
_ITEM = re.compile(rf"\s*(?:({NUMBER}) x )?([^:]{{1,100}}){_COSTS}(?:.*?-({NUMBER}) EP)?", re.IGNORECASE)
_TITLE = re.compile(r"^(.{1,80}) Class\b(.{0,80})$", re.MULTILINE | re.IGNORECASE)
_FACTORS = {
    "armour": "armor",
    "m-drive": "maneuver",
    "j-drive": "jump",
    "p-plant": "power_plant",
    "nuclear damper": "nuclear_damper",
    "meson screen": "meson_screen",
    "black globe": "black_globe",
}
_WEAPONS = {
    "missile": (Weapon.MISSILE,),
    "laser": LASERS,
    "sand": (Weapon.SAND,),
    "particle": (Weapon.PARTICLE,),
    "meson": (Weapon.MESON,),
    "repulsor": (Weapon.REPULSOR,),
    **dict.fromkeys(("energy", "plasma", "fusion"), (Weapon.FUSION, Weapon.PLASMA)),
}
_KNOWN = ("hull", "p-fuel", "j-fuel", "extra fuel", "scoops", "purification", "bridge", "staterooms", "cargo")


class _Item(NamedTuple):
    line: int
    name: str
    number: Decimal
    tons: Decimal
    price: Decimal
    energy: Decimal


def _items(text: str, comma: bool) -> list[_Item]:
    items = []
    for line, row in enumerate(text.split("\n"), 1):
        if found := _ITEM.match(row[:300]):
            count, tons, price, energy = (readings(found[n] or "0")[-comma] for n in (1, 3, 4, 5))
            items.append(_Item(line, one_line(found[2]), count or Decimal(1), tons, price, energy))
    return items


def _mount(item: _Item) -> Turrets | Bays | Spinal | None:
    """The weapon whose tons, price and energy are the item's."""
    name, count = item.name.lower(), int(item.number) or 1
    kinds = next((kinds for word, kinds in _WEAPONS.items() if word in name), ())
    if "backup" in name or not (kinds or "mixed turret" in name):
        return None
    tons, price = item.tons / count, item.price / count
    for weapon in kinds:
        if "turret" in name and weapon in TURRET_WEAPONS:
            row = turret_weapon(weapon, 15 if tons < 5 else 14)
            for each in range(1, row.most + 1):
                if each * row.price == price and (weapon not in _WEAPONS["laser"] or item.energy == each * count):
                    return Turrets(count=count, weapons=(weapon,) * each)
        for (bay_weapon, bay_tons), bay in BAY_WEAPONS.items():
            if "bay" in name and (bay_weapon, bay_tons, bay.price) == (weapon, int(tons), int(price - tons / 100)):
                return Bays(count=count, tons=50 if tons == 50 else 100, weapon=weapon)
        for code, spinal in SPINAL_WEAPONS.get(weapon, {}).items():
            if (spinal.tons, spinal.price, spinal.energy) == (int(tons), int(price), int(item.energy)):
                return Spinal(weapon=weapon, code=code)
    if not re.search("turret|bay|spinal", name):
        return None
    raise Unreadable(item.line, f"The list does not say what “{item.name}” hold. Import the USP or the .hgs file.")


def _design(items: list[_Item], name: str, role: str) -> Design:
    named = {item.name.lower(): item for item in reversed(items)}
    nothing = _Item(0, "", *[Decimal(0)] * 4)
    tons = round(total(item.tons for item in items))
    chosen: dict[str, Any] = {}
    mounts, fittings = [], []
    for item in items:
        part, _, factor = item.name.lower().partition(" factor-")
        if part in _FACTORS and factor.isdecimal():
            chosen[_FACTORS[part]] = int(factor)
        elif part.startswith("computer "):
            chosen["computer"] = next((each for each in Computer if part.endswith(f"/{each}")), Computer.NONE)
        elif mount := _mount(item):
            mounts.append(mount)
        elif part not in _KNOWN and (item.tons or item.price) and "drop tanks" not in part:
            fittings.append(Fitting(name=item.name, tons=item.tons, price=item.price, energy=item.energy))
    fuel = total(named.get(part, nothing).tons for part in ("p-fuel", "j-fuel", "extra fuel"))
    for_plant = energy_points(tons, chosen.get("power_plant", 0))
    parsecs = int(named.get("j-fuel", nothing).tons / jump_fuel(max(tons, 1), 1))
    days = FOUR_WEEKS if fuel - jump_fuel(tons, parsecs) >= for_plant else 0
    return Design(
        name=name,
        role=role,
        tech_level=LOWEST_TECH_LEVEL,
        tons=tons,
        fuel=Fuel(
            parsecs=parsecs,
            days=days,
            extra=fuel - jump_fuel(tons, parsecs) - for_plant * bool(days),
            scoops=bool(named.get("scoops", nothing).price),
            purifier=bool(named.get("purification", nothing).tons),
        ),
        bridge=bool(named.get("bridge", nothing).tons),
        turrets=tuple(mount for mount in mounts if isinstance(mount, Turrets)),
        bays=tuple(mount for mount in mounts if isinstance(mount, Bays)),
        spinal=next((mount for mount in mounts if isinstance(mount, Spinal)), None),
        quarters=Quarters(staterooms=named.get("staterooms", nothing).number),
        fittings=tuple(fittings[:MOST_ROWS]),
        printed=Printed(
            price=to_the_credit(total(item.price for item in items if "drop tanks" not in item.name.lower())),
            cargo=named.get("cargo", nothing).tons,
            fuel=fuel,
        ),
        **chosen,
    )


def read_components(text: str) -> Reading:
    opening, *others = OPENING.finditer(text)
    line = text.count("\n", 0, opening.start()) + 1
    if others:
        raise Unreadable(text.count("\n", 0, others[0].start()) + 1, "Import lists of components one at a time.")
    title = _TITLE.search(text, 0, opening.start())
    with blaming(line):
        # Prices always have three decimals, so the last mark in one is the decimal mark.
        items = _items(text, comma=opening[2][-4:-3] == ",")
        if not any(item.name.lower() == "cargo" for item in items):
            raise Unreadable(items[-1].line, "The list ends before its cargo, so the size of the hull is unknown.")
        design = within_bounds(_design(items, *(map(one_line, title.groups()) if title else ("Unnamed", ""))))

    def hull_error(shape: int) -> Decimal:
        lines = sheet_of(replace(design, configuration=shape)).lines
        return abs(next(each.price for each in lines if each.section is Section.HULL) - items[0].price)

    def misfit(level: int) -> tuple[int, Decimal]:
        sheet = sheet_of(replace(design, tech_level=level))
        return sum("TL" in problem.text for problem in sheet.problems), abs(sheet.sums.cargo - sheet.figures.cargo)

    design = replace(design, configuration=min(CONFIGURATIONS, key=hull_error))
    design = replace(design, tech_level=min(range(LOWEST_TECH_LEVEL, 16), key=misfit))
    assumed = [
        f"The components come to {design.tons:,} tons, and the hull's price is that of configuration "
        f"{design.configuration}. Their sizes fit TL{design.tech_level} best."
    ]
    if design.turrets:
        assumed.append("The list gives no batteries, so the turrets make the largest that the rules allow.")
    design = appraised(stocked(design, sheet_of(design).figures.cargo, assumed))
    return Reading([Imported(design=design, line=line, assumed=tuple(assumed))])
