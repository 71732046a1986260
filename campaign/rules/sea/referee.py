"""The referee's edits at sea."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from campaign.rules import referee
from campaign.rules.edits import Edit, Move, Reinforce
from campaign.rules.events import Ruled, listed
from campaign.rules.forces import unused
from campaign.rules.ledger import REFEREE
from campaign.rules.sea import damage, encounters, stores
from campaign.rules.sea.meetings import SeaResult
from campaign.rules.sea.setup import MOST_VESSELS, SeaSetup
from campaign.rules.sea.watch import SeaFleet, SeaState, Watch
from campaign.rules.sides import Name
from campaign.rules.turn import Hindrance
from combat.rules.surface.condition import Condition
from shipyard.rules.vessels.vessel import Vessel
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record


class Launch(Reinforce, frozen=True, kw_only=True, tag="place"):
    """New vessels, fully stored. The fleet is made if its name is new."""

    design: Name | Vessel
    """The name of a class that the side has, or a whole sheet."""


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
    if watch.chart.depths[fleet.at] < watch.needs(fleet):
        raise Hindrance(f"{fleet.name} would have too little water at {watch.label(fleet.at)}.")


def _move(watch: Watch, act: Move) -> None:
    referee.move(watch, act)
    _check_afloat(watch, watch.forces[act.side].fleets[act.fleet])


def _launch(watch: Watch, act: Launch) -> None:
    force = referee.force_of(watch, act.side)
    key = act.design if isinstance(act.design, str) else watch.enrol(act.side, act.design.name, act.design)

    def launch(fleet: SeaFleet) -> str:
        hull = stores.fitted_out(force.designs[key], unused(act.name or key, force.ships), key)
        return watch.put(fleet, hull, REFEREE).name

    _check_afloat(watch, referee.reinforce(watch, act, key, MOST_VESSELS, launch))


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
        raise Hindrance("Give the boxes of flotation lost, wreck the engine, or both.")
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


def edit(setup: SeaSetup, state: SeaState, act: Any, dice: Dice) -> tuple[SeaState, list[Record[Event]]]:
    return referee.carried_out(Watch(setup.charter, state, dice), EDITS[type(act)], act)


def concede(setup: SeaSetup, state: SeaState, side: str, dice: Dice) -> tuple[SeaState, list[Record[Event]]]:
    return referee.carried_out(Watch(setup.charter, state, dice), referee.concede, side)
