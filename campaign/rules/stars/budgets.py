"""Buying a starting fleet, as Trillion Credit Squadron has it, with the first week's orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.rules import post
from campaign.rules.ledger import money
from campaign.rules.stars import building, ports
from campaign.rules.stars.orders import Build, Payment
from campaign.rules.stars.shapes import BuildQuote
from campaign.rules.stars.ships import Class, class_of, credits
from campaign.rules.stars.state import Budget
from campaign.rules.stars.week import Week
from campaign.rules.stars.yard_events import Bought
from campaign.rules.turn import Hindrance
from shipyard.rules.crew import Crew
from shipyard.rules.design import Service

STARTING_FLEET = "starting fleet"
OLDER_PERCENT = 20
"""Of the budget, for ships that are at least a tech level behind."""
MOST_OF_A_CLASS = 100


def from_taxes(week: Week, side: str) -> Budget | None:
    worlds, options = [week.chart.worlds[at] for at in week.held_by(side)], week.options
    yearly = sum(ports.naval_budget(world, at_war=False) * max(0, ports.money_value(world)) for world in worlds)
    whole = yearly * options.fleet_years * options.budget_percent // 100**2
    if not (whole and week.sides[side].taxes):
        return None
    best = max(world.tech_level for world in worlds)
    return Budget(credits=whole, tech_level=best, newest=whole * (100 - OLDER_PERCENT) // 100)


def _funds(budget: Budget, tech_level: int) -> int:
    return min(budget.credits, budget.newest) if tech_level == budget.tech_level else budget.credits


def _with_tanks(kind: Class, *, first: bool) -> int:
    return building.hull_price(kind, first=first) + credits(kind.sheet.bill.drop_tanks)


def _price(week: Week, side: str, order: Build) -> int:
    """Raises Hindrance."""
    if not (budget := week.budgets.get(side)):
        raise Hindrance("You have no budget for a starting fleet. One lasts for the first week alone.")
    kind = building.ordered_class(week, side, order)
    level, first = kind.design.tech_level, building.is_first(week, side, order)
    if order.double_yard or order.extra_percent:
        raise Hindrance("A starting fleet is ready at once, so it cannot be hurried.")
    if budget.tech_level is not None and level > budget.tech_level:
        raise Hindrance(f"The {kind.design.name} class is TL{level}, and your best world is TL{budget.tech_level}.")
    price = _with_tanks(kind, first=first) + (order.count - 1) * _with_tanks(kind, first=False)
    if price > (funds := _funds(budget, level)):
        older = f" for TL{level}, since a fifth of it is for older ships" * (funds < budget.credits)
        raise Hindrance(f"It costs {money(price)}, and the budget has {money(funds)}{older}.")
    return price


def quote(week: Week, side: str, order: Build) -> BuildQuote:
    try:
        return BuildQuote(order=order, price=_price(week, side, order))
    except Hindrance as hindrance:
        return BuildQuote(order=order, why_not=str(hindrance))


def quotes(week: Week, side: str) -> Iterator[BuildQuote]:
    """For one of each design, at the side's headquarters."""
    if side in week.budgets and (at := post.headquarters(week, side)):
        for key in week.forces[side].designs:
            yield quote(week, side, Build(design=key, at=at, pay=Payment.BUDGET))


def buy(week: Week, side: str, order: Build) -> None:
    price, budget, design = _price(week, side, order), week.budgets[side], week.forces[side].designs[order.design]
    newest = budget.newest - price * (design.tech_level == budget.tech_level)
    week.budgets[side] = replace(budget, credits=budget.credits - price, newest=min(newest, budget.credits - price))
    fleet = building.berth(week, side, order.at, f"{week.label(order.at)} Squadron")
    ship = building.fitted_out(week, side, order.name or design.name, order.design, Crew())
    names = tuple(building.launch(week, fleet, ship, STARTING_FLEET) for _ in range(order.count))
    week.tell(side, order.at, Bought(names, price))


def buy_the_usual(week: Week, side: str) -> list[Build]:
    """House: each class of warship, from the dearest down, takes half of what is left, and the last all of it."""
    designs, bought = week.forces[side].designs, []
    warships = [
        each.order
        for each in sorted(quotes(week, side), key=lambda each: -each.price)
        if not each.why_not
        and (kind := class_of(designs[each.order.design])).is_starship
        and kind.silhouette.armed
        and kind.design.service is not Service.CIVILIAN
    ]
    for order in warships:
        kind = class_of(designs[order.design])
        funds = _funds(week.budgets[side], kind.design.tech_level) // (1 if order is warships[-1] else 2)
        counts = range(max(1, min(MOST_OF_A_CLASS, funds // _with_tanks(kind, first=False))), 0, -1)
        orders = (replace(order, count=count) for count in counts)
        if most := next((some for some in orders if not quote(week, side, some).why_not), None):
            buy(week, side, most)
            bought.append(most)
    return bought
