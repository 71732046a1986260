"""The start of a sea campaign, and the order of a turn."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.rules import control, letters, post, queues, results, victory
from campaign.rules.forces import Force
from campaign.rules.intelligence import Intelligence
from campaign.rules.ledger import OPENING
from campaign.rules.sea import damage, encounters, lookouts, orders, passage, rations, supply
from campaign.rules.sea.orders import SeaOrders
from campaign.rules.sea.setup import SeaSetup
from campaign.rules.sea.watch import SeaFleet, SeaState, Watch
from tabletop.rules.dice import Dice

INCOME = "income"

_TASKS: Mapping[type, Callable[[Watch, SeaFleet, Any], None]] = {
    orders.Sail: passage.sail,
    orders.Replenish: supply.replenish,
    orders.Load: supply.load,
    orders.Unload: supply.unload,
    orders.Dock: damage.dock,
}


def perform(watch: Watch, fleet: SeaFleet, task: Any) -> None:
    _TASKS[type(task)](watch, fleet, task)


def start(setup: SeaSetup, dice: Dice) -> SeaState:
    sides = tuple(side.name for side in setup.charter.sides)
    blank = SeaState(turn=0, forces={}, intelligence=dict.fromkeys(sides, Intelligence()), playing=sides)
    watch = Watch(setup.charter, blank, dice)
    for side in sides:
        navy = setup.outfits[side]
        watch.forces[side] = Force(stipend=navy.stipend, designs=dict(navy.designs))
        watch.credit(side, navy.credits, OPENING)
        for at, stock in navy.depots:
            watch.store(side, at, stock, OPENING)
        for plan in navy.fleets:
            fleet = plan.fleet(side)
            for hull in plan.ships:
                watch.put(fleet, hull, OPENING)
    post.begin(watch, by_ship=False)
    return watch.state()


def income(watch: Watch, side: str) -> int:
    ports = (watch.port(side, at) for at in watch.held_by(side))
    return watch.forces[side].stipend + sum(port.income for port in ports if port)


def work(watch: Watch, *, closing: bool) -> None:
    watch.closing, watch.cut_off = closing, frozenset(control.blockaded(watch))
    for fleet in watch.fleets():
        if not watch.is_contested(fleet.at):
            queues.work(watch, fleet, perform)


def play(watch: Watch, given: Mapping[str, SeaOrders]) -> None:
    """The orders are by seat."""
    watch.now += 1
    letters.take(watch, given)
    work(watch, closing=False)
    passage.move_all(watch)
    results.forget(watch)
    encounters.open_meetings(watch)
    work(watch, closing=True)
    for fleet in watch.fleets():
        rations.feed(watch, fleet)
    control.change_hands(watch)
    for side in watch.playing:
        watch.credit(side, income(watch, side), INCOME)
    victory.judge(watch, watch.charter.goals, watch.options.turns)
    lookouts.forget(watch)
    post.publish(watch)
