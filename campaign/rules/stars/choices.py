"""What each fleet and yard can do this week, with prices, and why the rest cannot be done."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from campaign.rules import organisation
from campaign.rules.events import News
from campaign.rules.shapes import Ware
from campaign.rules.stars import budgets, building, damage_bills, orders, ports, refits, sequence, stowage, yards
from campaign.rules.stars.drives import drives_of
from campaign.rules.stars.events import Stocked
from campaign.rules.stars.forecasts import preview
from campaign.rules.stars.goods import MEASURES
from campaign.rules.stars.orders import Build, Payment, StarTask
from campaign.rules.stars.refuelling import Bunkers
from campaign.rules.stars.rehearsal import Rehearsal, coming_week, give
from campaign.rules.stars.setup import Upkeep
from campaign.rules.stars.shapes import BuildQuote, Choices, FleetChoices, Forecast, Offer, Preview, View, YardChoices
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.words import STANCES, task_words
from campaign.rules.stars.yard_events import WorkBegun
from campaign.rules.state import ORDERS
from campaign.rules.turn import Busy, Delayed, Hindrance
from shipyard.rules import retrofit
from shipyard.rules.design import Service
from tabletop.rules.hexes import Hex

MOST_YARDS = 8
MOST_BY_SHIP = 12
"""Offers of one kind for single ships. Any other ship can be named in a task all the same."""
LONGEST = 200


def offer(view: View, fleet: StarFleet, task: StarTask, idle: str, label: str = "") -> Offer:
    """`idle` is why there is no use in a task that would do nothing."""
    week = coming_week(view)
    label, force, waiting = label or task_words(task, week.label), week.forces[fleet.side], False
    before, fleet = force.credits, week.amend(fleet, spent=0)
    try:
        while fleet.spent < LONGEST:
            try:
                sequence.perform(week, fleet, task)
                break
            except Delayed:
                waiting = True
                break
            except Busy:
                fleet = week.amend(fleet, spent=fleet.spent + 1)
    except Hindrance as hindrance:
        return Offer(label=label, task=task, why_not=str(hindrance))
    events = [record.event for record in week.records if isinstance(record.event, News)]
    times = [fleet.spent, *(event.weeks for event in events if isinstance(event, WorkBegun))]
    lines = [event.would(week.label(fleet.at)) for event in events]
    if all(isinstance(event, Stocked) and not event.goods for event in events):
        lines, idle = [], " ".join(lines) or idle
    lines += ["The yard is full, so some ships will wait their turn."] * waiting
    return Offer(
        label=label,
        task=task,
        price=before - force.credits,
        weeks=None if None in times else max(filter(None, times), default=0),
        lines=tuple(lines),
        why_not=None if lines or fleet.spent else idle,
    )


def _refuelling(view: View, week: Rehearsal, fleet: StarFleet) -> Iterator[Offer]:
    for supply in Bunkers(week, fleet).supplies(fleet.at):
        each = offer(view, fleet, orders.Refuel(source=supply.source), supply.why_not or "The tanks are full.")
        risky = not supply.clean and not each.why_not
        yield replace(each, lines=(*each.lines, "Unrefined fuel makes every jump a risk.")) if risky else each


def _yard_work(view: View, week: Rehearsal, fleet: StarFleet) -> Iterator[Offer]:
    ships, designs = week.crewed(fleet), week.forces[fleet.side].designs
    yield offer(view, fleet, orders.Overhaul(), "No starship here has gone a quarter without one.")
    if any(kind.drop_tanks and ship.tanks is None for kind, ship in ships):
        yield offer(view, fleet, orders.FitTanks(), "")
    fixed = [ship for kind, ship in ships if not retrofit.why_not(kind.design)]
    if ships and not fixed:
        yield Offer(label="Flexible batteries", task=orders.Retrofit(), why_not=retrofit.why_not(ships[0][0].design))
    for ship in fixed[:MOST_BY_SHIP]:
        name, busy = ship.name, f"{ship.name} is being changed already."
        yield offer(view, fleet, orders.Retrofit(ships=(name,)), busy, f"Flexible batteries for {name}, by the yard")
        crewed, label = orders.CrewRetrofit(ship=name), f"Flexible batteries for {name}, by its crew"
        yield (bought := offer(view, fleet, crewed, busy, label))
        written = offer(view, fleet, replace(crewed, write_software=True), busy, f"{label}, who write the software")
        if not written.why_not and (bought.why_not or written.price < bought.price):
            yield written
        for _, donor in [(k, s) for k, s in ships if k.profile.flexible and s is not ship][:2]:
            label = f"Flexible batteries for {name}, with parts from {donor.name}"
            if not (salvaged := offer(view, fleet, replace(crewed, salvage=donor.name), busy, label)).why_not:
                yield replace(
                    salvaged, lines=(*salvaged.lines, "Each set of parts that survives removal costs nothing.")
                )
    for old in dict.fromkeys(ship.design for _, ship in ships):
        names = tuple(ship.name for _, ship in ships if ship.design == old)
        for key, design in designs.items():
            if refits.is_worth_offering(designs[old], design):
                yield offer(view, fleet, orders.Refit(ships=names, design=key), "That refit is in hand.")
    yield offer(view, fleet, orders.LayUp(), "No ship is in service.")
    if len(ships) < len(fleet.ships):
        yield offer(view, fleet, orders.Recommission(), "No ship is laid up.")


def _others(view: View, week: Rehearsal, fleet: StarFleet) -> Iterator[Offer]:
    if week.world(fleet.at) and not ports.is_home(week, fleet.side, fleet.at):
        yield offer(view, fleet, orders.Bombard(), "")
    if any(kind.design.service is not Service.MILITARY for kind, _ in week.crewed(fleet)):
        yield offer(view, fleet, orders.Hire(), "There is no room for more.")
    if any(ship.cargo for ship in week.active(fleet)):
        yield offer(view, fleet, orders.Sell(), "")
    if not ports.why_closed(week, fleet.side, fleet.at, ports.YARDS):
        yield from (offer(view, fleet, orders.SellShips(ships=(name,)), "") for name in fleet.ships[-MOST_BY_SHIP:])


def _wares(week: Rehearsal, fleet: StarFleet) -> Iterator[Ware]:
    ships = week.crewed(fleet)
    for good in MEASURES:
        reason = ports.why_not_sold(week, fleet.side, fleet.at, good)
        room = 0 if reason else sum(stowage.room_for(kind, ship, good) for kind, ship in ships)
        yield Ware(good=good, price=ports.price(week, fleet.side, fleet.at, good), room=room, why_not=reason)


def _repair_all(view: View, week: Rehearsal, fleet: StarFleet) -> Offer:
    """With each ship's damage."""
    repair = offer(view, fleet, orders.Repair(), "Nothing needs repair, and no overhaul is near.")
    bills = [(ship.name, list(damage_bills.bills(kind, ship.condition))) for kind, ship in week.crewed(fleet)]
    lines = [f"{name}: {', '.join(bill.label for bill in each)}." for name, each in bills if each]
    return replace(repair, lines=(*repair.lines, *lines[:MOST_BY_SHIP]))


def _fleet(view: View, week: Rehearsal, fleet: StarFleet, forecast: Forecast) -> FleetChoices:
    drives, others = drives_of(week, fleet), week.forces[fleet.side].fleets.values()
    laden = any(ship.tanks is not None for ship in week.ships(fleet))
    away = "It is in jump space." if fleet.bound_for is not None else None
    choices = FleetChoices(
        why_not=organisation.why_not_commanded(fleet, view.seat),
        jump=drives.jump,
        reach_dropping=drives_of(week, fleet, dropping=True).reach if laden and not away else 0,
        reach=0 if away else drives.reach,
        why_no_jump=away or drives.why_not or (None if drives.reach else "It has too little fuel for a parsec."),
        fuel_per_parsec=drives.tanks.per_parsec,
        fuel_per_week=drives.tanks.per_week,
        refuel=(),
        restock=Offer(label="Restock all", task=orders.Restock(), why_not=away),
        repair=Offer(label="Repair all", task=orders.Repair(), why_not=away),
        yard=(),
        other=(),
        wares=(),
        neighbours=(),
        forecast=forecast,
    )
    if away:
        return choices
    return replace(
        choices,
        refuel=tuple(_refuelling(view, week, fleet)),
        restock=offer(view, fleet, orders.Restock(), "Every ship has its full load."),
        repair=_repair_all(view, week, fleet),
        yard=tuple(_yard_work(view, week, fleet)),
        other=tuple(_others(view, week, fleet)),
        wares=tuple(_wares(week, fleet)),
        neighbours=tuple(f.name for f in others if f.at == fleet.at and f.bound_for is None and f.name != fleet.name),
    )


def yard_places(week: Rehearsal, side: str) -> list[Hex]:
    worlds = week.chart.worlds
    own = [at for at in week.held_by(side) if week.starport(at) in ports.YARDS]
    own.sort(key=lambda at: (worlds[at].starport, -worlds[at].tech_level, -ports.yard_capacity(worlds[at]), at))
    visited = [f.at for f in week.forces[side].fleets.values() if not ports.why_closed(week, side, f.at, ports.YARDS)]
    return list(dict.fromkeys([*own[:MOST_YARDS], *visited[:MOST_YARDS]]))


def _yard(week: Rehearsal, side: str, at: Hex) -> YardChoices:
    world, room = week.chart.worlds[at], yards.free_tons(week, side, at)

    def quotes(pay: Payment) -> tuple[BuildQuote, ...]:
        builds = (Build(design=key, at=at, pay=pay) for key in week.forces[side].designs)
        return tuple(building.quote(week, side, each, room) for each in builds)

    return YardChoices(
        at=at,
        place=week.label(at),
        starport=world.starport,
        tech_level=world.tech_level,
        capacity=ports.yard_capacity(world),
        free=max(0, room),
        quotes=quotes(Payment.INSTALMENTS),
        mortgages=quotes(Payment.MORTGAGE) if week.options.upkeep is Upkeep.RUNNING_COSTS else (),
    )


def choices(view: View, phases: Sequence[str]) -> Choices:
    if not phases or view.side not in view.known.forces:
        return Choices(stances=STANCES)
    week, forecasts = coming_week(view), preview(view, {}).fleets
    fleets = week.forces[view.side].fleets
    return Choices(
        fleets={name: _fleet(view, week, fleet, forecasts[name]) for name, fleet in fleets.items()},
        yards=tuple(_yard(week, view.side, at) for at in yard_places(week, view.side)),
        purchases=tuple(budgets.quotes(week, view.side)),
        stances=STANCES,
    )


def preview_with_choices(view: View, draft: dict[str, Any]) -> Preview:
    seen, forms = preview(view, draft), draft.get(ORDERS, orders.Orders()).form
    if not forms or not seen.fleets:
        return seen
    before, week = view.known.forces[view.side].fleets, coming_week(view)
    give(week, view, orders.Orders(form=forms))
    formed = View(**asdict(view))
    formed.charter, formed.known = view.charter, replace(view.known, forces=week.forces)
    fleets = week.forces[view.side].fleets
    changed = [fleet for name, fleet in fleets.items() if name not in before or before[name].ships != fleet.ships]
    return replace(seen, choices={each.name: _fleet(formed, week, each, seen.fleets[each.name]) for each in changed})
