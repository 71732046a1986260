"""A fleet worked out by Trillion Credit Squadron's rules: its price, its pilots, and the limits that it breaks."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from shipyard.rules.design import ZERO, Craft, Design
from shipyard.rules.digits import counted, figure
from shipyard.rules.drives import jump_limit
from shipyard.rules.fleet import Fleet, Limits
from shipyard.rules.fuel import jump_fuel
from shipyard.rules.hull import CONFIGURATIONS, Streamlining
from shipyard.rules.ledger import Problem, total
from shipyard.rules.sheet import sheet_of

SKIMMING_PERCENT = 10
"""Of a fleet's tankage must be in hulls that can skim."""


class ClassBill(Struct, frozen=True, kw_only=True):
    name: str
    count: int
    price: Decimal
    """Of them all, in MCr."""
    pilots: int
    carried: int
    """How many ride in the fleet's other ships."""
    legal: bool


class FleetSheet(Struct, frozen=True, kw_only=True):
    classes: tuple[ClassBill, ...]
    ships: int
    tons: int
    price: Decimal
    architects: Decimal
    """The fees within the price."""
    discount: Decimal
    """What building in classes has taken off it."""
    pilots: int
    tech_level: int
    jump: int
    """Of the ship with the shortest legs, among those that are not carried."""
    left_behind: tuple[str, ...]
    """The classes with ships that can neither jump nor be carried."""
    maneuver: int
    skimming_percent: int
    problems: tuple[Problem, ...]
    """The limits that it breaks. A design's own broken rules are on the design's sheet."""


def pilots_for(tons: Decimal | int) -> int:
    return 1 if tons < 500 else 2 if tons <= 20_000 else 3


def reach(design: Design) -> int:
    """The longest jump that it has the drive and the fuel for, dropping any tanks as it goes."""
    ship = sheet_of(design).figures
    fuel = ship.fuel + design.fuel.drop_tanks - ship.energy
    return max(0, min(ship.jump, jump_limit(design), int(fuel // jump_fuel(design.tons, 1))))


def _takes(berth: Craft, rider: Design) -> bool:
    """Ruling: a berth takes a ship of its craft's tons. One with no craft bought for it takes any that fits."""
    return not berth.vehicle and (berth.tons == rider.tons or (berth.tons > rider.tons and not berth.price))


def berthed(classes: Counter[Design]) -> tuple[Counter[Design], Counter[tuple[Design, Craft]]]:
    """The ships with no jump drive that starships can carry, largest first, and the berths that they fill."""
    free: Counter[tuple[Design, Craft]] = Counter()
    for design, count in classes.items():
        for craft in design.craft if sheet_of(design).figures.jump else ():
            free[design, craft] += count * craft.count
    carried: Counter[Design] = Counter()
    filled: Counter[tuple[Design, Craft]] = Counter()
    for rider in sorted((d for d in classes if not sheet_of(d).figures.jump), key=lambda design: -design.tons):
        for berth in sorted((berth for berth in free if _takes(berth[1], rider)), key=lambda berth: berth[1].tons):
            riders = min(free[berth] - filled[berth], classes[rider] - carried[rider])
            filled[berth] += riders
            carried[rider] += riders
    return carried, filled


def _class_bill(design: Design, count: int, carried: int, filled: Counter[tuple[Design, Craft]]) -> ClassBill:
    """A ship of the fleet in a berth takes the place of the craft that the design lists, and is paid for once."""
    sheet = sheet_of(design)
    replaced = [(craft, filled[design, craft]) for craft in set(design.craft)]
    flown = sum(count * craft.count * pilots_for(craft.tons) for craft in design.craft if not craft.vehicle)
    price = sheet.bill.first_ship + (count - 1) * sheet.bill.later_ship
    return ClassBill(
        name=design.name,
        count=count,
        price=total((price, *(-craft.price * riders for craft, riders in replaced))),
        pilots=count * pilots_for(design.tons) + flown - sum(pilots_for(craft.tons) * n for craft, n in replaced),
        carried=carried,
        legal=not sheet.problems,
    )


def _class_problems(limits: Limits, design: Design, afoot: int) -> Iterator[Problem]:
    name, ship = design.name, sheet_of(design).figures
    if limits.tech_level and design.tech_level > limits.tech_level:
        yield Problem("limits.tech_level", f"{name} is TL{design.tech_level}, and the limit is TL{limits.tech_level}.")
    if limits.maneuver and ship.maneuver < limits.maneuver:
        yield Problem("limits.maneuver", f"{name} makes {ship.maneuver} G, and must make {limits.maneuver}.")
    if limits.jump and afoot and reach(design) < limits.jump:
        if not ship.jump:
            yield Problem("limits.jump", f"{name} has no jump drive, and the fleet lacks berths for {afoot:,} of them.")
        else:
            what = "makes" if min(ship.jump, jump_limit(design)) < limits.jump else "has fuel for"
            yield Problem("limits.jump", f"{name} {what} jump-{reach(design)}, and must make jump-{limits.jump}.")


def fleet_sheet(fleet: Fleet, limits: Limits | None = None) -> FleetSheet:
    """Under its own limits, unless others are given."""
    limits, classes = limits or fleet.limits, fleet.classes()
    sheets = {design: sheet_of(design) for design in classes}
    carried, filled = berthed(classes)
    bills = tuple(_class_bill(design, count, carried[design], filled) for design, count in classes.items())
    price, pilots = total(bill.price for bill in bills), sum(bill.pilots for bill in bills)
    tankage = {design: count * sheets[design].figures.fuel for design, count in classes.items()}
    skims = [d for d in classes if CONFIGURATIONS[sheets[d].figures.configuration].streamlining != Streamlining.NONE]
    skimming = int(100 * sum(map(tankage.__getitem__, skims), ZERO) // (sum(tankage.values()) or 1))

    problems = []
    if limits.budget is not None and price > limits.budget:
        problems.append(Problem("limits.budget", f"The fleet is MCr{figure(price - limits.budget)} over budget."))
    if limits.pilots is not None and pilots > limits.pilots:
        text = f"The fleet needs {counted(pilots, 'pilot')}, {pilots - limits.pilots:,} more than the limit."
        problems.append(Problem("limits.pilots", text))
    for design, count in classes.items():
        problems += _class_problems(limits, design, count - carried[design])
    if limits.refuelling and classes and skimming < SKIMMING_PERCENT:
        text = f"To refuel at a gas giant, {SKIMMING_PERCENT}% of the tankage must be in hulls that can skim."
        problems.append(Problem("limits.refuelling", f"{text} The fleet has {skimming}%."))

    fees = {design: sheet.bill.architect for design, sheet in sheets.items()}
    saved = {design: sheet.bill.first_ship - fees[design] - sheet.bill.later_ship for design, sheet in sheets.items()}
    return FleetSheet(
        classes=bills,
        ships=fleet.ships,
        tons=sum(count * design.tons for design, count in classes.items()),
        price=price,
        architects=total(fees.values()),
        discount=total((count - 1) * saved[design] for design, count in classes.items()),
        pilots=pilots,
        tech_level=max((design.tech_level for design in classes), default=0),
        jump=min((reach(design) for design, count in classes.items() if count > carried[design]), default=0),
        left_behind=tuple(d.name for d, count in classes.items() if count > carried[d] and not reach(d)),
        maneuver=min((sheet.figures.maneuver for sheet in sheets.values()), default=0),
        skimming_percent=skimming,
        problems=tuple(problems),
    )
