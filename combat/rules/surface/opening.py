"""The first state."""

from collections import Counter

from msgspec.structs import replace

from combat.rules.surface import spotting
from combat.rules.surface.action import Action
from combat.rules.surface.craft import Craft, figures_of
from combat.rules.surface.gear import usable
from combat.rules.surface.helm import top_speed
from combat.rules.surface.options import HEIGHT_CM
from combat.rules.surface.setup import Phase, Setup, ShipPlan
from combat.rules.surface.state import State, Tracks
from tabletop.rules.dice import Dice


def new_craft(plan: ShipPlan, side: str, place: int, dice: Dice) -> Craft:
    figures = figures_of(plan.sheet, plan.condition)
    craft = Craft(
        id=dice.token(f"{side}/{plan.name}"),
        name=plan.name,
        side=side,
        seat=plan.seat,
        began=side,
        place=place,
        sheet=plan.sheet,
        condition=plan.condition,
        figures=figures,
        at=plan.at,
        course=plan.course,
        speed=0,
        height=max(HEIGHT_CM, min(figures.ceiling, plan.height)) if plan.sheet.kind.flies else plan.height,
        helm=plan.helm,
        doctrine=plan.doctrine,
    )
    gear = usable(craft, replace(plan.gear, tow=None))
    return replace(craft, gear=gear, speed=min(plan.speed, top_speed({}, craft, gear, craft.height)))


def start(setup: Setup, dice: Dice) -> State:
    """The lookouts have had one try already, so that the first plot is not made blind."""
    sides, places = {seat.name: seat.side for seat in setup.seats}, Counter[str]()
    tracks: dict[str, Tracks] = {side: {} for side in sorted(set(sides.values()))}
    ships = {}
    for plan in setup.ships:
        side = sides[plan.seat]
        places[side] += 1
        craft = new_craft(plan, side, places[side], dice)
        ships[craft.id] = craft
        for other in tracks.keys() - {side} if plan.known else ():
            tracks[other][craft.id] = None
    # With no earlier tracks, the vessels that are known from the start count as just met, and so are not lost yet.
    blind = State(
        round=1,
        phase=Phase.PLOT,
        ships=dict(sorted(ships.items())),
        tracks={side: {} for side in tracks},
        options=setup.options,
        playing=(),
    )
    action = Action(setup, blind, dice)
    action.tracks = tracks
    for plan in (plan for plan in setup.ships if plan.gear.tow):
        tug, towed = (action.ships[dice.token(f"{sides[plan.seat]}/{name}")] for name in (plan.name, plan.gear.tow))
        if not (tug.tug or towed.tug or towed.gear.tow):
            action.change(tug.id, gear=replace(tug.gear, tow=towed.id))
            action.change(towed.id, tug=tug.id)
    spotting.spot(action)
    return action.state()
