"""Playing orders on what one side knows, so that checks and forecasts come from the rules that will be played."""

from collections.abc import Iterator
from math import floor

from campaign.rules import organisation, queues
from campaign.rules.events import Halted, News, listed
from campaign.rules.forecasting import Log
from campaign.rules.ledger import CREDITS, balances
from campaign.rules.sea import passage, rations, sequence
from campaign.rules.sea.events import Hungry, Loaded, Sailed, Starved
from campaign.rules.sea.orders import Sail, SeaOrders
from campaign.rules.sea.shapes import Leg, SeaForecast, SeaPreview, SeaView
from campaign.rules.sea.stores import FUEL
from campaign.rules.sea.view import on_paper
from campaign.rules.sea.watch import SeaFleet, Watch
from campaign.rules.sea.words import task_words
from campaign.rules.shapes import Forecast
from campaign.rules.state import ORDERS
from tabletop.rules.ruleset import Problem

HORIZON = 63
"""Turns. A fleet that repeats its tasks is followed once round."""


def coming_turn(view: SeaView, order: SeaOrders) -> tuple[Watch, list[Problem]]:
    """With the orders given, and supposing that the battles now being fought are won."""
    watch = on_paper(view.charter, view.known)
    watch.now, watch.clashes = watch.now + 1, ()
    faults = organisation.obey(watch, view.side, view.seat, order.form, order.fleets)
    problems = [Problem(reason, ORDERS, fleet) for fleet, reason in faults]
    watch.records.clear()
    return watch, problems


def check(view: SeaView, phase: str, order: SeaOrders) -> list[Problem]:
    """A task is illegal if it is sure to fail this turn, or leads where the fleet cannot go."""
    if view.side not in view.known.forces or order == SeaOrders():
        return []
    watch, problems = coming_turn(view, order)
    fleets = watch.forces[view.side].fleets
    tasked = {name: each.tasks for name, each in order.fleets.items() if each.tasks and name in fleets}
    for name, tasks in tasked.items():
        reasons = (passage.why_no_way(watch, fleets[name], task.to) for task in tasks if isinstance(task, Sail))
        problems += (Problem(f"{name}: {reason}", ORDERS, name) for reason in dict.fromkeys(reasons) if reason)
    unsure = {p.subject for p in problems} | {
        f.name for f in fleets.values() for c in view.known.clashes if c.at == f.at
    }
    sequence.work(watch, closing=False)
    for event in (record.event for record in watch.records):
        if isinstance(event, Halted) and event.fleet in tasked.keys() - unsure:
            problems.append(Problem(f"{event.fleet}: {event.reason}", ORDERS, event.fleet))
    return problems


def _sail(watch: Watch, log: Log[Leg], fleet: SeaFleet) -> None:
    if (fleet.side, fleet.name) not in watch.legs or not (leg := watch.legs[fleet.side, fleet.name])[1]:
        return
    pace, way = leg
    passed = any(isinstance(record.event, Loaded) for record in watch.records)
    passage.make_good(watch, (fleet.side, fleet.name), len(way), way[-1])
    stage = Leg(
        start=fleet.at,
        to=way[-1],
        place=watch.label(way[-1]),
        way=tuple(way),
        arrives=watch.now,
        refuel="replenishes under way" if passed else None,
        speed=floor(pace.speed),
        fuel=sum(hull.stores.get(FUEL, 0) for hull in watch.ships(fleet)),
    )
    log.route.append(stage)
    if towed := pace.towed(fleet.ships):
        log.warnings.append(f"{listed(towed)} will have to be towed.")


def _turn(watch: Watch, log: Log[Leg]) -> bool:
    """Returns whether the fleet has more to do."""
    side, name = log.fleet.side, log.fleet.name
    fleets = watch.forces[side].fleets
    for watch.closing in (False, True):
        queues.work(watch, fleets[name], sequence.perform)
        _sail(watch, log, fleets[name])
    log.price -= balances(watch.lines.pop(side, ())).get(CREDITS, 0)
    rations.feed(watch, fleets[name])
    for event in (record.event for record in watch.records if isinstance(record.event, News)):
        if isinstance(event, Hungry):
            log.warnings.append(f"Rations will run out in {listed(event.ships)} in turn {watch.now}.")
        elif not isinstance(event, Sailed | Starved):
            log.note(watch, event, watch.now)
    watch.records.clear()
    watch.lines.clear()
    return bool(fleets[name].tasks and not fleets[name].halted)


def _prospects(watch: Watch, fleet: SeaFleet) -> Iterator[str]:
    """Of a fleet that ends away from a port."""
    ports = [at for at, port in watch.chart.harbours.items() if watch.port(fleet.side, at) and FUEL in port.sells]
    pace, needs = watch.pace(fleet), watch.needs(fleet)
    home = min((n for at in ports if (n := watch.chart.distance(fleet.at, at, needs)) is not None), default=0)
    if not pace.why_not and (left := pace.endurance()) is not None and left < home:
        yield f"At {watch.label(fleet.at)} it will have fuel for {left} hexes, and the nearest port is {home} away."
    turns = min(rations.turns_of_rations(sheet, hull) for sheet, hull in watch.crewed(fleet))
    if pace.rate and turns < home / pace.rate:
        yield f"At {watch.label(fleet.at)} it will have too few rations to reach a port."


def _forecast(watch: Watch, log: Log[Leg]) -> SeaForecast:
    log.warnings += _prospects(watch, watch.forces[log.fleet.side].fleets[log.fleet.name])
    return Forecast(**log.forecast(watch, task_words))


def forecast(view: SeaView, order: SeaOrders) -> SeaPreview:
    watch, problems = coming_turn(view, order)
    force = watch.forces[view.side]
    busy = logs = [Log[Leg](fleet) for fleet in force.fleets.values()]
    price = credits = 0
    while busy and watch.now < view.week + HORIZON:
        busy = [log for log in busy if _turn(watch, log)]
        force.credits += sequence.income(watch, view.side)
        if watch.now == view.week:
            price, credits = sum(log.price for log in logs), force.credits
        watch.now += 1
    return SeaPreview(
        fleets={log.fleet.name: _forecast(watch, log) for log in logs},
        price=price,
        credits=credits if logs else force.credits,
        warnings=tuple(problem.message for problem in problems),
    )
