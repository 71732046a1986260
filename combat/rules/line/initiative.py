"""Steps 2 and 3: the initiative, and the range that its winner picks."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from combat.rules.checks import named
from combat.rules.line.boarding import cut_off
from combat.rules.line.events import Initiative, RangeSet
from combat.rules.line.fight import Fight
from combat.rules.line.odds import Shot, Target, odds, target_of
from combat.rules.line.orders import Range, Station
from combat.rules.line.ships import MAIN, Ship
from combat.rules.line.state import Engagement, Position
from shipyard.rules.profile import SMALLEST_SHIP
from shipyard.rules.weapons import DEFENSIVE, Weapon


def modifiers(position: Position, own: Sequence[Ship], enemy: Sequence[Ship]) -> dict[str, int]:
    """For a side, given the ships that each has in one engagement."""
    ours, theirs = _counted(position, own), _counted(position, enemy)
    crewed = (position.interiors[ship.id].skills.tactics for ship in own if ship.figures.crewed)
    return named(
        agility=int(min(ours, default=-1) > min(theirs, default=-1)),
        numbers=int(len(ours) > len(theirs)),
        fleet_tactics=max(crewed, default=0),
    )


def _counted(position: Position, ships: Sequence[Ship]) -> list[int]:
    """The agility of each ship in the line that can both fire and maneuver. Small craft do not count.

    Ruling: a ship that is out of missiles still counts, or the modifiers would betray its stores.
    """
    line = Station.LINE
    return [
        ship.figures.agility
        for ship in ships
        if ship.station is line and ship.figures.maneuver and ship.figures.fights
        if position.tons(ship) >= SMALLEST_SHIP
    ]


def settle_ranges(fight: Fight, wanted: Callable[[str, int], Range]) -> None:
    """`wanted` gives the range that a side has named for an engagement."""
    now = fight.now
    fleets: dict[int, dict[str, list[Ship]]] = {chase: {side: [] for side in now.sides} for chase in now.engagements}
    for ship in now.ships.values():
        if not ship.fate:
            fleets[ship.chase][ship.side].append(ship)
    for chase, fleet in fleets.items():
        if not all(fleet.values()):
            if chase != MAIN and not any(fleet.values()):
                del now.engagements[chase]
            continue
        attacker = _throw(fight, chase, fleet)
        range = wanted(attacker, chase) if now.round > 1 else Range.LONG
        opened = now.engagements[chase].range is Range.SHORT and range is Range.LONG
        now.engagements[chase] = Engagement(range, attacker)
        fight.tell(RangeSet(attacker, chase, range, now.round > 1))
        if opened:
            cut_off(fight, fleet[attacker])


def _throw(fight: Fight, chase: int, fleet: dict[str, list[Ship]]) -> str:
    now = fight.now
    bonuses = {side: modifiers(now, fleet[side], fleet[now.enemy_of(side)]) for side in now.sides}
    while True:
        totals = {}
        for nth, (side, bonus) in enumerate(bonuses.items(), 1):
            roll = fight.dice.roll(2, f"side {nth}", f"initiative {chase}")
            totals[side] = roll.total + sum(bonus.values())
            fight.tell(Initiative(side, chase, totals[side], dice=roll.dice, modifiers=bonus), roll.stream)
        if len(set(totals.values())) > 1:
            return max(totals, key=totals.__getitem__)


def samples(ships: Iterable[Ship]) -> list[tuple[Ship, int]]:
    """The strongest ship of each class that can fire, and how many of the class can."""
    like: dict[str, list[Ship]] = {}
    for ship in ships:
        if ship.figures.fights:
            like.setdefault(ship.design, []).append(ship)
    return [(max(each, key=lambda ship: ship.figures.strength), len(each)) for each in like.values()]


def threat(position: Position, own: list[tuple[Ship, int]], enemy: list[tuple[Ship, int]], range: Range) -> float:
    """The share of the enemy's fighting tonnage that one round's fire is reckoned to take, from public figures."""
    marks = tuple(
        (target_of(position.classes[ship.design], ship.figures, ship.figures.agility, 0), position.tons(ship))
        for ship, _ in enemy
    )
    taken = sum(count * _tons_taken(ship.figures.batteries, ship.figures.computer, marks, range) for ship, count in own)
    return taken / (sum(count * position.tons(ship) for ship, count in enemy) or 1)


@lru_cache(maxsize=8192)
def _tons_taken(
    batteries: tuple[tuple[Weapon, int, int], ...], computer: int, marks: tuple[tuple[Target, int], ...], range: Range
) -> float:
    total = 0.0
    for weapon, factor, count in batteries:
        if weapon not in DEFENSIVE:
            shot = Shot(weapon, factor, computer, weapon is Weapon.MISSILE)
            total += count * max((o.effect * tons for mark, tons in marks if (o := odds(shot, mark, range))), default=0)
    return total


def best_range(position: Position, side: str, chase: int) -> Range:
    """The one at which a side's fire most outweighs its enemy's."""
    line = Station.LINE
    own, enemy = (
        samples(ship for ship in position.present(each) if ship.chase == chase and ship.station is line)
        for each in (side, position.enemy_of(side))
    )

    def edge(range: Range) -> float:
        return (threat(position, own, enemy, range) + 1e-6) / (threat(position, enemy, own, range) + 1e-6)

    return max(Range, key=edge)
