"""The referee's edits at sea."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from campaign.rules import post, referee, results, victory
from campaign.rules.edits import Edit, Move
from campaign.rules.events import Ruled, listed
from campaign.rules.forces import Fleet, unused
from campaign.rules.ledger import REFEREE
from campaign.rules.meetings import SeaResult
from campaign.rules.sea import damage, encounters, stores
from campaign.rules.sea.setup import MOST_VESSELS, SeaSetup
from campaign.rules.sea.watch import SeaFleet, SeaState, Watch
from campaign.rules.sides import Name
from campaign.rules.turn import Hindrance
from combat.rules.surface.condition import Condition
from shipyard.rules.vessels.vessel import Vessel
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import IllegalEdit


class Launch(Edit, frozen=True, kw_only=True, tag="place"):
    """New vessels, fully stored. The fleet is made if its name is new."""

    side: Name
    fleet: Name
    at: Hex
    design: Name | Vessel
    """The name of a class that the side has, or a whole sheet."""
    name: Name | None = None
    count: Annotated[int, Meta(ge=1, le=100)] = 1


class SetVessel(Edit, frozen=True, kw_only=True, tag="ship"):
    side: Name
    ship: Name
    condition: Condition | None = None
    """As a battle would hand it back. Left out, all damage is undone."""


class DamageVessel(Edit, frozen=True, kw_only=True, tag="damage"):
    side: Name
    ship: Name
    flotation: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """Boxes to mark off, which for a flyer are of lift."""
    engine: bool = False
    """Wreck it."""


def _check_afloat(watch: Watch, fleet: SeaFleet) -> None:
    fleet = watch.forces[fleet.side].fleets[fleet.name]
    if watch.chart.depths[fleet.at] < watch.needs(fleet):
        raise Hindrance(f"{fleet.name} would have too little water at {watch.label(fleet.at)}.")


def _move(watch: Watch, act: Move) -> None:
    referee.move(watch, act)
    _check_afloat(watch, watch.forces[act.side].fleets[act.fleet])


def _launch(watch: Watch, act: Launch) -> None:
    force = referee.force_of(watch, act.side)
    referee.on_the_map(watch, act.at)
    fleet = force.fleets.get(act.fleet) or Fleet(side=act.side, name=act.fleet, at=act.at, ships=())
    key = act.design if isinstance(act.design, str) else watch.enrol(act.side, act.design.name, act.design)
    if fleet.at != act.at or key not in force.designs:
        missing = f"{act.side} has no class called {key}."
        raise Hindrance(f"{fleet.name} is not at {watch.label(act.at)}." if key in force.designs else missing)
    if len(force.ships) + act.count > MOST_VESSELS:
        raise Hindrance(f"A side has {MOST_VESSELS} vessels at most.")
    hulls = (stores.fitted_out(force.designs[key], unused(act.name or key, force.ships), key) for _ in range(act.count))
    names = [watch.put(fleet, hull, REFEREE).name for hull in hulls]
    _check_afloat(watch, fleet)
    watch.tell(act.side, act.at, Ruled(f"placed {listed(names)} in {fleet.name} at {watch.label(act.at)}"))


def _set_vessel(watch: Watch, act: SetVessel) -> None:
    fleet, hull = referee.ship_of(watch, act.side, act.ship)
    sheet, given = watch.sheet(act.side, hull), act.condition
    watch.put(fleet, damage.mended(hull) if given is None else damage.after_battle(sheet, hull, given), REFEREE)
    watch.tell(act.side, fleet.at, Ruled(f"{'mended' if given is None else 'changed'} {hull.name}"))


def _damage(watch: Watch, act: DamageVessel) -> None:
    fleet, hull = referee.ship_of(watch, act.side, act.ship)
    sheet = watch.sheet(act.side, hull)
    was = damage.for_battle(sheet, hull)
    if not act.flotation and not act.engine:
        raise Hindrance("Give boxes of `flotation`, a wrecked `engine`, or both.")
    if act.flotation >= (left := damage.all_boxes(sheet) - was.flotation):
        raise Hindrance(f"{hull.name} has {left:,} left. To destroy it, remove it.")
    now = replace(was, flotation=was.flotation + act.flotation, engine=was.engine or act.engine)
    hull = watch.put(fleet, damage.after_battle(sheet, hull, now), REFEREE)
    watch.tell(act.side, fleet.at, Ruled(f"damaged {hull.name}: {listed(damage.notes(sheet, hull.condition))}"))


EDITS: dict[type, Any] = referee.EDITS | {
    Move: _move,
    Launch: _launch,
    SetVessel: _set_vessel,
    DamageVessel: _damage,
    SeaResult: encounters.take_result,
}


def _after(watch: Watch, deed: Callable[[], None]) -> tuple[SeaState, list[Record[Event]]]:
    try:
        deed()
    except Hindrance as hindrance:
        raise IllegalEdit(str(hindrance)) from None
    post.publish(watch)
    return watch.state(), watch.records


def edit(setup: SeaSetup, state: SeaState, act: Any, dice: Dice) -> tuple[SeaState, list[Record[Event]]]:
    watch = Watch(setup.charter, state, dice)
    return _after(watch, lambda: EDITS[type(act)](watch, act))


def concede(setup: SeaSetup, state: SeaState, side: str, dice: Dice) -> tuple[SeaState, list[Record[Event]]]:
    watch = Watch(setup.charter, state, dice)
    results.call_off(watch, side)
    return _after(watch, lambda: victory.retire(watch, side))
