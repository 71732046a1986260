"""Meetings among the stars: the ships that go into a battle, and what comes back."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from campaign.rules import clashes, control, crewing, meetings, results
from campaign.rules.forces import Stance
from campaign.rules.meetings import Fate, Kind
from campaign.rules.results import Toll
from campaign.rules.stars import damage_bills, havens, stowage
from campaign.rules.stars.drives import riders
from campaign.rules.stars.meetings import (
    MOST_IN_A_VECTOR_BATTLE,
    Approach,
    Combatant,
    Ground,
    ShipAfter,
    StarMeeting,
    StarResult,
    usual_kind,
)
from campaign.rules.stars.ships import Starship
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from campaign.rules.state import Clash
from campaign.rules.turn import Hindrance
from combat.rules.setups import MOST_SEATS, MOST_SIDES
from shipyard.rules.condition import Wreckage
from tabletop.rules.hexes import Hex


def _riders(week: Week, fleets: Sequence[StarFleet]) -> dict[tuple[str, str], str]:
    """Craft are in their berths only in a fleet that has just come out of jump."""
    arriving = (fleet for fleet in fleets if fleet.arrived == week.now)
    return {(f.side, rider): carrier for f in arriving for rider, carrier in riders(week.crewed(f)).items()}


def open_meetings(week: Week, only: Hex | None = None) -> None:
    def room(fleets: Sequence[StarFleet]) -> int:
        camps, aboard = clashes.camps(week, fleets), _riders(week, fleets)
        afield = Counter(camps[f.side] for f in fleets for s in week.active(f) if (f.side, s.name) not in aboard)
        return 2 if max(afield.values()) > MOST_IN_A_VECTOR_BATTLE else MOST_SIDES

    week.meetings += tuple(_meeting(week, clash) for clash in clashes.find(week, room, only))


def _approach(week: Week, fleet: StarFleet, ship: Starship) -> Approach:
    if fleet.arrived == week.now:
        return Approach.RUNNING if (fleet.side, ship.name) in week.inbound else Approach.STANDING
    return Approach.IN_ORBIT if fleet.stance is Stance.GUARD or ship.in_yard else Approach.ON_PATROL


def _meeting(week: Week, clash: Clash) -> StarMeeting:
    entrants, seats = list(clashes.entrants(week, clash)), clashes.seating(week, clash)
    fleets = list({(fleet.side, fleet.name): fleet for _, fleet, _ in entrants}.values())
    ids, aboard = {owner: id for id, owner in clash.ships.items()}, _riders(week, fleets)
    crowded = len({*seats.values(), *(seat for _, _, s in entrants for seat in s.posts.values())}) > MOST_SEATS
    ships = []
    for id, fleet, ship in entrants:
        carrier = ids.get((fleet.side, aboard.get((fleet.side, ship.name), "")))
        profile = week.kind(fleet.side, ship).profile
        seat, posts, turrets = crewing.at_their_posts(profile, {} if crowded else ship.posts, seats[carrier or id])
        ships.append(
            Combatant(
                id=id,
                name=ship.name,
                seat=seat,
                posts=posts,
                turrets=turrets,
                profile=profile,
                condition=ship.condition,
                crew=ship.crew,
                approach=_approach(week, fleet, ship),
                aboard=carrier,
                unrefined=ship.unrefined,
                cargo=ship.cargo,
                flawed=week.secret(fleet.side, ship.name).flawed,
            )
        )
    aboard_them = [seat for ship in ships for seat in (ship.seat, *ship.posts.values(), *ship.turrets.values())]
    forces, world, place = clashes.forces(week, clash, aboard_them), week.world(clash.at), week.label(clash.at)
    # A patrol that finds nothing but fleets lying low finds them at the gas giant.
    hunted = all(fleet.stance is Stance.EVADE for fleet in fleets if fleet.side != _hunter(fleets))
    ground = None
    if world:
        giant = hunted and world.has_gas_giant
        ground = Ground(name=place, size=world.size, atmosphere=world.atmosphere > 1, gas_giant=giant)
    kind = usual_kind(forces, ships) if len(set(clash.camps.values())) == 2 else Kind.VECTOR
    return StarMeeting(
        id=clash.id, turn=clash.turn, place=place, kind=kind, forces=forces, ships=tuple(ships), ground=ground
    )


def _hunter(fleets: Sequence[StarFleet]) -> str:
    return next((fleet.side for fleet in fleets if fleet.stance is Stance.PATROL), "")


def _toll(week: Week, side: str, ship: Starship, after: ShipAfter) -> Toll[Starship]:
    captor = results.captor_of(week, side, ship, after)
    kind = week.kind(side, ship)
    if after.condition is None:
        return Toll(ship=ship, fate=after.fate, captor=captor)
    if after.fate is not Fate.DESTROYED and Wreckage.VAPORIZED in after.condition.wreckage:
        raise Hindrance(f"{ship.name} is vaporized, so its fate must be destroyed.")
    # A battle can overshoot, as a last hit does.
    condition = replace(after.condition, hull_lost=min(after.condition.hull_lost, 2 * kind.hull_points))
    if fault := stowage.fault_in(kind, condition):
        raise Hindrance(f"{ship.name} {fault}.")
    if Wreckage.FATAL_FLAW in condition.wreckage:
        week.hide(side, ship.name, flawed=False)
    if after.fate is not Fate.DESTROYED:
        condition = damage_bills.after_field_repairs(kind, condition)
    return Toll(ship=replace(ship, condition=condition), fate=after.fate, captor=captor)


def take_result(week: Week, result: StarResult) -> None:
    week.survey()
    meeting = meetings.find(week.meetings, result.meeting)
    clash, veterans = results.take(week, result, partial(_toll, week))
    rolled = {clash.ships[after.id]: after.voyage for after in result.ships if after.voyage}
    for fleet, names in results.by_fleet(week, veterans, Fate.JUMPED):
        voyages = {name: each for (side, name), each in rolled.items() if side == fleet.side}
        havens.flee(week, fleet, names, voyages, meeting.havens.get(fleet.side))
    if meeting.open:
        open_meetings(week, clash.at)
    control.change_hands(week, clash.at)
