"""Carrying out the referee's edits. Each is made as at the close of the last week, and told to the side it touches."""

from typing import Any

from msgspec.structs import replace

from campaign.rules import clashes, meetings, referee
from campaign.rules.edits import Move
from campaign.rules.events import Ruled, listed
from campaign.rules.forces import MOST_SHIPS
from campaign.rules.ledger import REFEREE
from campaign.rules.referee import force_of, on_the_map, ship_of
from campaign.rules.stars import building, damage_bills, encounters, harm, havens, stowage
from campaign.rules.stars.edits import ChooseHaven, Damage, FileDesign, Place, SetShip, SetWorld
from campaign.rules.stars.meetings import SetTerms, StarResult, with_terms
from campaign.rules.stars.setup import MOST_DESIGNS, Defences, Setup
from campaign.rules.stars.state import StarFleet, State, WorldNotes
from campaign.rules.stars.week import Week
from campaign.rules.stars.yard_events import Filed
from campaign.rules.turn import Hindrance
from shipyard.rules.condition import Wreckage
from shipyard.rules.design import Design
from shipyard.rules.digits import counted
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record


def edit(setup: Setup, state: State, act: Any, dice: Dice) -> tuple[State, list[Record[Event]]]:
    return referee.carried_out(Week(setup.charter, state, dice), _EDITS[type(act)], act)


def concede(setup: Setup, state: State, side: str, dice: Dice) -> tuple[State, list[Record[Event]]]:
    return referee.carried_out(Week(setup.charter, state, dice), referee.concede, side)


def _file(week: Week, side: str, design: Design) -> str:
    designs = force_of(week, side).designs
    if len(designs) >= MOST_DESIGNS and design not in designs.values():
        raise Hindrance(f"A side has {MOST_DESIGNS} designs at most.")
    key = week.enrol(side, design.name, design)
    if mail := week.posts.get(side):
        picture = mail.picture.copied()
        picture.designs[key] = design
        week.posts[side] = replace(mail, picture=picture)
    return key


def _file_design(week: Week, act: FileDesign) -> None:
    if not act.design or all(act.seat not in side.seats for side in week.sides.values()):
        raise Hindrance("A design is filed for one of the campaign's seats, from the shipyard.")
    side = clashes.side_of(week, act.seat)
    week.tell(side, None, Filed(_file(week, side, act.design)))


def _place(week: Week, act: Place) -> None:
    key = act.design if isinstance(act.design, str) else _file(week, act.side, act.design)

    def launch(fleet: StarFleet) -> str:
        name = act.name or week.forces[act.side].designs[key].name
        return building.launch(week, fleet, building.fitted_out(week, act.side, name, key, act.crew), REFEREE)

    referee.reinforce(week, act, key, MOST_SHIPS, launch)


def _move(week: Week, act: Move) -> None:
    """It is there at once, even from jump space."""
    referee.move(week, act)
    for name in week.forces[act.side].fleets[act.fleet].ships:
        week.hide(act.side, name, voyage=None)


def _damage(week: Week, act: Damage) -> None:
    fleet, _ = ship_of(week, act.side, act.ship)
    if not act.hull and not act.rolls:
        raise Hindrance("Give hull points, rolls on a table, or both.")
    harms = [counted(act.hull, "hull point")] * bool(act.hull) + [counted(act.rolls, f"{act.table} roll")] * bool(
        act.rolls
    )
    week.tell(act.side, fleet.at, Ruled(f"damaged {act.ship}: {listed(harms)}"))
    harm.damage(week, fleet, act.ship, act.table, act.rolls, REFEREE, act.hull)


def _set_ship(week: Week, act: SetShip) -> None:
    fleet, ship = ship_of(week, act.side, act.ship)
    kind = week.kind(act.side, ship)
    fields = ("condition", "crew", "unrefined", "overhaul_due")
    changed = replace(ship, **{name: value for name in fields if (value := getattr(act, name)) is not None})
    if fault := stowage.fault_in(kind, changed.condition):
        raise Hindrance(f"{ship.name} {fault}.")
    if Wreckage.VAPORIZED in changed.condition.wreckage:
        raise Hindrance("To destroy a ship, remove it.")
    if act.mend:
        ids = [bill.id for bill in damage_bills.bills(kind, changed.condition)]
        changed = replace(changed, condition=damage_bills.mended(kind, changed.condition, ids))
    if changed != ship:
        week.put(fleet, changed, REFEREE)
        week.tell(act.side, fleet.at, Ruled(f"{'mended' if act.mend else 'changed'} {ship.name}"))
    if act.flawed is not None:
        week.hide(act.side, ship.name, flawed=act.flawed)
        week.confide(
            act.side, fleet.at, Ruled(f"ruled in secret that {ship.name} has {'a' if act.flawed else 'no'} fatal flaw")
        )


def _set_world(week: Week, act: SetWorld) -> None:
    on_the_map(week, act.at, held=True)
    defences = Defences(at=act.at, defence=act.defence, to_capitulate=act.to_capitulate, to_destroy=act.to_destroy)
    week.notes[act.at] = WorldNotes(
        at=act.at, defences=defences if act.to_capitulate else None, permits_retrofits=act.permits_retrofits
    )
    week.hits.pop(act.at, None)
    week.razed = tuple(at for at in week.razed if at != act.at)
    week.proclaim(Ruled(f"set the defences and the yard rules of {week.label(act.at)}", at=act.at))


def _set_terms(week: Week, act: SetTerms) -> None:
    meeting = with_terms(meetings.find(week.meetings, act.meeting), act)
    week.meetings = tuple(meeting if each.id == meeting.id else each for each in week.meetings)
    clash = next(each for each in week.clashes if each.id == meeting.id)
    week.tell_each(
        clash.camps, clash.at, Ruled(f"began the battle of {meeting.place} afresh, as a {act.battle} battle")
    )


_EDITS: dict[type, Any] = referee.EDITS | {
    Place: _place,
    Move: _move,
    Damage: _damage,
    SetShip: _set_ship,
    SetWorld: _set_world,
    StarResult: encounters.take_result,
    SetTerms: _set_terms,
    FileDesign: _file_design,
    ChooseHaven: havens.choose,
}
