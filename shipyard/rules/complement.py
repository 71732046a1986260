"""How many people a design needs: by Book 2 up to 1,000 tons, and by High Guard's sections above."""

from decimal import Decimal

from msgspec import Struct

from shipyard.rules import magazines
from shipyard.rules.design import Design
from shipyard.rules.digits import counted
from shipyard.rules.drives import DRIVES, drive_tons
from shipyard.rules.flexible import turret_weapons, wired
from shipyard.rules.grouping import batteries, default_grouping
from shipyard.rules.hangars import craft_count
from shipyard.rules.ledger import Entries, Problem, whole
from shipyard.rules.screens import screen_count
from shipyard.rules.weapons import SPINAL_WEAPONS, Weapon

BOOK_2_UP_TO = 1_000


class Complement(Struct, frozen=True, kw_only=True):
    command: int
    engineering: int = 0
    gunnery: int = 0
    flight: int = 0
    medical: int = 0
    service: int = 0
    other: int = 0
    troops: int = 0
    heads: int = 1
    """The captain and the heads of sections, who never share a stateroom."""
    turret_gunners: int = 0
    fire_control: int = 0
    """Gunners at fire-control stations, and one for each battery that a magazine feeds."""
    loaders: int = 0
    magazine_crew: int = 0

    @property
    def sections(self) -> dict[str, int]:
        names = ("command", "engineering", "gunnery", "flight", "medical", "service", "other")
        return {name: getattr(self, name) for name in names if getattr(self, name)}

    @property
    def crew(self) -> int:
        """All but the troops."""
        return sum(self.sections.values())


def passengers(design: Design) -> int:
    """Those who are awake."""
    return design.quarters.high_passengers + design.quarters.middle_passengers


def _local_turrets(design: Design) -> int:
    """A turret on a magazine has no local control, unless it also holds other weapons."""
    return sum(run.count for run in design.turrets if set(run.weapons) - ({Weapon.MISSILE} if run.magazine else set()))


def _fed_batteries(design: Design) -> int:
    return sum(each.count for each in magazines.magazines(design) if each.launchers and not each.for_bays)


def _least_turret_gunners(design: Design) -> int:
    """One for each battery, and no more than one for each turret."""
    local_batteries = sum(grouped.count for grouped in default_grouping(design).values()) - _fed_batteries(design)
    return max(0, min(local_batteries, _local_turrets(design)))


def _turret_gunners(design: Design) -> int:
    if design.fire_control.turret_gunners is not None:
        return min(design.fire_control.turret_gunners, _local_turrets(design))
    return _local_turrets(design) if wired(design) else _least_turret_gunners(design)


def _big_ship_flight(design: Design) -> int:
    """Beyond the craft's own crews: a control officer, mechanics and drivers."""
    craft, vehicles = craft_count(design), sum(each.count for each in design.craft if each.vehicle)
    return bool(craft) + craft + (whole(vehicles, 3) if vehicles > 3 else 0)


def complement_of(design: Design) -> Complement:
    tons, quarters, starship = design.tons, design.quarters, design.jump > 0
    turret_gunners, fire_control = _turret_gunners(design), design.fire_control.stations + _fed_batteries(design)
    loaders = sum(magazines.loaders(design, run) for runs in (design.turrets, design.bays) for run in runs)
    magazine_crew = sum(each.count * each.crew for each in magazines.magazines(design))
    gunnery = fire_control + loaders + magazine_crew + 4 * screen_count(design)
    gunnery += 2 * sum(run.count for run in design.bays if run.weapon)
    if design.spinal:
        gunnery += SPINAL_WEAPONS[design.spinal.weapon][design.spinal.code].tons // 100
    flight = sum(each.count * each.crew for each in design.craft) + 10 * sum(t.count for t in design.launch_tubes)
    machinery = sum((drive_tons(design, part) for part in DRIVES), Decimal(0))
    medical = whole(passengers(design) + quarters.low_passengers, 120)
    service = whole(quarters.high_passengers, 8)
    heads = 1 + bool(quarters.troops)

    if design.small_craft:
        # The pilot fires one type of weapon, and sand needs nobody.
        command, engineering, medical = 1, 0, 0
        gunnery += max(0, len(set(turret_weapons(design)) - {Weapon.SAND}) - 1)
    elif tons <= BOOK_2_UP_TO:
        command = 1 + (starship and tons > 200)
        engineering = whole(machinery, 35) if tons >= 200 else 0
        gunnery += turret_gunners
        medical = max(medical, int(starship and tons >= 200))
    else:
        command = max(11, whole(5 * tons, 10_000) if tons > 20_000 else 0)
        engineering = whole(machinery, 100)
        gunnery += turret_gunners + len({column.weapon for column in batteries(design)})
        gunnery += bool(gunnery)
        flight += _big_ship_flight(design)
        service += whole((2 if quarters.troops else 3) * tons, 1_000)
        heads += sum(map(bool, (engineering, gunnery, flight, service)))

    return Complement(
        command=command,
        engineering=engineering,
        gunnery=gunnery,
        flight=flight,
        medical=medical,
        service=service,
        other=quarters.other_crew + sum(fitting.count * fitting.crew for fitting in design.fittings),
        troops=quarters.troops,
        heads=heads,
        turret_gunners=turret_gunners,
        fire_control=fire_control,
        loaders=loaders,
        magazine_crew=magazine_crew,
    )


def entries(design: Design) -> Entries:
    if (short := _least_turret_gunners(design) - _turret_gunners(design) - design.fire_control.stations) > 0:
        text = f"Each default battery needs a gunner: the ship is {counted(short, 'gunner')} short."
        yield Problem("fire_control.turret_gunners", text)
