"""The legal options at a stop, with their odds."""

from collections.abc import Sequence

from combat.rules.surface import fire_orders, helm, house
from combat.rules.surface.aiming import coverage
from combat.rules.surface.craft import Craft
from combat.rules.surface.damage_control import forecast, is_needed
from combat.rules.surface.gear import gear_choices, tow_fault
from combat.rules.surface.geometry import Run
from combat.rules.surface.offers import Choices, FireChoice, PlotChoice
from combat.rules.surface.orders import FireOrder, Plot
from combat.rules.surface.seat_orders import ordered
from combat.rules.surface.setup import Phase
from combat.rules.surface.view import View
from shipyard.rules.vessels.vessel import Kind


def choices(view: View, phases: Sequence[str]) -> Choices:
    targets = view.targets()
    runs = {target.id: helm.holding_on(view.options, target) for target in targets}
    plots, fires = (ordered(view, phase) if phase in phases else {} for phase in Phase)
    sheets = {id: each.sheet.weapons for id, each in (view.ships | view.contacts).items() if not each.fate}
    covers = {weapons: [coverage(view.options, weapon) for weapon in weapons] for weapons in set(sheets.values())}
    return Choices(
        plot={id: _plot(view, craft, runs) for id, craft in plots.items()},
        fire={
            id: FireChoice(
                held=fire_orders.held(craft),
                aims=fire_orders.aims(craft, fire_orders.near_lines(view, craft, targets)),
                drops=fire_orders.drops(view, craft),
                abandon=view.options.abandon_ship,
            )
            for id, craft in fires.items()
        },
        coverage={id: covers[weapons] for id, weapons in sheets.items()},
        forecasts={id: forecast(c, FireOrder()) for id, c in view.ships.items() if not c.fate and is_needed(c)},
        ahead={id: run.end for id, run in runs.items()},
    )


def _levels(craft: Craft) -> dict[str, int]:
    return {"Surface": 0, "Periscope depth": -house.PERISCOPE_DEPTH} if craft.sheet.kind is Kind.SUBMARINE else {}


def _plot(view: View, craft: Craft, runs: dict[str, Run]) -> PlotChoice:
    limits = helm.nearest_legal(view, craft, Plot())[1]
    lying = (friend for friend in view.ships.values() if not friend.speed or friend.tug)
    return PlotChoice(
        limits=limits,
        held=helm.held(craft),
        gear=gear_choices(craft),
        tows=[friend.id for friend in lying if not tow_fault(craft, friend)],
        quarries=[id for id, run in runs.items() if helm.homing(craft, limits.most_run, run)],
        levels={name: height for name, height in _levels(craft).items() if limits.lowest <= height <= limits.highest},
    )
