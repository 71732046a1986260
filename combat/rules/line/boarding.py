"""Step 9: boarding helpless ships that have been cut off from their friends."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from combat.rules.aftermath import End
from combat.rules.boarding import strength
from combat.rules.line.events import Boarded, Boarders
from combat.rules.line.fight import Fight
from combat.rules.line.formation import move
from combat.rules.line.orders import Doctrine, Station
from combat.rules.line.ships import Ship
from combat.rules.line.state import Position


def is_helpless(position: Position, ship: Ship) -> bool:
    now = ship.figures
    return not (now.maneuver or now.black_globe or position.is_armed(ship) or ship.station is Station.ABOARD)


def cut_off(fight: Fight, fleet: Iterable[Ship]) -> None:
    """A side that opens the range leaves its helpless ships behind."""
    left = [ship for ship in fleet if ship.station is not Station.ADRIFT and is_helpless(fight.now, ship)]
    move(fight, [(ship, Station.ADRIFT) for ship in left])


def party(position: Position, ship: Ship) -> dict[str, int]:
    profile, condition = position.hull(ship)
    return strength(profile, condition, profile.troops)


def _boarders(position: Position, ships: Iterable[Ship]) -> list[Ship]:
    """The strongest first."""
    able = [s for s in ships if s.figures.maneuver and s.figures.crewed and s.station is not Station.ABOARD]
    return sorted(able, key=lambda ship: -sum(party(position, ship).values()))


def board(fight: Fight, resting: Sequence[Ship], doctrines: Mapping[str, Doctrine]) -> None:
    """An action takes two rounds. Ruling: a ship takes on the largest prize whose defenders it at least matches."""
    now = fight.now
    prizes = {ship.id: ship for ship in now.ships.values() if ship.station is Station.ADRIFT and not ship.fate}
    if not prizes and not any(ship.boarding for ship in resting):
        return
    willing = _boarders(now, (ship for ship in resting if doctrines[ship.id].board))
    going_on = {ship.id for ship in willing if ship.boarding in prizes}
    for ship in resting:
        if ship.id in going_on:
            if _throw(fight, ship, prizes.pop(ship.boarding or "")):
                fight.put(replace(ship, boarding=None))
        elif ship.boarding:
            fight.put(replace(ship, boarding=None))
    largest_first = sorted(prizes.values(), key=lambda prize: -now.tons(prize))
    defenders = {prize.id: sum(party(now, prize).values()) for prize in largest_first}
    for ship in (ship for ship in willing if largest_first and ship.id not in going_on):
        own = sum(party(now, ship).values())
        open_to_it = (p for p in largest_first if p.side != ship.side and not p.chase and defenders[p.id] <= own)
        if prize := next(open_to_it, None):
            largest_first.remove(prize)
            fight.put(replace(ship, boarding=prize.id))
            fight.tell(Boarded(ship.id, prize.id))


def take_prizes(fight: Fight, winner: str) -> None:
    """Ruling: when the loser has left the field, the winner's best party boards each helpless ship in turn."""
    now = fight.now
    helpless = [ship for ship in now.present(now.enemy_of(winner)) if is_helpless(now, ship)]
    if helpless and (boarders := _boarders(now, now.present(winner))):
        for prize in helpless:
            while not _throw(fight, boarders[0], prize):
                pass
        fight.share_fates()


def _throw(fight: Fight, ship: Ship, prize: Ship) -> bool:
    """Whether the action is decided."""
    attackers, defenders = party(fight.now, ship), party(fight.now, prize)
    roll = fight.dice.roll(2, prize.id, "boarding")
    attack, defence = roll.dice[0] + sum(attackers.values()), roll.dice[1] + sum(defenders.values())
    fight.tell(
        Boarders(ship.id, prize.id, attack, defence, defenders, dice=roll.dice, modifiers=attackers), roll.stream
    )
    if attack > defence:
        fight.put(replace(fight.ships[prize.id], fate=End.CAPTURED))
        inside = fight.interiors[prize.id]
        fight.interiors[prize.id] = replace(inside, killed_by=inside.killed_by or "boarding")
    return attack != defence
