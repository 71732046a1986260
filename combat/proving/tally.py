"""The count of some battles. It holds only whole numbers, so the batches in which they were played change nothing."""

import zlib
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from combat.rules.aftermath import Aftermath

K = TypeVar("K")

DRAWN = -1


class Tally(Struct, tag_field="format", tag=1):
    sides: tuple[str, ...]
    winners: list[int] = []
    """For each battle in order, the place of its winner in `sides`, or DRAWN."""
    rounds: list[int] = []
    endings: dict[tuple[str | None, str], int] = {}
    """By winner and reason."""
    fates: dict[tuple[str, str, str], int] = {}
    """By side, class and fate."""
    spent: dict[tuple[str, str], int] = {}
    """By side and ammunition."""
    killers: dict[tuple[str, str], int] = {}
    """By the side that lost a ship, and the cause."""

    @property
    def games(self) -> int:
        return len(self.winners)

    def count(self, battle: Aftermath[Any]) -> None:
        winner = battle.outcome.winner
        self.winners.append(DRAWN if winner is None else self.sides.index(winner))
        self.rounds.append(battle.rounds)
        _add(self.endings, (winner, battle.outcome.reason))
        for each in battle.combatants:
            _add(self.fates, (each.side, each.class_name, each.fate.value))
            for ammunition, number in each.spent.items():
                _add(self.spent, (each.side, ammunition), number)
            if each.killed_by:
                _add(self.killers, (each.side, each.killed_by))

    def extend(self, later: "Tally") -> None:
        self.winners += later.winners
        self.rounds += later.rounds
        for name in ("endings", "fates", "spent", "killers"):
            for key, number in getattr(later, name).items():
                _add(getattr(self, name), key, number)


def _add(counts: dict[K, int], key: K, number: int = 1) -> None:
    counts[key] = counts.get(key, 0) + number


def unpack_tally(packed: bytes) -> Tally:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=Tally)
