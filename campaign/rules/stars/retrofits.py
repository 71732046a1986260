"""Making a ship's batteries flexible, at a yard or by its own crew."""

from msgspec.structs import replace

from campaign.rules.stars import ports, yards
from campaign.rules.stars.orders import CrewRetrofit, Retrofit
from campaign.rules.stars.refits import is_changing
from campaign.rules.stars.ships import Class, Job, Starship, Work, credits
from campaign.rules.stars.state import CrewJob, StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.stars.yard_events import FlawRolled, WorkBegun
from campaign.rules.turn import Hindrance
from shipyard.rules import do_it_yourself, retrofit
from shipyard.rules.crew import Crew, Skill
from shipyard.rules.design import Design, Service
from shipyard.rules.do_it_yourself import TRADES, WEEK, Plan, Programmer, Salvage, Shift, Worker
from shipyard.rules.flexible import wired
from shipyard.rules.ledger import whole
from shipyard.rules.retrofit import NoRetrofit, YardOrder
from shipyard.rules.weapons import Weapon
from tabletop.rules.dice import Dice, Roll

MOST_LEVEL = 9
WORKERS = 3
"""To a shift, and also the most shifts."""

_GUNNERY = (Skill.GUNNER_LASER, Skill.GUNNER_MISSILE)
_MECHANICAL = (Skill.MECHANIC_JUMP, Skill.MECHANIC_MANEUVER, Skill.MECHANIC_POWER, Skill.MACHINIST)


def _filed(week: Week, side: str, ship: Starship, design: Design, suffix: str) -> str:
    return week.enrol(side, f"{week.kind(side, ship).design.name} ({suffix})", design)


def at_a_yard(week: Week, fleet: StarFleet, task: Retrofit) -> None:
    """House: a wary yard refuses all but its own world's holder, unless the referee permits the work."""
    side, permitted = fleet.side, fleet.at in week.notes and week.notes[fleet.at].permits_retrofits
    ships = week.chosen(fleet, task.ships)
    ships = [(k, s) for k, s in ships if not is_changing(s) and (task.ships or not retrofit.why_not(k.design))]
    if not ships:
        return
    world = ports.port(week, side, fleet.at, "ABCDEX" if permitted else ports.YARDS)
    quotes = []
    for kind, ship in ships:
        fixed = retrofit.still_fixed(kind.design)
        weapons = task.weapons if task.ships else tuple(weapon for weapon in task.weapons if weapon in fixed)
        order = YardOrder(weapons=weapons if task.weapons else fixed, programs=task.programs, law_level=world.law)
        try:
            quote = retrofit.quote(kind.design, order)
        except NoRetrofit as refusal:
            raise Hindrance(f"{ship.name}: {refusal}") from None
        if quote.warning and not permitted and week.holder(fleet.at) != side:
            raise Hindrance("At law level A or more the yard refuses such work, unless the referee permits it.")
        if not permitted and kind.design.tons > ports.yard_capacity(world):
            raise Hindrance(f"{ship.name} is too large for a yard of {ports.yard_capacity(world):,} tons.")
        quotes.append((ship, quote))
    week.afford(side, sum(credits(quote.price) for _, quote in quotes))
    bookings = []
    for ship, quote in quotes:
        assert quote.design
        key = _filed(week, side, ship, quote.design, "flexible")
        work = Work(job=Job.RETROFIT, weeks=whole(quote.days, WEEK), design=key)
        bookings.append(yards.Booking(ship.name, work, credits(quote.price)))
    yards.book(week, fleet, bookings)


def _level(crew: Crew, *skills: Skill) -> int:
    return min(MOST_LEVEL, max(crew.high_guard_level(skill) for skill in skills))


def shifts(kind: Class, ship: Starship, for_speed: int) -> tuple[Shift, ...]:
    """House: the best hands make one shift, and every three more unnamed hands another, if they have the skills."""

    def shift(crew: Crew) -> Shift:
        trades = (
            Worker(gunnery=_level(crew, *_GUNNERY)),
            Worker(mechanical=_level(crew, *_MECHANICAL)),
            Worker(electronics=_level(crew, Skill.ELECTRONICS_REPAIR)),
        )
        return Shift(workers=trades, for_speed=max(0, min(for_speed, Shift(workers=trades).spare_levels)))

    hands = shift(replace(ship.crew, people=()))
    others = (kind.profile.aboard - ship.condition.wounded) // WORKERS - 1 if all(map(hands.best, TRADES)) else 0
    return (shift(ship.crew), *[hands] * min(others, WORKERS - 1))


class _Aboard(Dice):
    """Keeps one ship's throws apart from another's."""

    def __init__(self, dice: Dice, ship: str) -> None:
        self._dice, self._ship = dice, ship

    def roll(self, count: int, actor: str, purpose: str) -> Roll:
        return self._dice.roll(count, self._ship, purpose)


def _salvage(
    week: Week, fleet: StarFleet, task: CrewRetrofit, kind: Class, weapons: tuple[Weapon, ...]
) -> list[Salvage]:
    """House: weapons of one tech level count as one maker's."""
    if not task.salvage:
        return []
    ((donor, ship),) = week.chosen(fleet, [task.salvage])
    shared = [weapon for weapon in weapons if weapon in wired(donor.design)]
    if not shared or is_changing(ship):
        raise Hindrance(f"{ship.name} has no flexible batteries of those weapons to give up.")
    if donor.design.tech_level != kind.design.tech_level:
        raise Hindrance(f"The weapons of {ship.name} are of another tech level and maker, so their parts will not fit.")
    counts = {w: sum(run.count * run.weapons.count(w) for run in donor.design.turrets) for w in shared}
    return [
        Salvage(weapon=weapon, sets=min(count, 3 * do_it_yourself.MOST_TURRETS)) for weapon, count in counts.items()
    ]


def _strip(week: Week, fleet: StarFleet, name: str, taken: list[Salvage]) -> None:
    ((kind, ship),) = week.chosen(fleet, [name])
    design, gone = kind.design, {each.weapon for each in taken}
    if design.service is Service.CIVILIAN:
        kept = tuple(weapon for weapon in wired(design) if weapon not in gone)
        design = replace(design, fire_control=replace(design.fire_control, built_in=False, retrofitted=kept))
    else:
        design = replace(design, options=replace(design.options, flexible_batteries=False))
    stripped = replace(ship, design=_filed(week, fleet.side, ship, design, "stripped"))
    wounded = min(ship.condition.wounded, week.kind(fleet.side, stripped).profile.aboard)
    week.put(fleet, replace(stripped, condition=replace(ship.condition, wounded=wounded)), Job.CREW_RETROFIT)


def by_the_crew(week: Week, fleet: StarFleet, task: CrewRetrofit) -> None:
    """Every throw is made now and kept secret. The owner sees them when the work is done, all but the flaw's."""
    ((kind, ship),) = week.chosen(fleet, [task.ship])
    if is_changing(ship):
        raise Hindrance(f"{ship.name} is being changed already.")
    side, crew, weapons = fleet.side, ship.crew, task.weapons or retrofit.still_fixed(kind.design)
    programmer = Programmer(
        computer=_level(crew, Skill.COMPUTER_PROGRAMMING),
        navigation=_level(crew, Skill.ASTROGATION),
        gunnery=_level(crew, *_GUNNERY),
    )
    plan = Plan(
        weapons=weapons,
        programs=task.programs,
        shifts=shifts(kind, ship, task.for_speed),
        programmer=programmer if task.write_software else None,
        referee=True,
    )
    try:
        # With no salvage, the price is the most that it can be, and does not depend on the dice.
        job = do_it_yourself.work(kind.design, plan, Dice(b"", "quote"))
    except NoRetrofit as refusal:
        raise Hindrance(f"{ship.name}: {refusal}") from None
    salvage = _salvage(week, fleet, task, kind, weapons)
    if (job.bought or not salvage) and (reason := ports.why_closed(week, side, fleet.at, ports.CHANDLERS)):
        raise Hindrance(f"The parts and software cannot be bought here. {reason}")
    week.afford(side, credits(job.price))
    if not week.rehearsed:
        dice = _Aboard(week.dice, f"{side}/{ship.name}")
        job = do_it_yourself.work(kind.design, replace(plan, salvage=tuple(salvage)), dice)
        done = week.now + max(whole(job.days, WEEK), job.software_weeks) - (not week.closing)
        flawed = any(throw.success for throw in job.flaws or ())
        week.hide(side, ship.name, job=CrewJob(done=done, throws=job.throws, flawed=flawed))
        week.confide(side, fleet.at, FlawRolled(ship.name, job.flaws or ()))
    if task.salvage:
        _strip(week, fleet, task.salvage, salvage)
    work = Work(job=Job.CREW_RETROFIT, weeks=None, design=_filed(week, side, ship, job.design, "flexible"))
    week.put(fleet, replace(ship, works=(*ship.works, work)), work.job)
    week.credit(side, -credits(job.price), work.job, ship.name, fleet.at)
    week.tell(side, fleet.at, WorkBegun((ship.name,), work.job, credits(job.price), None))
