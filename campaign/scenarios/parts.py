"""From the parts of a campaign file that every theatre has, to the same parts of a setup."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from reprlib import repr as abridged
from typing import Any, Generic, TypeVar

from campaign.rules.forces import MOST_SHIPS, unused
from campaign.rules.ledger import Measure
from campaign.rules.sides import Aim, Goal, Side
from campaign.scenarios.scenario import AnyFile, FleetEntry, SideEntry
from combat.rulesets.scenario import Fault, Path
from combat.scenarios.faults import Faulty, converted
from tabletop.rules.hexes import Hex

D = TypeVar("D")


def fault(path: Path, cause: object) -> Faulty:
    return Faulty(Fault(path, str(cause).rstrip(".")))


class Parts(Generic[D]):
    """Each method raises Faulty, with the place in the file."""

    def __init__(
        self, file: AnyFile, find: Callable[[str], Hex], designs: Mapping[str, D], measures: Mapping[str, Measure]
    ) -> None:
        self.file, self._find, self._designs, self._measures = file, find, designs, measures

    def place(self, words: str, *path: str | int) -> Hex:
        try:
            return self._find(words)
        except ValueError as error:
            raise fault(path, error) from None

    def places(self, words: Sequence[str], *path: str | int) -> tuple[Hex, ...]:
        return tuple(self.place(each, *path, nth) for nth, each in enumerate(words))

    def named_holdings(self, nth: int) -> list[Hex]:
        """The capital first."""
        entry = self.file.sides[nth]
        capital = [self.place(entry.capital, "sides", nth, "capital")] if entry.capital else []
        return list(dict.fromkeys([*capital, *self.places(entry.holds, "sides", nth, "holds")]))

    def sides(self, holdings: Sequence[Sequence[Hex]]) -> tuple[Side, ...]:
        return tuple(
            Side(
                name=entry.name,
                seats=entry.seat_names,
                alliance=entry.alliance,
                capital=next(iter(held), None),
                holds=tuple(held),
                conquers=entry.conquers,
                taxes=entry.conquers if entry.taxes is None else entry.taxes,
            )
            for entry, held in zip(self.file.sides, holdings, strict=True)
        )

    def amount(self, good: str, shown: int, *path: str | int) -> int:
        if good not in self._measures:
            raise fault(path, f"There is no good called {abridged(good)}; there are {', '.join(self._measures)}")
        return shown * self._measures[good].per_unit

    def goals(self) -> tuple[Goal, ...]:
        return tuple(
            Goal(
                side=entry.side,
                aim=entry.aim,
                places=self.places(entry.places, "goals", nth, "places"),
                amount=self.amount(entry.good, entry.amount, "goals", nth) if entry.aim is Aim.STOCK else entry.amount,
                good=entry.good,
                turns=entry.turns,
            )
            for nth, entry in enumerate(self.file.goals)
        )

    def depots(self, nth: int) -> Iterator[tuple[Hex, dict[str, int]]]:
        for n, depot in enumerate(self.file.sides[nth].depots):
            path = ("sides", nth, "depots", n)
            stock = {good: self.amount(good, shown, *path, "stock", good) for good, shown in depot.stock.items()}
            yield self.place(depot.at, *path, "at"), stock

    def designs(self, nth: int) -> tuple[dict[str, D], dict[str, str]]:
        """A side's designs under their names, and those names by the ids that the file gives."""
        entry, designs, keys = self.file.sides[nth], dict[str, D](), dict[str, str]()
        wanted: list[tuple[str, Path]] = [(id, ("designs", n)) for n, id in enumerate(entry.designs)]
        for f, fleet in enumerate(entry.fleets):
            wanted += ((ships.design, ("fleets", f, "ships", n, "design")) for n, ships in enumerate(fleet.ships))
        for id, path in wanted:
            if id not in self._designs:
                raise fault(("sides", nth, *path), f"There is no design called {abridged(id)}")
            if id not in keys:
                design: Any = self._designs[id]
                known = next((key for key, each in designs.items() if each == design), None)
                keys[id] = known or unused(" ".join(design.name.split()) or id, designs)
                designs[keys[id]] = design
        return designs, keys

    def fleets(self, nth: int, side: Side, keys: Mapping[str, str], task_type: Any) -> Iterator[dict[str, Any]]:
        """The fields of each fleet's plan. Its `ships` are pairs of a name and an entry."""
        entry = self.file.sides[nth]
        if sum(ships.number for fleet in entry.fleets for ships in fleet.ships) > MOST_SHIPS:
            raise fault(("sides", nth), f"{entry.name} has more than {MOST_SHIPS:,} ships")
        roll = _Roll(entry)
        for n, fleet in enumerate(entry.fleets):
            path = ("sides", nth, "fleets", n)
            at = self.place(fleet.at, *path, "at") if fleet.at else side.capital
            if at is None or not fleet.ships:
                raise fault(path, "This needs `ships`" if at else f"This needs `at`, as {side.name} holds no place")
            yield {
                "name": fleet.name,
                "at": at,
                "ships": [(name, each) for each in fleet.ships for name in roll.names(each, keys[each.design])],
                "commander": fleet.commander,
                "stance": fleet.stance,
                "tasks": tuple(self._tasks(fleet, task_type, path)),
                "repeat": fleet.repeat,
            }

    def _tasks(self, fleet: FleetEntry[Any], task_type: Any, base: Path) -> Iterator[Any]:
        for n, task in enumerate(fleet.tasks):
            path = (*base, "tasks", n)
            if isinstance(words := task.get("to"), str):
                at = self.place(words, *path, "to")
                task = task | {"to": [at.q, at.r]}
            yield converted(task, task_type, path)


class _Roll:
    """A ship without a name takes its class's, and a number."""

    def __init__(self, side: SideEntry[Any]) -> None:
        self._taken = {name for fleet in side.fleets for ships in fleet.ships for name in ships.names}
        self._numbers: dict[str, Iterator[int]] = {}

    def names(self, ships: Any, stem: str) -> list[str]:
        names, numbers = list(ships.names), self._numbers.setdefault(stem, count(1))
        while len(names) < ships.number:
            if (name := f"{stem} {next(numbers)}") not in self._taken:
                names.append(name)
        return names
