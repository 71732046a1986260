"""When a line battle is over, and who has won it."""

from collections.abc import Iterable, Sequence

from combat.rules.line import bombardment
from combat.rules.line.odds import Shot, odds, target_of
from combat.rules.line.orders import Range, Station
from combat.rules.line.setup import Setup
from combat.rules.line.ships import MAIN, Ship
from combat.rules.line.state import Position
from combat.rules.line.supply import is_tender
from shipyard.rules import ammunition
from shipyard.rules.condition import Condition
from shipyard.rules.digits import counted
from shipyard.rules.profile import Load
from shipyard.rules.salvos import has_nuclear
from shipyard.rules.stores import stored
from shipyard.rules.weapons import DEFENSIVE, Weapon
from tabletop.rules.ruleset import Outcome

COMMANDING = 3
"""House: the odds at which a battle that is not fought out goes to a side whose enemy has lost half its power."""


def playing(setup: Setup, position: Position) -> tuple[str, ...]:
    squadrons = {ship.squadron for ship in position.ships.values() if not ship.fate}
    seats = {position.squadrons[squadron].seat for squadron in squadrons}
    return tuple(seat.name for seat in setup.seats if seat.name in seats)


def victory(position: Position) -> Outcome | None:
    """The last side with a ship that can fire wins, unless it has a siege to finish."""
    for side in position.sides if position.sites else ():
        own = [site for site in position.sites.values() if site.side == side]
        if own and all(site.beaten for site in own):
            return Outcome(position.enemy_of(side), f"Every site of {side} has capitulated.")
    fleets = _fleets(position)
    return None if any(len(fleet) > 1 for fleet in fleets.values()) else _unopposed(position, fleets)


def impasse(setup: Setup, position: Position) -> Outcome | None:
    if position.round >= setup.round_limit:
        return _undecided(position, f"The battle reached its limit of {counted(setup.round_limit, 'round')}.")
    contested = [fleet for fleet in _fleets(position).values() if len(fleet) > 1]
    harms = (can_harm(position, fleet[side], fleet[position.enemy_of(side)]) for fleet in contested for side in fleet)
    if not contested or any(harms) or any(_can_bombard(position, side) for side in position.sides):
        return None
    return _undecided(position, "Neither side can harm the other.")


def _fleets(position: Position) -> dict[int, dict[str, list[Ship]]]:
    """By engagement and side, the ships that can fight."""
    fleets: dict[int, dict[str, list[Ship]]] = {}
    for ship in position.ships.values():
        if not ship.fate and ship.figures.fights and _can_fight(position, ship):
            fleets.setdefault(ship.chase, {}).setdefault(ship.side, []).append(ship)
    return fleets


def _can_fight(position: Position, ship: Ship) -> bool:
    """A craft that cannot leave its carrier cannot. A ship that is out of missiles can, if there are more to be had."""
    if ship.station is Station.ADRIFT or (ship.station is Station.ABOARD and not ship.figures.maneuver):
        return False
    return position.is_armed(ship) or _can_be_supplied(position, ship)


def _can_be_supplied(position: Position, ship: Ship, loads: Sequence[Load] = ammunition.LOADS[Weapon.MISSILE]) -> bool:
    if ship.side in position.bases and ship.chase == MAIN:
        return loads is not ammunition.NUCLEAR or stored(position.profiles[ship.design], Condition(), loads) > 0
    near = (s for s in position.present(ship.side) if s.chase == MAIN == ship.chase and s.figures.crewed)
    givers = (s for s in near if s.id == ship.carrier or (s is not ship and is_tender(position.profiles[s.design])))
    return any(stored(*position.hull(giver), loads) for giver in givers)


def _unopposed(position: Position, fleets: dict[int, dict[str, list[Ship]]]) -> Outcome | None:
    """Ruling: whoever holds the main battle wins, and failing that the side with more fighting tons in the chases."""
    tons = {side: sum(position.tons(s) for f in fleets.values() for s in f.get(side, ())) for side in position.sides}
    if MAIN not in fleets and len(set(tons.values())) == 1:
        return _undecided(position, "Neither side is left in command of the field.")
    winner = next(iter(fleets[MAIN])) if MAIN in fleets else max(tons, key=tons.__getitem__)
    loser = position.enemy_of(winner)
    if not _holds_sites(position, loser):
        return Outcome(winner, f"No ship of {loser} that can fire is left in the battle.")
    if _can_bombard(position, winner):
        return None
    return Outcome(loser, "The besieging fleet has nothing left with which to bombard.")


def _holds_sites(position: Position, side: str) -> bool:
    return any(site.side == side and not site.beaten for site in position.sites.values())


def _can_bombard(position: Position, side: str) -> bool:
    if not _holds_sites(position, position.enemy_of(side)):
        return False
    return any(
        bombardment.siege_train(position, ship)
        or bombardment.loads(position, ship)
        or (
            ship.figures.fights
            and any(magazine.bombards for magazine in position.profiles[ship.design].magazines)
            and position.interiors[ship.id].empty
            and _can_be_supplied(position, ship)
        )
        for ship in position.present(side)
        if ship.chase == MAIN
    )


def _undecided(position: Position, reason: str) -> Outcome:
    """A draw, unless one side alone has sites and has kept them, or has far the stronger fleet left."""
    if len(holders := [side for side in position.sides if _holds_sites(position, side)]) == 1:
        return Outcome(holders[0], f"{reason} The siege has failed.")
    power = {side: position.power(filter(position.is_armed, position.present(side))) for side in position.sides}
    for side in position.sides:
        if power[side] > COMMANDING * power[position.enemy_of(side)] and _has_bled(position, position.enemy_of(side)):
            return Outcome(side, f"{reason} The fleet of {side} is far the stronger.")
    return Outcome(None, reason)


def _has_bled(position: Position, side: str) -> bool:
    return 2 * position.power(position.present(side)) < position.full_power(side)


def can_harm(position: Position, own: Iterable[Ship], enemy: list[Ship]) -> bool:
    """At either range. Of the firers it reads the interiors, and of the enemy only what is public."""
    tried: set[Shot] = set()
    for ship in own:
        for shot in _shots(position, ship):
            if shot not in tried:
                tried.add(shot)
                marks = (target_of(position.classes[s.design], s.figures, s.figures.agility, 0) for s in enemy)
                if any((o := odds(shot, mark, range)) and o.effect for mark in marks for range in Range):
                    return True
    return False


def _shots(position: Position, ship: Ship) -> Iterable[Shot]:
    inside, options = position.interiors[ship.id], position.options
    for weapon, factor, _ in ship.figures.batteries:
        if weapon is not Weapon.MISSILE:
            if weapon not in DEFENSIVE:
                yield Shot(weapon, factor, ship.figures.computer, favour=inside.favour)
        elif not inside.empty or _can_be_supplied(position, ship):
            nuclear = not options.count_ammunition or has_nuclear(*position.hull(ship))
            nuclear = nuclear or _can_be_supplied(position, ship, ammunition.NUCLEAR)
            yield Shot(weapon, factor, ship.figures.computer, nuclear, favour=inside.favour)
