"""Builds a design around each USP block, which keeps the printed figures and fights with them."""

from decimal import Decimal

from shipyard.rules.computers import COMPUTERS
from shipyard.rules.design import ZERO, Batteries, Design, FireControl, Fitting, Fuel, Printed, Quarters
from shipyard.rules.digits import figure
from shipyard.rules.drives import (
    DRIVES,
    JUMP_PERCENT,
    MANEUVER_PERCENT,
    drive_tech,
    energy_points,
    plant_percent,
)
from shipyard.rules.exchange.lettered_drives import Drive, lettered, rating
from shipyard.rules.exchange.mounting import can_build, likeliest_kind, mounted
from shipyard.rules.exchange.reading import Imported, Reading, appraised, blaming, within_bounds
from shipyard.rules.exchange.stores import stocked
from shipyard.rules.exchange.usp_blocks import Block, blocks_in
from shipyard.rules.exchange.usp_counts import defined_letters, read_counts
from shipyard.rules.exchange.usp_details import Details, has_size, least_tons
from shipyard.rules.exchange.usp_notes import Notes
from shipyard.rules.exchange.usp_string import SCREEN_PLACES, Usp
from shipyard.rules.fleet import MOST_IN_A_SQUADRON
from shipyard.rules.fuel import FOUR_WEEKS, jump_fuel
from shipyard.rules.hull import CONFIGURATIONS, LOWEST_TECH_LEVEL, armor_tons
from shipyard.rules.screens import SCREENS, screen_tech
from shipyard.rules.weapons import Weapon

USUAL_SMALL_CRAFT = 50
HIGHEST_USUAL_TECH = 15
MOST_MACHINERY_PERCENT = 85
_SHARED_COLUMNS = {Weapon.BEAM_LASER: "lasers", Weapon.PLASMA: "energy weapons"}


def read_usp_text(text: str) -> Reading:
    blocks, skipped = blocks_in(text)
    ships = []
    for block in blocks:
        with blaming(block.line):
            ships.append(_ship(block))
    # A post that discusses a ship may quote its USP again.
    bare = [not (ship.design.printed and (ship.design.printed.price or ship.design.printed.crew)) for ship in ships]
    described = {block.usp for block, is_bare in zip(blocks, bare, strict=True) if not is_bare}
    kept = []
    for block, ship, is_bare in zip(blocks, ships, bare, strict=True):
        if is_bare and not block.name and block.usp in described:
            skipped.append(f"line {block.line}: {block.found[0]} only mentions a ship that is given in full.")
        else:
            kept.append(ship)
    return Reading(kept, skipped)


def _ship(block: Block) -> Imported:
    usp, notes = block.usp, Notes([line for _, line in block.below])
    details, letters = Details(block, notes.lines), defined_letters("\n".join(notes.lines[1:]))
    assumed: list[str] = []
    if not 1 <= block.count <= MOST_IN_A_SQUADRON:
        raise ValueError(f"A class has from 1 to {MOST_IN_A_SQUADRON:,} ships, not {block.count:,}")
    if not block.name:
        assumed.append("The ship has no name, so it goes by its code.")
    assumed += details.doubts

    def large(place: int, name: str) -> int:
        """Z is also what is printed for anything above 33."""
        character = usp.characters[place]
        return (character == "Z" and details.whole(name)) or usp.number(place)

    tons = _tons(usp, details, assumed)
    plant = letters.get(usp.characters[4]) or large(4, "power_plant")
    jump, maneuver, plant, fittings = _drives(usp, tons, plant, details, assumed)
    armor = large(7, "armor")
    added_armor = max(0, armor - CONFIGURATIONS[usp.number(1)].armor)
    if (tech_level := details.whole("tech_level")) is None:
        tech_level = _lowest_tech_level(usp, tons, (jump, maneuver, plant), added_armor)
        assumed.append(f"No tech level is given. TL{tech_level} is the lowest that could build the ship.")

    batteries = []
    for column, (count, bearing) in read_counts(block, letters, tons, assumed).items():
        factor = usp.factors[column]
        weapon = notes.kind(column)
        if weapon is None:
            weapon = likeliest_kind(column, factor, tech_level, tons)
            if column in _SHARED_COLUMNS:
                assumed.append(f"The {_SHARED_COLUMNS[column]} are {weapon.plural}; a USP does not say which kind.")
        batteries.append(Batteries(weapon=weapon, factor=factor, count=count, bearing=bearing))
    batteries += notes.other_batteries()
    fit = mounted(tuple(batteries), tech_level, tons, assumed)

    soldiers = [some for name in ("marines", "troops", "security") if (some := details.whole(name)) is not None]
    screens = dict(zip(SCREENS, map(usp.number, SCREEN_PLACES), strict=True))
    meson_screen, nuclear_damper, black_globe = screens.values()
    printed = Printed(
        size=usp.number(0),
        configuration=usp.number(1),
        jump=jump,
        maneuver=maneuver,
        power_plant=plant,
        computer=usp.computer,
        crew_code=usp.number(6),
        armor=None if added_armor and armor > added_armor else armor,
        meson_screen=meson_screen,
        nuclear_damper=nuclear_damper,
        black_globe=black_globe,
        batteries=tuple(batteries),
        fighter_squadrons=usp.squadrons or letters.get(usp.characters[18]) or large(18, "squadrons"),
        agility=details.whole("agility"),
        energy=details.about("energy", energy_points(tons, plant)),
        fuel=details.about("fuel", energy_points(tons, plant) + jump_fuel(tons, jump) / 2),
        cargo=details.up_to("cargo", tons),
        price=details.price,
        crew=details.whole("crew"),
        troops=sum(soldiers) if soldiers else None,
        passengers=details.whole("passengers"),
        low_berths=details.whole("low"),
    )
    if missing := [name for name in ("price", "crew", "cargo", "fuel", "agility") if getattr(printed, name) is None]:
        assumed.append(f"Not given, and so from our sums: {', '.join(missing)}.")

    craft, tubes = notes.hangars()
    design = Design(
        name=block.name or "-".join(filter(None, (usp.type_code, usp.characters[:7]))),
        type_code=usp.type_code[:2],
        role=block.role,
        notes=notes.remark,
        tech_level=tech_level,
        tons=tons,
        configuration=usp.number(1),
        armor=added_armor,
        jump=jump,
        maneuver=maneuver,
        power_plant=plant,
        fuel=_fuel(printed.fuel, tons, jump, plant, notes, _drop_tanks(block, notes, tons)),
        bridge=not (tons < 100 and notes.mention("no bridge")),
        computer=usp.computer,
        turrets=tuple(fit.turrets),
        bays=tuple(fit.bays),
        spinal=fit.spinal,
        fire_control=FireControl(batteries=tuple(fit.sizes)),
        meson_screen=meson_screen,
        nuclear_damper=nuclear_damper,
        black_globe=black_globe,
        backups=notes.backups(),
        craft=craft,
        launch_tubes=tubes,
        fighter_squadrons=printed.fighter_squadrons or 0,
        quarters=Quarters(
            middle_passengers=printed.passengers or 0,
            troops=printed.troops or 0,
            frozen_watches=notes.frozen_watches(),
            low_berths=printed.low_berths,
            emergency_low_berths=details.whole("emergency_low") or 0,
        ),
        fittings=fittings,
        printed=printed,
    )
    design = appraised(stocked(within_bounds(design), printed.cargo, assumed))
    return Imported(design=design, line=block.line, count=block.count, assumed=tuple(dict.fromkeys(assumed)))


def _tons(usp: Usp, details: Details, assumed: list[str]) -> int:
    size, plant, tons = usp.number(0), usp.number(4), details.tons
    if tons is None:
        energy = details.about("energy", energy_points(least_tons(size), plant))
        if energy and plant and has_size(100 * energy / plant, size):
            assumed.append(f"No tonnage is given. The energy points make it {int(100 * energy / plant):,} tons.")
            return int(100 * energy / plant)
        least = least_tons(size) or USUAL_SMALL_CRAFT
        assumed.append(f"No tonnage is given, so the hull is {least:,} tons, from size code {usp.characters[0]}.")
        return least
    if tons < 1:
        raise ValueError("A hull is at least one ton")
    if not has_size(tons, size):
        assumed.append(f"Size code {usp.characters[0]} does not go with {figure(tons)} tons. The tons count in battle.")
    if tons % 1:
        assumed.append(f"Hulls are in whole tons, so {figure(tons)} is {int(tons):,}.")
    return int(tons)


def _drives(
    usp: Usp, tons: int, plant: int, details: Details, assumed: list[str]
) -> tuple[int, int, int, tuple[Fitting, ...]]:
    """A letter for jump or maneuver is a Book 2 drive. So is the plant's beside it, unless the EP say otherwise."""
    written: dict[Drive, str] = {"jump": usp.characters[2], "maneuver": usp.characters[3]}
    if (letter := usp.characters[4]).isalpha():
        energy = details.about("energy", energy_points(tons, plant))
        beside_letters = not "".join(written.values()).isdecimal()
        if energy != energy_points(tons, plant) and (
            beside_letters or (energy and energy == energy_points(tons, rating(letter, tons)))
        ):
            written["power_plant"] = letter
    numbers: dict[Drive, int] = {"power_plant": plant}
    fittings = []
    for drive, code in written.items():
        numbers[drive] = int(code) if code.isdecimal() else rating(code, tons)
        if code.isalpha():
            fittings.append(lettered(drive, code))
            assumed.append(f"{fittings[-1].name} is a lettered drive, worth {numbers[drive]} in this hull.")
    return numbers["jump"], numbers["maneuver"], numbers["power_plant"], tuple(fittings)


def _lowest_tech_level(usp: Usp, tons: int, drives: tuple[int, int, int], armor: int) -> int:
    jump, maneuver, plant = drives
    least = max(
        LOWEST_TECH_LEVEL,
        min(armor, HIGHEST_USUAL_TECH),
        COMPUTERS[usp.computer].tech_level,
        *(drive_tech(part, number) for part, number in zip(DRIVES, drives, strict=True) if number),
        *(screen_tech(part, usp.number(at)) for part, at in zip(SCREENS, SCREEN_PLACES, strict=True) if usp.number(at)),
    )
    fixed = (0, *JUMP_PERCENT)[jump] + 10 * jump + (0, *MANEUVER_PERCENT)[maneuver] + plant
    fixed += CONFIGURATIONS[usp.number(1)].rock

    def faults(level: int) -> tuple[int, bool]:
        kinds = ((likeliest_kind(column, f, level, tons), f) for column, f in usp.factors.items())
        machinery = fixed + plant * plant_percent(level) + armor_tons(armor, level, 100)
        return sum(not can_build(kind, f, level, tons) for kind, f in kinds), machinery > MOST_MACHINERY_PERCENT

    return min(range(least, max(least, HIGHEST_USUAL_TECH) + 1), key=faults)


def _drop_tanks(block: Block, notes: Notes, tons: int) -> Decimal:
    if block.variant and (laden := Details(block.variant, [line for _, line in block.variant.below]).tons):
        return max(ZERO, laden - tons)
    return notes.drop_tanks(tons)


def _fuel(printed: Decimal | None, tons: int, jump: int, plant: int, notes: Notes, drop_tanks: Decimal) -> Fuel:
    """The plant's four weeks come first, then whole parsecs."""
    days, parsecs, extra = FOUR_WEEKS, None, ZERO
    if printed is not None:
        for_plant = energy_points(tons, plant)
        if printed < for_plant:
            days, parsecs = int(FOUR_WEEKS * printed / for_plant), 0
        else:
            parsecs = min(jump, int((printed - for_plant) / jump_fuel(tons, 1)))
            extra = printed - for_plant - jump_fuel(tons, parsecs)
    scoops, purifier = notes.mention("scoops"), notes.mention("purif")
    return Fuel(days=days, parsecs=parsecs, extra=extra, drop_tanks=drop_tanks, scoops=scoops, purifier=purifier)
