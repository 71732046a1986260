"""Going into jump. How each ship's jump turns out is rolled now, and kept from its owner until it comes out."""

from collections.abc import Mapping, Sequence
from math import prod

from msgspec.structs import replace

from campaign.rules import queues, watching
from campaign.rules.stars import drop_tanks, refuelling, stowage
from campaign.rules.stars.drives import Drives, Ships, drives_of, fuel_per_parsec
from campaign.rules.stars.events import Departed, JumpCheck, Jumped, Misjumped, SecretRoll, Voyaged
from campaign.rules.stars.goods import FUEL, MEASURES
from campaign.rules.stars.harm import suffer
from campaign.rules.stars.ships import Starship
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.turn import Hindrance
from combat.rules import jump
from combat.rules.checks import Check, Result, chance
from combat.rules.jump import Attempt, Disaster, Mishap, Voyage
from shipyard.rules.crew import Skill
from shipyard.rules.design import Service
from tabletop.rules.hexes import Hex

JUMP = "jump"
FLIGHT_PLAN = 10_000
"""For each parsec."""
DIRECTIONS = {
    Hex(1, 0): "trailing and rimward",
    Hex(0, 1): "rimward",
    Hex(-1, 1): "spinward and rimward",
    Hex(-1, 0): "spinward and coreward",
    Hex(0, -1): "coreward",
    Hex(1, -1): "trailing and coreward",
}


def _attempt(week: Week, ship: Starship, *, always: bool = False) -> Attempt:
    """A fleet has all week, so it jumps unhurried and from beyond 100 diameters. The distance changes no check."""
    return Attempt(
        parsecs=1,
        diameters=jump.LIMIT,
        unrefined=ship.unrefined,
        unhurried=True,
        overhauled=not ship.months_overdue(week.now),
        always_roll=always or week.options.always_roll_jump,
    )


def checks(week: Week, ship: Starship, *, running: bool = False, fleeing: bool = False) -> dict[Skill, Check]:
    """A running jump always takes Astrogation, and an escape from battle all three."""

    def check(skill: Skill, **modifiers: int) -> Check:
        overdue = -ship.months_overdue(week.now) if skill is Skill.MECHANIC_JUMP else 0
        return Check(ship.crew.skill(skill), **modifiers, overhaul_overdue=overdue)

    attempt = _attempt(week, ship, always=fleeing)
    course = {Skill.ASTROGATION: check(Skill.ASTROGATION, **attempt.modifiers)} if running else {}
    return jump.checks(attempt, check) or course


def chance_of_no_mishap(week: Week, ships: Ships, *, running: bool) -> float:
    due = [checks(week, ship, running=running) for _, ship in ships]
    courses = [each.pop(Skill.ASTROGATION).needs for each in due if each]
    others = prod(chance(check.needs) for each in due for check in each.values())
    return round(others * (chance(max(courses)) if courses else 1), 4)


def _voyages(week: Week, fleet: StarFleet, ships: Ships, *, running: bool, fleeing: bool) -> dict[str, Voyage]:
    """Only for the ships that need checks, which share the Astrogation of the best among them."""
    due = {
        ship.name: (ship, each) for _, ship in ships if (each := checks(week, ship, running=running, fleeing=fleeing))
    }
    voyages, shared = {}, dict[Skill, Result]()
    for ship, asked in sorted(due.values(), key=lambda each: -each[1][Skill.ASTROGATION].needs):
        actor = f"{fleet.side}/{ship.name}"
        own = {
            skill: check.roll(week.dice, actor, f"jump_{skill}")
            for skill, check in asked.items()
            if skill not in shared
        }
        shared = shared or {Skill.ASTROGATION: own[Skill.ASTROGATION]}
        voyage, rolls = jump.voyage(_attempt(week, ship, always=fleeing), own | shared, week.dice, actor)
        if fleeing and voyage.mishap is Mishap.NO_JUMP:
            voyage = replace(voyage, mishap=Mishap.FAILED)
        # The owner sees the dice only if the ship's fate is in the same week's news.
        told = not (fleeing or week.posts or voyage.disaster is Disaster.LOST)
        for skill, result in own.items():
            event = JumpCheck(ship.name, skill.label, result.success, needs=result.needs, modifiers=result.modifiers)
            (week.tell if told else week.confide)(fleet.side, fleet.at, event, result.roll)
        for purpose, roll in rolls.items():
            week.confide(fleet.side, fleet.at, SecretRoll(ship.name, f"jump_{purpose}"), roll)
        week.confide(fleet.side, fleet.at, Voyaged(ship.name, voyage))
        voyages[ship.name] = voyage
    return voyages


def why_not(week: Week, fleet: StarFleet, drives: Drives, to: Hex) -> str | None:
    parsecs = fleet.at.distance(to)
    if drives.why_not:
        return drives.why_not
    if to not in week.chart and to != fleet.at:
        return f"{week.chart.address(to)} is off the map."
    if parsecs > drives.jump:
        return f"{week.label(to)} is {parsecs} parsecs away, and {fleet.name} makes jump-{drives.jump}."
    if (needed := drives.tanks.per_parsec * max(1, parsecs)) > drives.tanks.aboard:
        words = MEASURES[FUEL].words
        return f"That jump needs {words(needed)}, and {fleet.name} has {words(drives.tanks.aboard)}."
    return None


def _buy_flight_plan(week: Week, fleet: StarFleet, ships: Ships, parsecs: int) -> None:
    """House: one plan serves a fleet, any ship that is not a civilian's makes its own, and they are sold on credit."""
    if week.options.flight_plans and all(kind.design.service is Service.CIVILIAN for kind, _ in ships):
        week.credit(fleet.side, -FLIGHT_PLAN * max(1, parsecs), "flight plan", fleet.name, fleet.at)


def depart(
    week: Week,
    fleet: StarFleet,
    to: Hex,
    *,
    running: bool = False,
    dropping: bool = False,
    escapes: Mapping[str, Voyage] | None = None,
) -> None:
    """Ships that fail to jump are left behind as a fleet of their own, with the same orders.

    `escapes` is given for a jump out of a battle, and has the voyages that were rolled there.
    """
    fleeing, rolled = escapes is not None, dict(escapes or {})
    drives, parsecs = drives_of(week, fleet, dropping=dropping), fleet.at.distance(to)
    if not fleeing and (reason := why_not(week, fleet, drives, to)):
        raise Hindrance(reason)
    _buy_flight_plan(week, fleet, drives.starships, parsecs)
    needs = {s.name: fuel_per_parsec(k, s, dropping=dropping) * max(1, parsecs) for k, s in drives.starships}
    refuelling.share_out(week, fleet, needs)
    ships = [(kind, week.forces[fleet.side].ships[ship.name]) for kind, ship in drives.starships]
    unrolled = [] if week.rehearsed else [(kind, ship) for kind, ship in ships if ship.name not in rolled]
    voyages = rolled | _voyages(week, fleet, unrolled, running=running, fleeing=fleeing)
    voyages |= {rider: voyages[carrier] for rider, carrier in drives.riders.items() if carrier in voyages}
    staying = [name for name in fleet.ships if name in voyages and voyages[name].mishap is Mishap.NO_JUMP]
    if going := [name for name in fleet.ships if name not in staying]:
        for kind, ship in ships:
            if ship.name not in staying:
                week.put(fleet, stowage.stowed(kind, ship, FUEL, -needs[ship.name]), JUMP, week.label(to))
        if dropping:
            drop_tanks.drop(week, fleet, going)
        for name in going:
            week.hide(fleet.side, name, voyage=voyages.get(name))
        week.tell(fleet.side, fleet.at, Jumped(fleet.name, week.label(to), parsecs))
        _watch(week, fleet, to, going)
    if staying:
        left = week.detach(fleet, staying, f"{fleet.name} stragglers", course=(), spent=0)
        week.tell(fleet.side, fleet.at, Misjumped(left.name, tuple(staying), Mishap.NO_JUMP))
        queues.interrupt(week, left, "Its jump failed.")
        for name in staying:
            if name in needs:
                suffer(week, left, name, voyages[name].disaster)
    if going:
        week.amend(fleet, bound_for=to, spent=0, course=fleet.course[1:])
        if staying:
            queues.interrupt(week, fleet, "Some of its ships failed to jump.")


def _watch(week: Week, fleet: StarFleet, to: Hex, going: Sequence[str]) -> None:
    """A jump flash gives size and direction, but never distance."""
    ships = week.forces[fleet.side].ships
    tons = watching.roughly(sum(week.kind(fleet.side, ships[name]).design.tons for name in going))
    heading = DIRECTIONS[(to - fleet.at).stretched(1) if to != fleet.at else Hex(0, -1)]
    others = [side for side in week.onlookers(fleet.at) if side != fleet.side]
    week.tell_each(others, fleet.at, Departed(fleet.side, tons, heading))
