"""What a referee can do to a surface action. Each side is told of what is done to the vessels that it can see."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.rulings import Ruled, find_ship, side_of
from combat.rules.surface import results
from combat.rules.surface.action import Action
from combat.rules.surface.chart import Name
from combat.rules.surface.condition import Condition, condition_faults
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.damage_table import Result
from combat.rules.surface.geometry import Course, Point
from combat.rules.surface.opening import new_craft
from combat.rules.surface.options import HEIGHT_CM, Options
from combat.rules.surface.orders import Height, Id
from combat.rules.surface.setup import MOST_SHIPS, Setup, ShipPlan, berth_fault
from combat.rules.surface.state import State
from shipyard.rules.vessels.vessel import Speed, Vessel
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import IllegalEdit, Outcome


class Edit(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    pass


class AddVessel(Edit, frozen=True, kw_only=True, tag="add"):
    """A new, undamaged vessel. No other side knows of it until it is spotted or revealed."""

    name: Name
    seat: Name
    like: Annotated[Id | None, Meta(description="A vessel of this battle whose sheet it shares.")] = None
    design: Annotated[Id | None, Meta(description="Or a stock vessel, a shared one, or one of your own.")] = None
    sheet: Annotated[Vessel | None, Meta(description="Filled in by the server from `design`.")] = None
    at: Point
    course: Course = 0
    speed: Speed = 0
    height: Height = 0


class MoveVessel(Edit, frozen=True, kw_only=True, tag="move"):
    """It also floats off. Whatever is left out stays as it is."""

    ship: Id
    at: Point
    course: Course | None = None
    speed: Speed | None = None
    height: Height | None = None


class DamageVessel(Edit, frozen=True, kw_only=True, tag="damage"):
    """One result of the Damage Table, with that excess penetration."""

    ship: Id
    result: Result
    points: Annotated[int, Meta(ge=1, le=100_000)] = 1


class MendVessel(Edit, frozen=True, kw_only=True, tag="mend"):
    """It is put in that condition, which is as new if left out, and is back in action."""

    ship: Id
    condition: Condition = Condition()


class RevealVessel(Edit, frozen=True, kw_only=True, tag="reveal"):
    """The side then has to keep the contact in the usual way."""

    ship: Id
    side: Name


class RemoveVessel(Edit, frozen=True, kw_only=True, tag="remove"):
    ship: Id


class FavourVessel(Edit, frozen=True, kw_only=True, tag="modifier"):
    """It applies to every task of the crew, until another takes its place."""

    ship: Id
    modifier: Annotated[int, Meta(ge=-20, le=20)]


class HandVessel(Edit, frozen=True, kw_only=True, tag="hand"):
    """To a seat of any side."""

    ship: Id
    seat: Name


class SetOptions(Edit, frozen=True, kw_only=True, tag="options"):
    options: Options


VesselEdit = MoveVessel | DamageVessel | MendVessel | RevealVessel | RemoveVessel | FavourVessel | HandVessel
EDITS: tuple[type[Struct], ...] = (AddVessel, *VesselEdit.__args__, SetOptions)


def edit(setup: Setup, state: State, act: Edit, dice: Dice) -> tuple[State, list[Record[Event]]]:
    action = Action(setup, state, dice)
    if isinstance(act, AddVessel):
        _add(action, act)
    elif isinstance(act, SetOptions):
        action.options = act.options
        action.tell(Ruled(None, "changes the options"), tuple(action.tracks))
    elif isinstance(act, VesselEdit):
        craft = find_ship(action.ships, act.ship)
        if craft.fate and not isinstance(act, MendVessel | MoveVessel):
            raise IllegalEdit(f"{craft.name} is out of the battle. Mend it first.")
        _change(action, craft, act)
    if not any(craft.obeys for craft in action.ships.values()):
        raise IllegalEdit("That would leave no vessel under orders. End the battle instead.")
    return action.state(), action.records


def _change(action: Action, craft: Craft, act: VesselEdit) -> None:
    id, watchers = craft.id, action.watchers(craft.id)
    match act:
        case MoveVessel():
            course, speed, height = (
                getattr(act if getattr(act, key) is not None else craft, key) for key in ("course", "speed", "height")
            )
            if craft.sheet.kind.flies:
                height = max(HEIGHT_CM, min(height, craft.figures.ceiling))
            _check_berth(action, craft.name, craft.sheet, act.at, height)
            action.tell(Ruled(id, "moves"), watchers)
            action.change(id, at=act.at, course=course, speed=min(speed, craft.figures.speed), height=height)
            action.change(id, aground=0, stuck_fast=False, passes={})
        case DamageVessel():
            action.tell(Ruled(id, "damages"), action.witnesses(id))
            mount = next((nth for nth, battery in enumerate(craft.figures.batteries) if battery.mounts), None)
            results.apply(action, id, act.result, act.points, mount, "the referee", small_arms=False)
        case MendVessel():
            if fault := next(condition_faults(craft.sheet, act.condition), None):
                raise IllegalEdit(f"For {craft.name}, {fault}.")
            _check_berth(action, craft.name, craft.sheet, craft.at, craft.height)
            action.tell(Ruled(id, "restores"), action.witnesses(id))
            action.ships[id] = replace(craft, fate=None, broken=False, abandoning=False, saved=0).in_condition(
                act.condition
            )
        case RevealVessel():
            if act.side == craft.side or act.side not in action.tracks:
                raise IllegalEdit(f"{act.side} is not one of the sides that oppose {craft.name}.")
            action.tracks[act.side][id] = None
            action.tell(Ruled(id, "reveals", f" to {act.side}"), (act.side,))
        case RemoveVessel():
            action.tell(Ruled(id, "removes", " from the battle"), watchers)
            action.finish(id, Fate.LEFT)
        case FavourVessel():
            action.tell(Ruled(id, "sets the modifier of", f" to {act.modifier:+}"), (craft.side,))
            action.change(id, favour=act.modifier)
        case HandVessel():
            _hand(action, craft, act.seat)


def _hand(action: Action, craft: Craft, seat: str) -> None:
    side = side_of(action.setup.seats, seat)
    if side != craft.side:
        if craft.tug or craft.gear.tow:
            raise IllegalEdit(f"{craft.name} cannot change sides while it is part of a tow.")
        _check_name(action, side, craft.name)
        action.tracks[side].pop(craft.id, None)
        action.tracks[craft.side][craft.id] = None
        action.change(craft.id, side=side, passes={}, sights=())
    action.change(craft.id, seat=seat)
    action.tell(Ruled(craft.id, "hands", f" to {seat}"), sorted({craft.side, side}))


def _add(action: Action, act: AddVessel) -> None:
    if (act.like is None) == (act.design is None):
        raise IllegalEdit("Give either `like` or `design`.")
    side, sheet = side_of(action.setup.seats, act.seat), act.sheet or find_ship(action.ships, act.like or "").sheet
    _check_name(action, side, act.name)
    if len(action.ships) >= MOST_SHIPS:
        raise IllegalEdit(f"A surface action has at most {MOST_SHIPS} vessels.")
    _check_berth(action, act.name, sheet, act.at, act.height)
    plan = ShipPlan(
        name=act.name, seat=act.seat, sheet=sheet, at=act.at, course=act.course, speed=act.speed, height=act.height
    )
    craft = new_craft(plan, side, 1 + sum(each.side == side for each in action.ships.values()), action.dice)
    action.ships = dict(sorted({**action.ships, craft.id: craft}.items()))
    action.tell(Ruled(craft.id, "adds", f" to the vessels of {act.seat}"), (side,))


def _check_name(action: Action, side: str, name: str) -> None:
    if any((craft.side, craft.name) == (side, name) for craft in action.ships.values()):
        raise IllegalEdit(f"{side} already has a vessel named {name}.")


def _check_berth(action: Action, name: str, sheet: Vessel, at: Point, height: int) -> None:
    if fault := berth_fault(action.setup.chart, sheet, at, height):
        raise IllegalEdit(f"There, {name} {fault}.")


def concede(setup: Setup, state: State, side: str, dice: Dice) -> tuple[State, list[Record[Event]]]:
    action = Action(setup, state, dice)
    for craft in action.present():
        if craft.side == side:
            action.finish(craft.id, Fate.SURRENDERED, "conceding")
    after = action.state()
    playing = tuple(seat for seat in after.playing if side_of(setup.seats, seat) != side)
    return replace(after, playing=playing), action.records


def end(state: State, outcome: Outcome) -> State:
    return replace(state, outcome=outcome)
