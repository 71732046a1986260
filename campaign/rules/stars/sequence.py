"""The order of a week, from the orders to the news."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.rules import control, letters, post, queues, results, victory, watching
from campaign.rules.events import Miscarried
from campaign.rules.stars import (
    accounts,
    arrivals,
    budgets,
    building,
    drop_tanks,
    encounters,
    fares,
    orders,
    refits,
    refuelling,
    retrofits,
    sieges,
    trade,
    travel,
    works,
    yards,
)
from campaign.rules.stars.orders import Build, Orders, Payment
from campaign.rules.stars.state import Commission, StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.turn import Hindrance

_TASKS: Mapping[type, Callable[[Week, StarFleet, Any], None]] = {
    orders.Travel: travel.travel,
    orders.Jump: travel.jump,
    orders.Refuel: refuelling.refuel,
    orders.Bombard: sieges.bombard,
    orders.Restock: trade.restock,
    orders.Buy: trade.buy,
    orders.Sell: trade.sell,
    orders.SellShips: trade.sell_ships,
    orders.Hire: fares.hire,
    orders.FitTanks: drop_tanks.fit,
    orders.Repair: yards.repair,
    orders.Overhaul: yards.overhaul,
    orders.Refit: refits.refit,
    orders.Retrofit: retrofits.at_a_yard,
    orders.CrewRetrofit: retrofits.by_the_crew,
    orders.LayUp: yards.lay_up,
    orders.Recommission: yards.recommission,
}


def perform(week: Week, fleet: StarFleet, task: Any) -> None:
    _TASKS[type(task)](week, fleet, task)


def play(week: Week, given: Mapping[str, Orders]) -> None:
    """The orders are by seat."""
    week.now += 1
    week.survey()
    _take_orders(week, given)
    open_week(week)
    arrivals.arrive(week)
    watching.raise_alarms(week)
    results.forget(week)
    encounters.open_meetings(week)
    close_week(week)
    sieges.starve(week)
    control.change_hands(week)
    accounts.settle(week)
    victory.judge(week, week.charter.goals, week.options.weeks, open_ended=week.options.open_ended)
    post.publish(week)


def _take_orders(week: Week, given: Mapping[str, Orders]) -> None:
    """A budget for a starting fleet is spent for a side that orders nothing from it, and what is left is lost."""
    untouched = dict(week.budgets)
    for side, order in letters.take(week, given):
        for build in order.build:
            lag = 0 if build.pay is Payment.BUDGET else week.lag(side, build.at)
            week.commissions += (Commission(side, week.now + lag, build),)
    come = [each for each in week.commissions if each.due <= week.now and each.side in week.playing]
    week.commissions = tuple(each for each in week.commissions if each.due > week.now)
    for each in come:
        try:
            commission(week, each.side, each.order)
        except Hindrance as hindrance:
            week.tell(each.side, each.order.at, Miscarried(str(hindrance)))
    for side, budget in untouched.items():
        if side in week.playing and week.budgets[side] == budget:
            budgets.buy_the_usual(week, side)
    week.budgets = {}


def commission(week: Week, side: str, order: Build) -> None:
    (budgets.buy if order.pay is Payment.BUDGET else building.lay_down)(week, side, order)


def open_week(week: Week) -> None:
    week.closing = False
    week.survey()
    for fleet in week.fleets():
        open_fleet(week, fleet)


def open_fleet(week: Week, fleet: StarFleet) -> None:
    """It does what takes no time, and begins what does."""
    queues.work(week, fleet, perform)


def close_week(week: Week) -> None:
    week.closing = True
    week.survey()
    for fleet in week.fleets():
        if not week.is_contested(fleet.at):
            close_fleet(week, fleet)


def close_fleet(week: Week, fleet: StarFleet) -> None:
    """The yards do a week's work, the fleet finishes what it can, and its plants draw their fuel."""
    fleets = week.forces[fleet.side].fleets
    works.advance(week, fleets[fleet.name])
    if fleet.name in fleets and fleet.aloof != week.now:
        fares.land(week, fleets[fleet.name])
    queues.work(week, fleet, perform)
    now = fleets.get(fleet.name)
    if now and now.arrived != week.now and not refuelling.keeps_station(week, now):
        refuelling.draw_power(week, now)
