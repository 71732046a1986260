"""Meetings at sea: the vessels that go into a battle, and what comes back."""

from functools import partial

from msgspec.structs import replace

from campaign.rules import clashes, control, meetings, results
from campaign.rules.ledger import BATTLE
from campaign.rules.meetings import Fate, Kind
from campaign.rules.results import Toll
from campaign.rules.sea import damage
from campaign.rules.sea.chart import Depth
from campaign.rules.sea.meetings import Seagoer, SeaMeeting, SeaResult, VesselAfter
from campaign.rules.sea.stores import Hull, Restowing
from campaign.rules.sea.watch import Watch
from campaign.rules.state import Clash
from campaign.rules.turn import Hindrance
from combat.rules.setups import MOST_SIDES
from combat.rules.surface.setup import MOST_SHIPS
from tabletop.rules.hexes import Hex

TURNS_TO_A_DAY = 3
"""The third is night."""


def open_meetings(watch: Watch, only: Hex | None = None) -> None:
    watch.meetings += tuple(_meeting(watch, clash) for clash in clashes.find(watch, lambda fleets: MOST_SIDES, only))


def _meeting(watch: Watch, clash: Clash) -> SeaMeeting:
    """If a battle has no room for all, the lightest vessels of each side stand aside."""
    seats, camps = clashes.seating(watch, clash), dict[str, list[Seagoer]]()
    for id, fleet, hull in list(clashes.entrants(watch, clash)):
        watch.put(fleet, replace(hull, restowed=Restowing()), BATTLE)
        sheet = watch.sheet(fleet.side, hull)
        ship = Seagoer(id=id, name=hull.name, seat=seats[id], sheet=sheet, condition=damage.for_battle(sheet, hull))
        camps.setdefault(clash.camps[fleet.side], []).append(ship)
    heaviest = (sorted(camp, key=lambda ship: -ship.sheet.tonnes) for camp in camps.values())
    ships = tuple(ship for camp in heaviest for ship in camp[: MOST_SHIPS // len(camps)])
    return SeaMeeting(
        id=clash.id,
        turn=clash.turn,
        place=watch.label(clash.at),
        kind=Kind.SURFACE,
        forces=clashes.forces(watch, clash, [ship.seat for ship in ships]),
        ships=ships,
        night=clash.turn % TURNS_TO_A_DAY == 0,
        shoal=watch.chart.depths[clash.at] is not Depth.SEA,
    )


def _toll(watch: Watch, side: str, hull: Hull, after: VesselAfter) -> Toll[Hull]:
    if after.fate is Fate.JUMPED:
        raise Hindrance(f"{hull.name} has no jump drive. A vessel that got away is withdrawn.")
    if after.condition is not None and after.fate is not Fate.DESTROYED:
        hull = damage.after_battle(watch.sheet(side, hull), hull, after.condition)
    return Toll(ship=hull, fate=after.fate, captor=results.captor_of(watch, side, hull, after))


def take_result(watch: Watch, result: SeaResult) -> None:
    meeting = meetings.find(watch.meetings, result.meeting)
    clash, _ = results.take(watch, result, partial(_toll, watch))
    if meeting.open:
        open_meetings(watch, clash.at)
    control.change_hands(watch, clash.at)
