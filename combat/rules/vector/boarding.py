"""Boarding, by High Guard: two rounds of fighting, and then one die each."""

from msgspec.structs import replace

from combat.rules.boarding import ROUNDS_TO_BOARD, strength
from combat.rules.vector.declaration import is_armed
from combat.rules.vector.events import Boarders, Boarding, Stage
from combat.rules.vector.fight import Fight
from combat.rules.vector.ships import Fate, Ship


def resolve(fight: Fight) -> None:
    for ship in [ship for ship in fight.ships.values() if ship.last_plot.board or ship.boarding]:
        ship = fight.ships[ship.id]
        prize = fight.ships[ship.mooring.partner] if ship.mooring and ship.mooring.complete else None
        if prize and ship.last_plot.board and not ship.fate and prize.side != ship.side:
            _board(fight, ship, prize)
        else:
            fight.put(replace(ship, boarding=0))


def _board(fight: Fight, ship: Ship, prize: Ship) -> None:
    sides = sorted({ship.side, prize.side})
    if prize.fate is Fate.CAPTURED:
        return
    if prize.fate is Fate.SURRENDERED:
        fight.put(replace(prize, fate=Fate.CAPTURED, captor=ship.side))
        return
    if not prize.fate and (prize.thousandths or prize.globe or is_armed(prize)):
        fight.put(replace(ship, boarding=0))
        fight.tell(Boarding(ship.id, prize.id, Stage.REFUSED), (ship.side,))
        return
    ship = replace(ship, boarding=ship.boarding + 1)
    fight.put(ship)
    if ship.boarding < ROUNDS_TO_BOARD:
        fight.tell(Boarding(ship.id, prize.id, Stage.BEGUN), sides)
        return
    attack, defence = (_throw(fight, each, sides, attacking=each is ship) for each in (ship, prize))
    if attack > defence:
        fight.put(replace(ship, boarding=0))
        fight.put(replace(prize, fate=Fate.CAPTURED, captor=ship.side))
    elif attack < defence:
        # House: a beaten party loses half its troops, and must begin again.
        fight.put(replace(ship, boarding=0, troops=ship.troops // 2))
        fight.tell(Boarding(ship.id, prize.id, Stage.PARTED), sides)


def _throw(fight: Fight, ship: Ship, sides: list[str], *, attacking: bool) -> int:
    roll, modifiers = fight.dice.roll(1, ship.id, "boarding"), strength(ship.profile, ship.condition, ship.troops)
    total = roll.total + sum(modifiers.values())
    fight.tell(Boarders(ship.id, attacking, total, modifiers=modifiers), sides, roll)
    return total
