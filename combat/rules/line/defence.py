"""Step 5c: a ship assigns its unused batteries to the hits on it, before any of them is thrown for."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from combat.rules.line.odds import Odds, Shot, Throw, past_battery
from combat.rules.penetration import two_dice
from shipyard.rules.weapons import Weapon

# House: no further battery is given to a hit once its chance of passing is this small. Sand is used up.
SAFE, SAFE_FROM_SAND = 1 / 36, 1 / 6


class Hits:
    """Those of one volley that face the same batteries."""

    __slots__ = ("chance", "count", "faces")

    def __init__(self, count: int, chance: float = 1, faces: tuple[Throw, ...] = ()) -> None:
        self.count, self.chance, self.faces = count, chance, faces


class Threat:
    """One volley's hits on a ship."""

    __slots__ = ("groups", "guards", "harm", "shot")

    def __init__(self, shot: Shot, odds: Odds, hits: int) -> None:
        self.shot, self.groups = shot, [Hits(hits)]
        self.harm = odds.effect / two_dice(odds.to_hit.least) if hits else 0
        """What each is reckoned to do if no battery stops it."""
        self.guards: list[Throw] = []
        """The kinds of battery that face it, in order."""

    @property
    def passing(self) -> float:
        """The share of its hits that should pass the batteries assigned."""
        return sum(hits.count * hits.chance for hits in self.groups) / (sum(hits.count for hits in self.groups) or 1)

    def gauntlet(self) -> Iterator[tuple[Hits, Throw]]:
        """Each throw that a group of hits must pass."""
        for guard in self.guards:
            yield from ((hits, guard) for hits in self.groups for faced in hits.faces if faced is guard)


def assign(threats: list[Threat], computer: int, weapon: Weapon, factor: int, batteries: int) -> int:
    """Each of so many like batteries goes to the hit where it should prevent most harm. Gives the number used."""
    safe, left = SAFE_FROM_SAND if weapon is Weapon.SAND else SAFE, batteries
    stoppable = [
        (threat, throw) for threat in threats if (throw := past_battery(threat.shot, computer, weapon, factor))
    ]

    def entry(volley: int, group: int) -> tuple[float, int, int]:
        threat, throw = stoppable[volley]
        return -threat.harm * threat.groups[group].chance * (1 - two_dice(throw.least)), volley, group

    waiting = [entry(nth, group) for nth, (threat, _) in enumerate(stoppable) for group in range(len(threat.groups))]
    heapify(waiting)
    while left and waiting:
        _, volley, group = heappop(waiting)
        threat, throw = stoppable[volley]
        hits = threat.groups[group]
        if hits.chance <= safe:
            continue
        if hits.count > left:
            threat.groups.append(Hits(hits.count - left, hits.chance, hits.faces))
            hits.count = left
        if not threat.guards or threat.guards[-1] is not throw:
            threat.guards.append(throw)
        hits.chance, hits.faces = hits.chance * two_dice(throw.least), (*hits.faces, throw)
        left -= hits.count
        heappush(waiting, entry(volley, group))
    return batteries - left
