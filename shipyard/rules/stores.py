"""Where a ship keeps the missiles and sand that are not in its launchers: the hold, and each magazine."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from shipyard.rules.condition import Condition
from shipyard.rules.magazines import CRADLE, LARGE_CRADLE
from shipyard.rules.profile import Load, Profile

HOLD = 0
"""Magazines are numbered from 1."""

# In thousandths of a ton, with the cradle.
BULK = {load: int(1000 * (LARGE_CRADLE if load in (Load.LARGE, Load.LARGE_NUCLEAR) else CRADLE)) for load in Load}

# House: what passes in a round, in thousandths of a ton.
BY_HATCH, AS_CARGO = 100_000, 5_000


def warheads(large: bool) -> tuple[Load, Load]:
    """The HE and the nuclear missile of one size."""
    return (Load.LARGE, Load.LARGE_NUCLEAR) if large else (Load.MISSILE, Load.NUCLEAR)


@lru_cache(maxsize=1024)
def stocked(profile: Profile) -> list[dict[Load, int]]:
    """By store, what it holds when the ship sets out."""
    hold = dict(
        zip(Load, (profile.missiles, profile.nuclear, profile.large, profile.large_nuclear, profile.sand), strict=True)
    )
    return [
        hold,
        *(
            dict(zip(warheads(each.large), (each.high_explosive, each.nuclear), strict=True)) | {Load.SAND: each.sand}
            for each in profile.magazines
        ),
    ]


@lru_cache(maxsize=1024)
def _totals(profile: Profile) -> dict[Load, int]:
    return {load: sum(store.get(load, 0) for store in stocked(profile)) for load in Load}


def stored(profile: Profile, condition: Condition, loads: Sequence[Load]) -> int:
    """In all the stores together."""
    drawn = sum(count for store in condition.drawn.values() for load, count in store.items() if load in loads)
    return sum(map(_totals(profile).__getitem__, loads)) - drawn


class Stores:
    """A working copy of a ship's stores."""

    def __init__(self, profile: Profile, condition: Condition) -> None:
        self.profile = profile
        self._condition = condition
        self._stocked = stocked(profile)
        self._drawn = dict(condition.drawn)

    @property
    def magazines(self) -> list[int]:
        """Those that work."""
        return [store for store in range(1, len(self._stocked)) if store not in self._condition.stopped]

    def count(self, store: int, *loads: Load) -> int:
        full, drawn = self._stocked[store], self._drawn.get(store, {})
        return sum([full.get(load, 0) - drawn.get(load, 0) for load in loads])

    def room(self, store: int, load: Load) -> int:
        """A magazine has cradles of one size, and takes sand only if it was built to carry some."""
        full = self._stocked[store]
        if load not in full or (store != HOLD and load is Load.SAND and not full[load]):
            return 0
        freed = sum(BULK[each] * count for each, count in self._drawn.get(store, {}).items())
        if store == HOLD:
            freed += max(0, 1000 * self.profile.cargo - sum(BULK[each] * count for each, count in full.items()))
        return max(0, freed // BULK[load])

    def bulk(self, store: int) -> int:
        """The room that its contents take."""
        return sum(BULK[load] * self.count(store, load) for load in Load)

    def add(self, store: int, load: Load, count: int) -> None:
        drawn = self._drawn.pop(store, {})
        if drawn := {each: n for each, n in (drawn | {load: drawn.get(load, 0) - count}).items() if n}:
            self._drawn[store] = drawn

    def take(self, stores: Iterable[int], loads: Sequence[Load], wanted: int) -> int:
        """As many as there are, up to the number wanted, from the first stores and loads first."""
        taken = 0
        for store in stores:
            for load in loads:
                if count := min(wanted - taken, self.count(store, load)):
                    self.add(store, load, -count)
                    taken += count
        return taken

    def pass_to(self, other: "Stores", routes: Iterable[tuple[int, int]], load: Load, wanted: int) -> int:
        """Along each pair of stores in turn, as far as stock and room allow. `other` may be this ship."""
        moved = 0
        for source, destination in routes:
            if moved < wanted and (stock := self.count(source, load)):
                count = min(wanted - moved, stock, other.room(destination, load))
                self.add(source, load, -count)
                other.add(destination, load, count)
                moved += count
        return moved

    @property
    def condition(self) -> Condition:
        return replace(self._condition, drawn=dict(sorted(self._drawn.items())))
