"""From doctrine to volleys: which batteries fire at which ships. The preview and the battle both use it."""

from collections.abc import Iterable, Iterator
from heapq import heapify, heapreplace
from math import ceil, exp
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.laying import Declared
from combat.rules.line.odds import Odds, Shot, Target, odds
from combat.rules.line.orders import LARGEST, SMALLEST, Range, Spread, Warheads
from combat.rules.line.pools import Pool, Share
from combat.rules.line.ships import Ship
from combat.rules.line.state import Position

# House: how a doctrine weighs its choices.
LEAST_LEFT = 0.3
"""A ship counts as at least this much of its old self until it is crippled."""
HULK = 0.02
"""The worth of a ship that cannot fire, beside one that can."""
NUCLEAR_WORTH = 1.25
"""How much better a nuclear missile must be before one is spent."""


class Allotment(NamedTuple):
    """Like batteries of one squadron at one ship."""

    pool: Pool
    shot: Shot
    odds: Odds
    target: str
    batteries: int
    shares: list[Share]


class Queue:
    """The ships of one enemy squadron in the order in which they are taken on, the strongest first."""

    __slots__ = ("fights", "load", "marks", "next", "passes", "quota", "tons", "weight", "worth")

    def __init__(self, position: Position, marks: list[tuple[Ship, Target]]) -> None:
        fighting = [mark for mark in marks if mark[0].figures.fights]
        self.marks = sorted(fighting, key=lambda mark: -mark[0].figures.strength) or marks
        design = position.classes[self.marks[0][0].design]
        self.fights, self.tons, self.weight = bool(fighting), design.tons, design.weight * (1 if fighting else HULK)
        self.next = self.passes = 0
        self._take_on()

    def advance(self) -> None:
        self.next += 1
        if self.next == len(self.marks):
            self.weight *= max(exp(-(2**self.passes)), 0.001)
            self.next, self.passes = 0, self.passes + 1
        self._take_on()

    def _take_on(self) -> None:
        """`load` is the effect that is aimed at the next ship, and `quota` is enough of it. Each pass doubles that."""
        left = max(LEAST_LEFT, self.marks[self.next][0].figures.strength / 100)
        self.load, self.quota, self.worth = 0.0, left * 2**self.passes, left * self.weight


class Ranking:
    """The queues that are open to one kind of shot, each with its effect on them."""

    def __init__(self, choices: list[tuple[float, Queue]]) -> None:
        self.choices = choices
        self._heap = [(-effect * queue.worth, nth) for nth, (effect, queue) in enumerate(choices)]
        heapify(self._heap)

    def worthiest(self) -> Queue:
        """Fire at a queue changes its worth, which is put right when it next comes to the top."""
        while True:
            value, nth = self._heap[0]
            effect, queue = self.choices[nth]
            if value == (now := -effect * queue.worth):
                return queue
            heapreplace(self._heap, (now, nth))


class Allocation:
    """One seat's fire at one enemy line. Each pool takes account of those that were aimed before it."""

    def __init__(self, position: Position, marks: Iterable[tuple[Ship, Target]], range: Range) -> None:
        self._position, self._range = position, range
        self._marks = {mark[0].id: mark for mark in marks}
        by_squadron: dict[str, list[tuple[Ship, Target]]] = {}
        for mark in self._marks.values():
            by_squadron.setdefault(mark[0].squadron, []).append(mark)
        self._queues = {squadron: Queue(position, marks) for squadron, marks in by_squadron.items()}
        self._foremost = {queue.marks[0][1] for queue in self._queues.values()}
        self._rankings: dict[tuple[str, tuple[Shot, ...]], Ranking] = {}

    def aim(self, pools: Iterable[Pool]) -> list[Allotment]:
        heaviest_first = sorted(pools, key=lambda pool: -pool.shot.factor)
        return [allotment for pool in heaviest_first for allotment in self._aim(pool)]

    def _aim(self, pool: Pool) -> Iterator[Allotment]:
        shots = _warheads(pool)
        counts: dict[str, int] = {}
        if (mark := self._marks.get(pool.aim)) and self._is_fair(pool, shots, mark[1]):
            counts[pool.aim] = pool.count
        elif (ranking := self._ranking(pool.aim, shots)).choices:
            self._deal(pool, shots, ranking, counts)
        shares = pool.shares[::-1]
        for target, count in counts.items():
            if best := self._best(shots, self._marks[target][1]):
                yield Allotment(pool, *best, target, count, pool.shares if pool.joined else _taken(shares, count))

    def _is_fair(self, pool: Pool, shots: tuple[Shot, ...], target: Target) -> bool:
        """A battery that is aimed by hand fires where it is told, whatever its chances."""
        return self._best(shots, target) is not None if pool.by_hand else self._effect(shots, target) > 0

    def _best(self, shots: tuple[Shot, ...], target: Target) -> tuple[Shot, Odds] | None:
        first = odds(shots[0], target, self._range)
        if first and len(shots) > 1:
            second = odds(shots[1], target, self._range)
            if second and second.effect > NUCLEAR_WORTH * first.effect:
                return shots[1], second
        return (shots[0], first) if first else None

    def _effect(self, shots: tuple[Shot, ...], target: Target) -> float:
        best = self._best(shots, target)
        return best[1].effect if best else 0.0

    def _ranking(self, aim: str, shots: tuple[Shot, ...]) -> Ranking:
        if (aim, shots) not in self._rankings:
            self._rankings[aim, shots] = Ranking(self._choices(aim, shots))
        return self._rankings[aim, shots]

    def _choices(self, aim: str, shots: tuple[Shot, ...]) -> list[tuple[float, Queue]]:
        if (named := self._queues.get(aim)) and (effect := self._effect(shots, named.marks[0][1])):
            return [(effect, named)]
        effects = {target: self._effect(shots, target) for target in self._foremost}
        choices = [(effect, queue) for queue in self._queues.values() if (effect := effects[queue.marks[0][1]])]
        if choices and aim in (LARGEST, SMALLEST):
            fighting = [choice for choice in choices if choice[1].fights] or choices
            tons = (max if aim == LARGEST else min)(queue.tons for _, queue in fighting)
            return [choice for choice in fighting if choice[1].tons == tons]
        return choices

    def _deal(self, pool: Pool, shots: tuple[Shot, ...], ranking: Ranking, counts: dict[str, int]) -> None:
        left, spread, queue = pool.count, pool.doctrine.spread, ranking.worthiest()
        if spread is Spread.ONE:
            counts[queue.marks[0][0].id] = left
            return
        each = ceil(left / len(queue.marks)) if spread is Spread.EVEN else 0
        while left:
            ship, target = queue.marks[queue.next]
            effect = self._effect(shots, target)
            if not effect:
                # The first in the queue is known to be open to this weapon.
                ship, count = queue.marks[0][0], left
            else:
                count = min(left, each or max(1, ceil((queue.quota - queue.load) / effect)))
                queue.load += count * effect
                if each or queue.load >= queue.quota:
                    queue.advance()
            counts[ship.id] = counts.get(ship.id, 0) + count
            left -= count
            if left and not each:
                queue = ranking.worthiest()


def _warheads(pool: Pool) -> tuple[Shot, ...]:
    """The pool's shot is nuclear if it could be."""
    if not pool.shot.nuclear or pool.doctrine.warheads is Warheads.NUCLEAR:
        return (pool.shot,)
    return (replace(pool.shot, nuclear=False), pool.shot)


def _taken(shares: list[tuple[str, tuple[Declared, ...]]], count: int) -> list[Share]:
    """So many batteries off the end of the list."""
    taken = []
    while count:
        ship, batteries = shares.pop()
        if len(batteries) > count:
            shares.append((ship, batteries[count:]))
            batteries = batteries[:count]
        taken.append((ship, batteries))
        count -= len(batteries)
    return taken
