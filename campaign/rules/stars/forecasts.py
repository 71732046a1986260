"""What a side's queues come to, week by week, if nothing goes wrong."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from campaign.rules.events import News, listed
from campaign.rules.forecasting import Log
from campaign.rules.ledger import CREDITS, balances, money
from campaign.rules.stars import accounts, arrivals, budgets, departures, refuelling, sequence
from campaign.rules.stars.drives import drives_of
from campaign.rules.stars.events import SOURCES, Arrived, RanDry, Refuelled, Stocked
from campaign.rules.stars.orders import Jump, Orders, Travel
from campaign.rules.stars.rehearsal import Rehearsal, coming_week, give
from campaign.rules.stars.shapes import BuildQuote, ForceView, Forecast, Preview, Stage, View
from campaign.rules.stars.ships import Job
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.words import task_words
from campaign.rules.stars.yard_events import WorkBegun, WorkDone
from campaign.rules.state import ORDERS
from shipyard.rules.digits import counted, times

HORIZON, CIRCUIT_HORIZON = 104, 12
"""Weeks."""


class _Log(Log[Stage]):
    lag: int = 0
    """The weeks that orders take to reach the fleet."""
    shift: int = 0
    """From a week of the rehearsal to the real one: later for orders yet to arrive, and earlier for an old report."""
    undated: bool = False
    """It begins work whose time the dice decide."""
    refuel: str | None = None


def _note(week: Rehearsal, log: _Log) -> None:
    """Move what the week has told and booked so far into a fleet's log."""
    when = week.now + log.shift
    for event in (record.event for record in week.records if log.fleet.side in record.seen_by):
        assert isinstance(event, News)
        if isinstance(event, RanDry):
            log.warnings.append(f"{listed(event.ships)} will run dry in week {when}.")
        elif not isinstance(event, Arrived):
            log.note(week, event, when)
        if isinstance(event, Refuelled):
            log.refuel = SOURCES[event.source]
        elif isinstance(event, Stocked) and event.short:
            log.warnings.append(f"In week {when} it will still lack {listed(event.short, 9)}.")
        elif isinstance(event, WorkBegun) and event.weeks is None:
            log.undated = True
        elif isinstance(event, WorkDone) and event.job is not Job.BUILDING and log.done:
            log.done = when
    booked = (line for line in week.lines.pop(log.fleet.side, ()) if line.reason != Job.BUILDING)
    log.price -= balances(booked).get(CREDITS, 0)
    week.records.clear()


def _fly(week: Rehearsal, log: _Log, fleet: StarFleet) -> None:
    """The fleet is in jump. Bring it out, and log the stage."""
    assert fleet.bound_for is not None
    side, to, task = fleet.side, fleet.bound_for, fleet.tasks[0] if fleet.tasks else None
    running = isinstance(task, Jump | Travel) and task.running
    ships = drives_of(week, fleet).starships
    clean = departures.chance_of_no_mishap(week, ships, running=running)
    arrivals.emerge(week, fleet, to)
    stage = Stage(
        start=fleet.at,
        to=to,
        place=week.label(to),
        parsecs=fleet.at.distance(to),
        arrives=week.now + log.shift,
        refuel=log.refuel,
        fuel=drives_of(week, week.forces[side].fleets[fleet.name]).tanks.aboard,
        clean=clean,
    )
    log.route.append(stage)
    log.refuel = None
    if clean < 1:
        causes = ["unrefined fuel"] * any(ship.unrefined for _, ship in ships)
        causes += ["an overdue overhaul"] * any(ship.months_overdue(week.now) for _, ship in ships)
        cause = f", with {listed(causes)}" if causes else ""
        log.warnings.append(f"The jump to {stage.place} has a {1 - clean:.0%} chance of a mishap{cause}.")
    if isinstance(task, Travel) and to != task.to and week.hostile(side, week.holder(to)):
        log.warnings.append(f"The route stops at {stage.place}, which {week.holder(to)} holds.")
    for seen in week.intelligence[side].sightings.get(to, ()):
        if seen.gone is None and week.hostile(side, seen.side):
            ships_seen = counted(seen.ships, "ship")
            log.warnings.append(f"{seen.side} had {ships_seen} at {stage.place} in week {seen.turn}.")


def _play(week: Rehearsal, logs: dict[str, _Log], side: str, net: int) -> list[str]:
    """One week for each fleet that has anything to do. Returns those that will have more."""
    fleets, busy = week.forces[side].fleets, []
    for closing in (False, True):
        week.closing = closing
        for name, log in logs.items():
            if name not in fleets:
                continue
            (sequence.close_fleet if closing else sequence.open_fleet)(week, fleets[name])
            _note(week, log)
            if name in fleets and fleets[name].bound_for is not None:
                _fly(week, log, fleets[name])
    week.credit(side, net, "")
    week.lines.clear()
    for name, log in logs.items():
        fleet = fleets.get(name)
        circling = log.fleet.circuit and len(log.route) + len(log.lines) >= CIRCUIT_HORIZON
        if fleet and (fleet.tasks or fleet.circuit or _awaits_the_yard(week, log)) and not (fleet.halted or circling):
            busy.append(name)
    return busy


def _awaits_the_yard(week: Rehearsal, log: _Log) -> bool:
    """A task ends once its work is booked, but the fleet is not done until the work is."""
    fleet = week.forces[log.fleet.side].fleets.get(log.fleet.name)
    return bool(log.done and fleet and any(ship.in_yard and not ship.is_unfinished for ship in week.ships(fleet)))


def _forecast(week: Rehearsal, log: _Log) -> Forecast:
    if fleet := week.forces[log.fleet.side].fleets.get(log.fleet.name):
        log.warnings += _stranding(week, fleet)
    if log.undated or _awaits_the_yard(week, log):
        log.done = None
    if log.lag:
        log.warnings.insert(0, f"Orders take {counted(log.lag, 'week')} to reach it, and it may have moved on.")
    return Forecast(**log.forecast(week, task_words))


def _stranding(week: Rehearsal, fleet: StarFleet) -> list[str]:
    """Of a fleet that ends where it can get no fuel."""
    if not week.active(fleet) or refuelling.keeps_station(week, fleet):
        return []
    drives, place = drives_of(week, fleet), week.label(fleet.at)
    tanks = drives.tanks
    if not tanks.per_week:
        return []
    stuck = " It will have too little to jump out." * bool(drives.jump and not drives.reach)
    power = f"run dry {counted(tanks.aboard // tanks.per_week, 'week')} later" if tanks.aboard else "be dry"
    return [f"It can get no fuel at {place}, and will {power}.{stuck}"]


def _spend_the_budget(week: Rehearsal, view: View) -> list[str]:
    """As the week will, if the draft does not. Returns the warning."""
    if not (budget := week.budgets.get(view.side)):
        return []
    if budget != view.budgets[view.side]:
        more = any(not each.why_not for each in budgets.quotes(week, view.side))
        return [f"{money(budget.credits)} of the budget for a starting fleet is unspent, and will be lost."] * more
    if not (usual := [times(each.count, each.design) for each in budgets.buy_the_usual(week, view.side)]):
        return [f"The budget of {money(budget.credits)} for a starting fleet is unspent, and will be lost."]
    return [f"Unless you choose your own starting fleet, the budget will buy {listed(usual, 9)}."]


def _new_upkeep(week: Rehearsal, view: View) -> int:
    """Of a starting fleet that is being bought."""
    had, fleets = view.known.forces[view.side].ships, week.forces[view.side].fleets.values()
    new = (replace(fleet, ships=tuple(name for name in fleet.ships if name not in had)) for fleet in fleets)
    return sum(cost for fleet in new for cost in accounts.upkeep(week, fleet, week.now).values())


def _open_log(week: Rehearsal, own: ForceView, fleet: StarFleet, order: Orders) -> _Log:
    """A queue that the draft leaves alone has been going on since the fleet's last report."""
    lag, given = week.lag(fleet.side, fleet.at), order.fleets.get(fleet.name)
    heard = next((each for each in own.fleets if each.name == fleet.name), None)
    if heard is None or (given and (given.tasks is not None or heard.halted)):
        return _Log(fleet, lag=lag, shift=lag)
    return _Log(fleet, lag=lag, shift=heard.dated + 1 - week.now)


def _far_yards(week: Rehearsal, side: str, quotes: list[BuildQuote]) -> Iterator[str]:
    for quote in quotes:
        if quote.weeks and (lag := week.lag(side, quote.order.at)):
            delay = f"The order takes {counted(lag, 'week')} to reach {week.label(quote.order.at)}"
            yield f"{delay}, so the {quote.order.design} will be ready in week {week.now + lag + quote.weeks - 1}."


def preview(view: View, draft: dict[str, Any]) -> Preview:
    if view.side not in view.known.forces:
        return Preview(fleets={}, builds=(), price=0, credits=0, warnings=())
    week, side = coming_week(view), view.side
    order = draft.get(ORDERS, Orders())
    problems, quotes = give(week, view, order)
    budget, warnings = week.budgets.get(side), [problem.message for problem in problems]
    warnings += (*_spend_the_budget(week, view), *_far_yards(week, side, quotes))
    week.records.clear()
    week.lines.clear()
    force, own = week.forces[side], next(each for each in view.forces if each.side == side)
    net = own.income - own.upkeep - _new_upkeep(week, view)
    logs = {name: _open_log(week, own, fleet, order) for name, fleet in force.fleets.items()}
    busy = _play(week, logs, side, net)
    credits = force.credits
    while busy and week.now < view.week + HORIZON:
        week.now += 1
        working = (
            name for name in logs if name in force.fleets and any(s.works for s in week.ships(force.fleets[name]))
        )
        busy = _play(week, {name: logs[name] for name in dict.fromkeys((*busy, *working))}, side, net)
    instalments = sum(min(w.weekly, w.owed) for ship in force.ships.values() for w in ship.works)
    if credits < 0:
        warnings.append(f"The treasury will be overdrawn by {money(-credits)} at the end of this week.")
    elif net < instalments and (weeks := credits // (instalments - net)) < CIRCUIT_HORIZON:
        warnings.append(f"At this rate the treasury will be empty in {counted(weeks + 1, 'week')}.")
    return Preview(
        fleets={name: _forecast(week, log) for name, log in logs.items()},
        builds=tuple(quotes),
        price=own.credits + net - credits,
        credits=credits,
        warnings=tuple(warnings),
        budget=budget,
    )
