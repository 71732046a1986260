"""Step 1: each side puts every vessel in the line or the reserve, and launches and recovers craft."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from combat.rules.globes import FULLY_ON
from combat.rules.line.events import Moved
from combat.rules.line.fight import Fight
from combat.rules.line.orders import FormationOrder, Station
from combat.rules.line.ships import Ship
from combat.rules.line.state import Position
from shipyard.rules.condition import Wreckage

_LINE, _RESERVE, _ABOARD, _ADRIFT = Station


def stations(position: Position, side: str, orders: Iterable[FormationOrder]) -> dict[str, Station]:
    """Where the orders of a side's seats put each of its ships."""
    postings = {id: posting for order in orders for id, posting in (order.squadrons | order.ships).items()}
    wanted: dict[str, Station] = {}
    falling_back: list[Ship] = []
    fleet = [ship for ship in position.present(side) if ship.station is not _ADRIFT]
    for ship in fleet:
        posting = postings.get(ship.id) or postings[ship.squadron]
        station = posting.station
        empty = posting.when_empty and position.interiors[ship.id].empty
        if station is _LINE and (empty or ship.figures.strength < posting.fall_back):
            station = _ABOARD if ship.carrier else _RESERVE
            falling_back.append(ship)
        wanted[ship.id] = station
    if not any(wanted[ship.id] is _LINE and not ship.chase and position.is_armed(ship) for ship in fleet):
        # Ruling: nobody falls back by doctrine from a line that would then be broken.
        wanted |= {ship.id: _LINE for ship in falling_back if position.is_armed(ship)}
    handled = Counter[str]()
    for ship in fleet:
        if (wanted[ship.id] is _ABOARD) != (ship.station is _ABOARD):
            carrier = position.ships.get(ship.carrier or "")
            if (
                carrier
                and _is_open(carrier, ship)
                and handled[carrier.id] < position.profiles[carrier.design].launch_rate
            ):
                handled[carrier.id] += 1
            else:
                wanted[ship.id] = _ABOARD if ship.station is _ABOARD else _RESERVE
        if ship.chase and wanted[ship.id] is _RESERVE:
            # Ruling: a chase has no reserve.
            wanted[ship.id] = _LINE
    return wanted


def _is_open(carrier: Ship, craft: Ship) -> bool:
    near = not carrier.fate and carrier.chase == craft.chase and carrier.station is not _ADRIFT
    working = Wreckage.HANGARS not in carrier.figures.wreckage and carrier.globe < FULLY_ON
    return near and working and carrier.side == craft.side and craft.figures.maneuver > 0


def form(fight: Fight, side: str, orders: Iterable[FormationOrder]) -> None:
    wanted = stations(fight.now, side, orders).items()
    move(fight, [(fight.ships[id], to) for id, to in wanted if fight.ships[id].station is not to])


def move(fight: Fight, moves: Iterable[tuple[Ship, Station]]) -> None:
    alike: dict[tuple[str, Station, Station], list[str]] = {}
    for ship, to in moves:
        fight.put(replace(ship, station=to, boarding=None))
        alike.setdefault((ship.squadron, ship.station, to), []).append(ship.id)
    for (squadron, origin, to), ships in alike.items():
        fight.tell(Moved(squadron, tuple(ships), origin, to))
