"""Step 8: breaking off by jump or by acceleration, and giving chase."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.aftermath import End
from combat.rules.line.events import Pursuit
from combat.rules.line.fight import Fight
from combat.rules.line.orders import Range, Station
from combat.rules.line.ships import Ship
from combat.rules.line.stances import JUMP_POWER, Stance, why_not_jump
from combat.rules.line.state import Engagement

HEAD_START = 2
"""The agility that leaving from an unbroken reserve is worth."""
ENOUGH = 3
"""House: a group draws no more pursuers once they outweigh it so many times, and the rest stay in the battle."""


def jump_out(fight: Fight, stances: Mapping[str, Stance]) -> None:
    leaving = []
    for id, stance in stances.items():
        if not (stance.jumping or stance.ship.charge) or (ship := fight.ships[id]).fate:
            continue
        able = stance.jumping and not why_not_jump(fight.now, ship)
        charge = ship.charge + min(stance.diverted, ship.figures.power_plant) if able else 0
        if able and charge + stance.from_capacitors >= JUMP_POWER:
            leaving.append(ship)
        else:
            fight.put(replace(ship, charge=charge))
    fight.leave(leaving, End.JUMPED)


def run(fight: Fight, stances: Mapping[str, Stance], broken: str | None) -> None:
    """Ruling: the runners of a squadron that leave from the same station are one group."""
    now = fight.now
    groups: dict[tuple[int, str], dict[tuple[str, Station], list[Ship]]] = {}
    for id, stance in stances.items():
        ship = fight.ships[id]
        if (
            stance.running
            and not ship.fate
            and ship.figures.maneuver
            and now.engagements[ship.chase].range is Range.LONG
        ):
            groups.setdefault((ship.chase, ship.side), {}).setdefault((ship.squadron, ship.station), []).append(ship)
    for (chase, side), runners in groups.items():
        enemy = (ship for ship in now.present(now.enemy_of(side)) if ship.chase == chase and ship.id in stances)
        hunters = [
            ship
            for ship in enemy
            if (stance := stances[ship.id]).doctrine.pursue and not (stance.running or stance.jumping)
            if ship.figures.maneuver and now.is_armed(ship)
        ]
        _chase(fight, stances, list(runners.values()), hunters, screened=side != broken)


def _agility(fight: Fight, stances: Mapping[str, Stance], ship: Ship) -> int:
    """As this round's damage has left it."""
    return Stance(fight.now, ship, stances[ship.id].doctrine).agility


def _chase(
    fight: Fight, stances: Mapping[str, Stance], groups: list[list[Ship]], hunters: list[Ship], *, screened: bool
) -> None:
    """Ruling: each pursuer goes after the group that it can catch and that has least after it, for its weight."""
    now = fight.now
    speeds = [
        min(_agility(fight, stances, ship) for ship in group)
        + HEAD_START * (screened and group[0].station is Station.RESERVE)
        for group in groups
    ]
    weights = [sum(now.classes[ship.design].weight for ship in group) for group in groups]
    pressure = [0.0] * len(groups)
    pursuers: list[list[Ship]] = [[] for _ in groups]
    for hunter in hunters:
        agility = _agility(fight, stances, hunter)
        if catchable := [nth for nth, speed in enumerate(speeds) if speed <= agility and pressure[nth] < ENOUGH]:
            nth = min(catchable, key=pressure.__getitem__)
            pursuers[nth].append(hunter)
            pressure[nth] += now.classes[hunter.design].weight / weights[nth]
    for group, after_it in zip(groups, pursuers, strict=True):
        if not after_it:
            fight.leave(group, End.WITHDRAWN)
            continue
        chase, both = group[0].chase, [*group, *after_it]
        if not chase or len(both) < sum(
            s.chase == chase and not s.fate and s.id in stances for s in now.ships.values()
        ):
            chase = max(ship.chase for ship in now.ships.values()) + 1
            now.engagements[chase] = Engagement()
        for ship in both:
            fight.put(replace(ship, chase=chase, station=Station.LINE, boarding=None))
        fight.tell(Pursuit(chase, tuple(ship.id for ship in group), tuple(ship.id for ship in after_it)))
