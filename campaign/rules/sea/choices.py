"""What each fleet can do this turn, with prices, and why the rest cannot be done."""

from collections.abc import Collection, Sequence
from math import floor
from typing import Any

from msgspec.structs import replace

from campaign.rules import organisation
from campaign.rules.events import News
from campaign.rules.sea import sequence
from campaign.rules.sea.events import Loaded
from campaign.rules.sea.forecasts import coming_turn, forecast
from campaign.rules.sea.orders import Dock, Load, Replenish, SeaOrders, SeaTask, Unload
from campaign.rules.sea.shapes import SeaChoices, SeaFleetChoices, SeaForecast, SeaOffer, SeaPreview, SeaView
from campaign.rules.sea.stores import WARES
from campaign.rules.sea.view import on_paper
from campaign.rules.sea.watch import SeaFleet, Watch
from campaign.rules.sea.words import STANCES, task_words
from campaign.rules.shapes import Offer
from campaign.rules.state import ORDERS
from campaign.rules.turn import Busy, Hindrance

LONGEST = 500


def offer(before: Watch, fleet: SeaFleet, task: SeaTask, idle: str) -> SeaOffer:
    """`idle` is why there is no use in a task that would do nothing."""
    watch, label = on_paper(before.charter, before.state()), task_words(task, before.label)
    watch.cut_off, turns = before.cut_off, 0
    for turns in range(LONGEST):
        try:
            sequence.perform(watch, replace(fleet, spent=turns), task)
        except Busy:
            continue
        except Hindrance as hindrance:
            return Offer(label=label, task=task, why_not=str(hindrance))
        break
    events = [record.event for record in watch.records if isinstance(record.event, News)]
    if not turns and any(isinstance(event, Loaded) for event in events):
        idle = "Nothing that it lacks can be had here."
    return Offer(
        label=label,
        task=task,
        price=before.forces[fleet.side].credits - watch.forces[fleet.side].credits,
        weeks=turns,
        lines=tuple(event.would(watch.label(fleet.at)) for event in events if turns),
        why_not=None if turns else idle,
    )


def _fleet(view: SeaView, watch: Watch, fleet: SeaFleet, foreseen: SeaForecast) -> SeaFleetChoices:
    pace, others = watch.pace(fleet), watch.forces[fleet.side].fleets.values()
    freight: list[tuple[SeaTask, str]] = [(Unload(), "The holds are empty.")]
    freight += [(Load(good=good), "The holds are full.") for good in WARES]
    return SeaFleetChoices(
        why_not=organisation.why_not_commanded(fleet, view.seat),
        speed=floor(pace.speed),
        hexes=pace.hexes(0),
        endurance=0 if pace.why_not else pace.endurance(),
        why_no_sailing=pace.why_not,
        restock=offer(watch, fleet, Replenish(), "Every vessel has its full stores."),
        repair=offer(watch, fleet, Dock(), "Nothing needs repair."),
        freight=tuple(offer(watch, fleet, *each) for each in freight if fleet.at in watch.chart.harbours),
        neighbours=tuple(other.name for other in others if other.at == fleet.at and other is not fleet),
        forecast=foreseen,
    )


def _fleets(
    view: SeaView, order: SeaOrders, foreseen: SeaPreview, names: Collection[str]
) -> dict[str, SeaFleetChoices]:
    watch, _ = coming_turn(view, order)
    fleets = watch.forces[view.side].fleets
    return {name: _fleet(view, watch, fleets[name], foreseen.fleets[name]) for name in names}


def choices(view: SeaView, phases: Sequence[str]) -> SeaChoices:
    if not phases or view.side not in view.known.forces:
        return SeaChoices(stances=STANCES)
    foreseen = forecast(view, SeaOrders())
    return SeaChoices(fleets=_fleets(view, SeaOrders(), foreseen, foreseen.fleets), stances=STANCES)


def preview(view: SeaView, draft: dict[str, Any]) -> SeaPreview:
    if view.side not in view.known.forces:
        return SeaPreview()
    order, known = draft.get(ORDERS, SeaOrders()), view.known.forces[view.side].fleets
    foreseen = forecast(view, order)
    formed = [name for name, each in foreseen.fleets.items() if name not in known or known[name].ships != each.ships]
    return replace(foreseen, choices=_fleets(view, order, foreseen, formed))
