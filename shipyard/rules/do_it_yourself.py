"""A crew makes its own batteries flexible, and may write the software too."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct

from shipyard.rules.design import ROWS, Design, Program
from shipyard.rules.digits import counted
from shipyard.rules.flexible import PROGRAMS, weapons_price
from shipyard.rules.ledger import percent, total
from shipyard.rules.record import Record
from shipyard.rules.retrofit import NoRetrofit, chosen_weapons, new_programs, retrofitted
from shipyard.rules.weapons import Weapon, turret_weapon
from tabletop.rules.dice import Dice

PARTS_PERCENT = 10
WEEK = 7
FITTING_THROW = 9
DAY_SAVING_THROW = 8
FLAW_THROW = 11
SALVAGE_THROW = 6
"""House value."""
MOST_TURRETS = 100
TRADES = ("gunnery", "mechanical", "electronics")

Level = Annotated[int, Meta(ge=0, le=9)]


class Worker(Record, frozen=True, kw_only=True):
    """Skills are in levels, as Book 1 gives them."""

    gunnery: Level = 0
    mechanical: Level = 0
    electronics: Level = 0


class Shift(Record, frozen=True, kw_only=True):
    workers: Annotated[tuple[Worker, ...], Meta(max_length=3)]
    for_speed: Annotated[int, Meta(ge=0, le=WEEK - 1)] = 0
    """Spare levels spent on saving days. The rest go to the throw for success."""

    def best(self, trade: str) -> int:
        return max((getattr(worker, trade) for worker in self.workers), default=0)

    @property
    def spare_levels(self) -> int:
        return sum(self.best(trade) - 1 for trade in TRADES)


class Salvage(Record, frozen=True, kw_only=True):
    """Parts in another flexible ship, from the same maker."""

    weapon: Weapon
    sets: Annotated[int, Meta(ge=1, le=3 * MOST_TURRETS)]
    """Each serves one weapon."""


class Programmer(Record, frozen=True, kw_only=True):
    """A colleague may supply the Navigation or the Gunnery."""

    computer: Level
    navigation: Level = 0
    gunnery: Level = 0


class Plan(Record, frozen=True, kw_only=True):
    weapons: Annotated[tuple[Weapon, ...], ROWS]
    programs: Annotated[tuple[Program, ...], ROWS] = ()
    """Any wanted beyond those that the weapons need."""
    shifts: Annotated[tuple[Shift, ...], Meta(max_length=3)]
    salvage: Annotated[tuple[Salvage, ...], ROWS] = ()
    programmer: Programmer | None = None
    """Writes each program that is within their skill. The rest are bought."""
    referee: bool = False
    """The throws for fatal flaws are the referee's secret, and are shown only to one who says so."""


class Throw(Struct, frozen=True):
    purpose: str
    dice: tuple[int, ...]
    modifier: int
    needed: int
    success: bool


class Job(Struct, frozen=True, kw_only=True):
    throws: tuple[Throw, ...]
    days: int
    """Until the last turret is done."""
    software_weeks: int
    written: tuple[Program, ...]
    bought: tuple[Program, ...]
    parts: Decimal
    software: Decimal
    price: Decimal
    flaws: tuple[Throw, ...] | None
    """For the referee. Here a success is a fatal flaw."""
    design: Design


class _Log:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.throws: list[Throw] = []

    def throw(self, purpose: str, needed: int, modifier: int = 0) -> bool:
        roll = self.dice.roll(2, "crew", purpose)
        self.throws.append(Throw(purpose, roll.dice, modifier, needed, roll.total + modifier >= needed))
        return self.throws[-1].success


def _check_shifts(shifts: tuple[Shift, ...]) -> None:
    if not shifts:
        raise NoRetrofit("The job needs at least one shift of workers.")
    for number, shift in enumerate(shifts, start=1):
        if lacking := [trade.capitalize() for trade in TRADES if not shift.best(trade)]:
            raise NoRetrofit(f"Shift {number} has nobody with {' or '.join(lacking)}.")
        if shift.for_speed > shift.spare_levels:
            spare = counted(shift.spare_levels, "spare level")
            raise NoRetrofit(f"Shift {number} has {spare}, and cannot spend {shift.for_speed} on speed.")


def _turrets(design: Design, weapons: tuple[Weapon, ...]) -> Iterator[int]:
    """The numbers of the turrets to work on."""
    armed = (run for run in design.turrets if run.weapons for _ in range(run.count))
    return (number for number, run in enumerate(armed, start=1) if set(run.weapons) & set(weapons))


def _fit(log: _Log, shift: Shift, turret: int) -> int:
    """The days that one turret takes. A failure repeats the week, throws and all."""
    days = 0
    while True:
        saved = sum(log.throw(f"Turret {turret}: save a day", DAY_SAVING_THROW) for _ in range(shift.for_speed))
        days += WEEK - saved
        if log.throw(f"Turret {turret}: fit the parts", FITTING_THROW, shift.spare_levels - shift.for_speed):
            return days


def _parts(log: _Log, design: Design, weapons: tuple[Weapon, ...], salvage: tuple[Salvage, ...]) -> Decimal:
    price = weapons_price(design, weapons)
    for weapon in weapons:
        lacking = sum(run.count * run.weapons.count(weapon) for run in design.turrets)
        for _ in range(sum(source.sets for source in salvage if source.weapon is weapon)):
            if lacking and log.throw(f"Salvage parts for a {weapon.singular}", SALVAGE_THROW):
                lacking -= 1
                price -= turret_weapon(weapon, design.tech_level).price
    return percent(PARTS_PERCENT, price)


def _write(log: _Log, programmer: Programmer | None, program: Program) -> int:
    """The weeks that it takes, or 0 if it is beyond the programmer."""
    software = PROGRAMS[program]
    if not programmer or getattr(programmer, software.other_skill.lower()) < software.other_level:
        return 0
    if (spare := programmer.computer - software.computer) < 0:
        return 0
    return next(week for week in count(1) if log.throw(f"Write {software.name}", software.throw, spare))


def work(design: Design, plan: Plan, dice: Dice) -> Job:
    weapons = chosen_weapons(design, plan.weapons)
    _check_shifts(plan.shifts)
    turrets = list(_turrets(design, weapons))
    if len(turrets) > MOST_TURRETS:
        raise NoRetrofit(f"A crew can take on {MOST_TURRETS} turrets at most, and this job has {len(turrets):,}.")
    for source in plan.salvage:
        if source.weapon not in weapons:
            raise NoRetrofit(f"Parts for {source.weapon.plural} fit no other weapon, and the job has none of those.")

    log, secret = _Log(dice), _Log(dice)
    parts = _parts(log, design, weapons, plan.salvage)
    # Ruling: each shift works on a turret of its own, and takes the next when that is done.
    busy = [0] * len(plan.shifts)
    for turret in turrets:
        free = busy.index(min(busy))
        busy[free] += _fit(log, plan.shifts[free], turret)
    programs = new_programs(design, weapons, plan.programs)
    weeks = {program: _write(log, plan.programmer, program) for program in programs}
    written = tuple(program for program in programs if weeks[program])
    bought = tuple(program for program in programs if not weeks[program])
    for name in ("the wiring", *(PROGRAMS[program].name for program in written)):
        secret.throw(f"Fatal flaw in {name}", FLAW_THROW)

    software = total(PROGRAMS[program].price for program in bought)
    return Job(
        throws=tuple(log.throws),
        days=max(busy),
        software_weeks=sum(weeks.values()),
        written=written,
        bought=bought,
        parts=parts,
        software=software,
        price=total((parts, software)),
        flaws=tuple(secret.throws) if plan.referee else None,
        design=retrofitted(design, weapons, programs),
    )
