"""Each week's income and upkeep."""

from collections import Counter
from collections.abc import Container
from functools import lru_cache

from campaign.rules import control
from campaign.rules.stars import ports
from campaign.rules.stars.events import InDebt
from campaign.rules.stars.setup import Upkeep
from campaign.rules.stars.ships import MONTH, YEAR, Class
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from shipyard.rules.crew import Crew, Quality, Skill
from tabletop.rules.hexes import Hex

INCOME, STIPEND = "income", "stipend"
UPKEEP, SALARIES, LIFE_SUPPORT, BERTHING, MORTGAGE = "upkeep", "salaries", "life support", "berthing", "mortgage"

UPKEEP_PERCENT, ORDINARY_PERCENT = 10, 1
PILOT, NAVIGATOR, ENGINEER, STEWARD, MEDIC, GUNNER = 6_000, 5_000, 4_000, 3_000, 2_000, 1_000
"""A month."""
LIFE_SUPPORT_WEEKLY = 1_000
FIRST_WEEK_BERTH, LATER_WEEK_BERTH = 200, 700
MORTGAGE_SHARE = 240


@lru_cache(maxsize=1024)
def payroll(kind: Class, quality: Quality) -> int:
    """For a month. House: other officers are paid as navigators, and flight crew, troops and the rest as gunners."""
    people = kind.sheet.complement
    departments = (
        (people.engineering, ENGINEER),
        (people.service, STEWARD),
        (people.medical, MEDIC),
        (people.gunnery, GUNNER),
    )
    # A department of two or more has a chief, who is paid a tenth more.
    pay = sum(count * rate + (rate // 10 if count > 1 else 0) for count, rate in departments)
    pay += PILOT + (people.command - 1) * NAVIGATOR + (people.flight + people.other + people.troops) * GUNNER
    level = Crew(quality=quality).high_guard_level(Skill.PILOT)
    return pay * (10 + max(0, level - 1)) // 10


def upkeep(week: Week, fleet: StarFleet, coming: int) -> dict[str, int]:
    """By reason, for the week of that number."""
    costs = Counter[str]()
    in_port = fleet.bound_for is None and not ports.why_closed(week, fleet.side, fleet.at, ports.UNREFINED_FUEL)
    for ship in week.ships(fleet):
        kind = week.kind(fleet.side, ship)
        if ship.works and ship.is_unfinished:
            continue
        if week.options.upkeep is Upkeep.BUDGET:
            costs[UPKEEP] += kind.price * (UPKEEP_PERCENT if ship.active else ORDINARY_PERCENT) // (100 * YEAR)
            continue
        aboard = kind.profile.aboard - ship.condition.wounded if ship.active else 0
        costs[SALARIES] += payroll(kind, ship.crew.quality) * aboard // (kind.profile.aboard * MONTH)
        if not kind.design.small_craft:
            costs[LIFE_SUPPORT] += aboard * LIFE_SUPPORT_WEEKLY
            costs[BERTHING] += in_port * (FIRST_WEEK_BERTH if fleet.arrived == coming else LATER_WEEK_BERTH)
        if ship.mortgaged_until >= coming:
            costs[MORTGAGE] += kind.price // (MORTGAGE_SHARE * MONTH)
    return costs


def taxes(week: Week, side: str, cut_off: Container[Hex]) -> dict[Hex, int]:
    options, held = week.options, week.held_by(side) if week.sides[side].taxes else ()
    paying = (at for at in held if at not in cut_off and at not in week.razed)
    return {
        at: ports.weekly_tax(week.chart.worlds[at], options.at_war) * options.budget_percent // 100 for at in paying
    }


def settle(week: Week) -> None:
    """A blockaded world pays nothing. Where news is carried, so is each world's money."""
    cut_off = set(control.blockaded(week))
    for side in week.playing:
        force = week.forces[side]
        before, raised = force.credits, taxes(week, side, cut_off)
        for at, tax in raised.items() if week.posts else [(None, sum(raised.values()))]:
            week.credit(side, tax, INCOME, at=at)
        week.credit(side, force.stipend, STIPEND)
        for fleet in force.fleets.values():
            for reason, cost in upkeep(week, fleet, week.now).items():
                week.credit(side, -cost, reason, fleet.name, fleet.at)
        if force.credits < 0 <= before and not week.posts:
            week.tell(side, None, InDebt())
