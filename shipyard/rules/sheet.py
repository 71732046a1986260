"""A design worked out: every line of tons and money, the four budgets, and the rules that it breaks."""

from decimal import Decimal
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from shipyard.rules import (
    armament,
    complement,
    controls,
    drives,
    extras,
    flexible,
    fuel,
    grouping,
    hangars,
    hull,
    magazines,
    quarters,
    screens,
)
from shipyard.rules.complement import Complement
from shipyard.rules.design import ZERO, BayUse, Design
from shipyard.rules.digits import counted, figure
from shipyard.rules.figures import Figures, added_price, as_printed, crew_code, usp_code
from shipyard.rules.ledger import Advice, Entries, Line, Problem, Section, line, percent, total
from shipyard.rules.ordnance import Ordnance, ordnance_of
from shipyard.rules.profile import size_code
from shipyard.rules.weapons import Weapon

ARCHITECT_PERCENT = 1
CLASS_PERCENT = 80
PLANS_WEEKS = 4


class Budget(Struct, frozen=True):
    used: Decimal
    limit: Decimal

    @property
    def left(self) -> Decimal:
        return self.limit - self.used


class Bill(Struct, frozen=True, kw_only=True):
    """In MCr. Craft and drop tanks are bought apart from the ship, with no fee and no discount."""

    architect: Decimal
    craft: Decimal
    drop_tanks: Decimal
    first_ship: Decimal
    later_ship: Decimal
    plans_weeks: int = PLANS_WEEKS
    weeks: int
    """To build, once the plans are drawn."""
    starports: str
    """The classes that can build it."""


class WithTanks(Struct, frozen=True, kw_only=True):
    """The ship while its drop tanks are attached."""

    usp: str
    tons: Decimal
    jump: int
    maneuver: int
    power_plant: int
    agility: int


class Sheet(Struct, frozen=True, kw_only=True):
    usp: str
    figures: Figures
    """What the ship is shown and fights with: our sums, but for any that it was printed with."""
    sums: Figures
    added_price: Decimal
    """The part of a printed ship's price that is for what was added to it."""
    lines: tuple[Line, ...]
    tons: Budget
    energy: Budget
    hardpoints: Budget
    emergency_agility: int
    with_tanks: WithTanks | None
    flexible: tuple[Weapon, ...]
    ordnance: Ordnance
    complement: Complement
    launch_rate: int
    bill: Bill
    problems: tuple[Problem, ...]
    advice: tuple[Advice, ...]


def _entries(design: Design, people: Complement) -> Entries:
    parts = (
        hull,
        drives,
        fuel,
        controls,
        armament,
        grouping,
        magazines,
        flexible,
        screens,
        extras,
        hangars,
        complement,
    )
    yield from chain.from_iterable(part.entries(design) for part in parts)
    yield from quarters.entries(design, people)


def _hold(design: Design, ordnance: Ordnance) -> Entries:
    """Ammunition goes first into bays that are kept for it, and then into the hold."""
    in_bays = sum(hangars.empty_bay_tons(design, use) for use in (BayUse.MISSILES, BayUse.CARGO))
    if stowed := max(ZERO, ordnance.cargo_tons - in_bays):
        yield line(Section.CARGO, "Ammunition in the hold", stowed)
    if design.cargo > stowed:
        yield line(Section.CARGO, "Cargo hold", design.cargo - stowed)
    nuclear = ordnance.turret_missiles.nuclear + ordnance.bay_missiles.nuclear
    if nuclear and not design.quarters.troops:
        yield Advice("quarters.troops", "A ship with nuclear missiles usually carries marines to guard them.")


def _bill(design: Design, price: Decimal) -> Bill:
    architect, craft = percent(ARCHITECT_PERCENT, price), hangars.craft_price(design)
    tanks = fuel.drop_tank_price(design.fuel.drop_tanks)
    return Bill(
        architect=architect,
        craft=craft,
        drop_tanks=tanks,
        first_ship=total((price, architect, craft, tanks)),
        later_ship=total((percent(CLASS_PERCENT, price), craft, tanks)),
        weeks=hull.building_weeks(design.tons),
        starports="A" if design.jump else "AB",
    )


def _with_tanks(design: Design, figures: Figures, spare_energy: Decimal) -> WithTanks:
    tons = design.tons + design.fuel.drop_tanks
    jump, maneuver, plant = drives.numbers_at(design, tons)
    laden = replace(figures, size=size_code(int(tons)), jump=jump, maneuver=maneuver, power_plant=plant)
    return WithTanks(
        usp=usp_code(design.type_code, laden),
        tons=tons,
        jump=jump,
        maneuver=maneuver,
        power_plant=plant,
        agility=min(maneuver, drives.spare_agility(spare_energy, tons)),
    )


def _overspent(design: Design, tons: Budget, energy: Budget, hardpoints: Budget, bill: Bill) -> list[Problem]:
    problems = []
    if tons.left < 0:
        problems.append(Problem("tons", f"The design is {figure(-tons.left)} tons too big for its hull."))
    if energy.left < 0:
        text = f"The ship draws {figure(energy.used)} EP, {figure(-energy.left)} more than the plant gives."
        problems.append(Problem("power_plant", text))
    if hardpoints.left < 0:
        needed = counted(int(hardpoints.used), "hardpoint")
        problems.append(Problem("turrets", f"The weapons need {needed}, {-hardpoints.left:,} more than the hull has."))
    if design.budget is not None and bill.first_ship > design.budget:
        problems.append(
            Problem("budget", f"The first ship is MCr{figure(bill.first_ship - design.budget)} over budget.")
        )
    return problems


@lru_cache(maxsize=512)
def sheet_of(design: Design) -> Sheet:
    people, ordnance = complement.complement_of(design), ordnance_of(design)
    entries = [*_entries(design, people), *_hold(design, ordnance)]
    sections = list(Section)
    lines = sorted((e for e in entries if isinstance(e, Line)), key=lambda each: sections.index(each.section))
    tons = Budget(total(each.tons for each in lines), Decimal(design.tons))
    energy = Budget(total(each.energy for each in lines), drives.energy_points(design.tons, design.power_plant))
    hardpoints = Budget(Decimal(sum(each.hardpoints for each in lines)), Decimal(armament.hardpoints(design)))
    hold = tons.left + sum(each.tons for each in lines if each.section is Section.CARGO)
    sums = Figures(
        size=size_code(design.tons),
        configuration=design.configuration,
        jump=design.jump,
        maneuver=design.maneuver,
        power_plant=design.power_plant,
        computer=design.computer,
        crew_code=crew_code(people.crew),
        armor=design.armor + hull.CONFIGURATIONS[design.configuration].armor,
        meson_screen=design.meson_screen,
        nuclear_damper=design.nuclear_damper,
        black_globe=design.black_globe,
        batteries=grouping.batteries(design),
        fighter_squadrons=design.fighter_squadrons,
        agility=min(design.maneuver, drives.spare_agility(energy.left, design.tons)),
        energy=energy.limit,
        fuel=fuel.tankage(design),
        cargo=total((max(ZERO, hold), hangars.empty_bay_tons(design, BayUse.CARGO))),
        price=total(each.price for each in lines),
        crew=people.crew,
        troops=people.troops,
        passengers=complement.passengers(design),
        low_berths=quarters.low_berths(design, people),
    )
    added = added_price(design.printed, sums.price, total(each.count * each.price for each in ordnance.magazines))
    figures = as_printed(sums, design.printed, design.tons, added) if design.printed else sums
    bill = _bill(design, figures.price)
    return Sheet(
        usp=usp_code(design.type_code, figures),
        figures=figures,
        sums=sums,
        added_price=added,
        lines=tuple(lines),
        tons=tons,
        energy=energy,
        hardpoints=hardpoints,
        emergency_agility=min(figures.maneuver, figures.power_plant),
        with_tanks=_with_tanks(design, figures, energy.left) if design.fuel.drop_tanks else None,
        flexible=flexible.flexible_weapons(design),
        ordnance=ordnance,
        complement=people,
        launch_rate=hangars.launch_rate(design),
        bill=bill,
        problems=(*_overspent(design, tons, energy, hardpoints, bill), *(e for e in entries if isinstance(e, Problem))),
        advice=tuple(e for e in entries if isinstance(e, Advice)),
    )
