"""A turn or an edit in progress: a working copy of the state, with the books kept and the news told.

The abstract methods are all that the shared rules ask of a theatre.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.events import News
from campaign.rules.forces import D, Fleet, S, T, unused
from campaign.rules.ledger import CREDITS, DEPOT, HULLS, TREASURY, Line, Measure, money
from campaign.rules.sides import Side
from campaign.rules.state import ORDERS, State
from tabletop.rules.dice import Dice, Roll
from tabletop.rules.events import Event, Record
from tabletop.rules.hexes import Hex


class Hindrance(ValueError):
    """Says, in a player's words, why something cannot be done. Nothing has been changed."""


class Busy(Exception):
    """The task takes the rest of this turn, and is tried again later."""


class Delayed(Busy):
    """The task cannot begin yet, so the turn does not count toward it."""


class Silhouette(Struct, frozen=True, gc=False):
    class_name: str
    tons: int
    armed: bool


class Turn(ABC, Generic[S, T, D]):
    MEASURES: ClassVar[Mapping[str, Measure]]
    """The goods that ships and depots hold."""
    TURN: ClassVar[str] = "turn"
    PLACE: ClassVar[str] = "port"
    """The theatre's words for a turn, and for a place that can be held."""

    meetings: tuple[Any, ...]

    def __init__(self, sides: Sequence[Side], holders: Mapping[Hex, str], state: State[S, T, D], dice: Dice) -> None:
        """`holders` are those at the start of the campaign."""
        self.sides = {side.name: side for side in sides}
        self.first_holders = holders
        self.dice = dice
        self.now = state.turn
        self.forces = {side: force.copied() for side, force in state.forces.items()}
        self.intelligence = dict(state.intelligence)
        self.posts = dict(state.posts)
        self.taken = dict(state.taken)
        self.clashes = state.clashes
        self.fought = state.fought
        self.streaks = state.streaks
        self.delegated = state.delegated
        self.opening = state.opening
        self.playing = state.playing
        self.outcome = state.outcome
        self.closing = False
        """The turn's time has gone, and only tasks that need no more can be done."""
        self.records: list[Record[Event]] = []
        self.lines: defaultdict[str, list[Line]] = defaultdict(list)

    @abstractmethod
    def state(self) -> Any: ...

    @abstractmethod
    def label(self, at: Hex) -> str: ...

    @abstractmethod
    def address(self, at: Hex) -> str: ...

    @abstractmethod
    def is_on_the_map(self, at: Hex) -> bool: ...

    @abstractmethod
    def silhouette(self, side: str, ship: S) -> Silhouette: ...

    @abstractmethod
    def holdings(self, side: str, ship: S) -> dict[str, int]:
        """By good, all that is aboard."""

    @abstractmethod
    def stowed(self, side: str, ship: S, good: str, amount: int, source: S | None = None) -> S:
        """With as much of that amount taken aboard as fits; or, if it is negative, as much put off as there is."""

    @abstractmethod
    def turns_to_pass(self, side: str, good: str, moves: Sequence[tuple[S | None, S | None, int]]) -> int:
        """The whole turns that it takes to move those amounts from givers to takers. None is the depot."""

    def lag(self, side: str, at: Hex) -> int:
        """The turns that news takes between a side's headquarters and a hex, where it must be carried."""
        return 0

    def resists(self, at: Hex) -> bool:
        """Whether a place holds out without ships to defend it."""
        return False

    def posts_aboard(self, side: str, ship: S) -> Sequence[str]:
        """Those that players can share out."""
        return ()

    def as_prize(self, ship: S) -> S:
        return ship

    def given_back(self, prize: S, was: S) -> S:
        """A ship that a correction takes from its captor, and that `was` so before it was taken."""
        return prize

    def changed_owner(self, side: str, name: str, captor: str, called: str) -> None:
        """For whatever a theatre keeps about a ship apart from the ship itself."""

    def can_be_held(self, at: Hex) -> bool:
        return self.holder(at) is not None

    def can_keep_a_depot(self, at: Hex) -> bool:
        return True

    def holder(self, at: Hex) -> str | None:
        return self.taken[at] if at in self.taken else self.first_holders.get(at)

    def believed_holder(self, side: str, at: Hex) -> str | None:
        held = self.intelligence[side].holders.get(at)
        return held.side if held else self.first_holders.get(at)

    def held_by(self, side: str) -> list[Hex]:
        kept = [at for at in self.sides[side].holds if at not in self.taken]
        return kept + [at for at, holder in self.taken.items() if holder == side]

    def hostile(self, side: str, other: str | None) -> bool:
        return other is not None and not self.sides[side].is_friend_of(self.sides[other])

    def is_contested(self, at: Hex) -> bool:
        return any(clash.at == at for clash in self.clashes)

    def fleets(self) -> list[Fleet[T]]:
        return [fleet for force in self.forces.values() for fleet in force.fleets.values()]

    def ships(self, fleet: Fleet[T]) -> list[S]:
        ships = self.forces[fleet.side].ships
        return [ships[name] for name in fleet.ships]

    def active(self, fleet: Fleet[T]) -> list[S]:
        return [ship for ship in self.ships(fleet) if ship.active]

    def is_armed(self, fleet: Fleet[T]) -> bool:
        return any(self.silhouette(fleet.side, ship).armed for ship in self.active(fleet))

    def by_hex(self) -> dict[Hex, list[Fleet[T]]]:
        """The fleets on the map that have a ship in service."""
        found: dict[Hex, list[Fleet[T]]] = {}
        for fleet in self.fleets():
            if fleet.bound_for is None and self.active(fleet):
                found.setdefault(fleet.at, []).append(fleet)
        return found

    def fleet_of(self, side: str, ship: str) -> Fleet[T] | None:
        return next((fleet for fleet in self.forces[side].fleets.values() if ship in fleet.ships), None)

    def amend(self, fleet: Fleet[T], **changes: Any) -> Fleet[T]:
        """Change a fleet as it now is, whatever copy of it is given. One with no ships left is struck off."""
        fleets = self.forces[fleet.side].fleets
        fleets[fleet.name] = amended = replace(fleets.get(fleet.name, fleet), **changes)
        if not amended.ships:
            del fleets[fleet.name]
        return amended

    def detach(self, fleet: Fleet[T], ships: Iterable[str], name: str, **changes: Any) -> Fleet[T]:
        """Some ships become a fleet of their own, like the one that they leave. If they are all of it, it stays."""
        fleet, leaving = self.forces[fleet.side].fleets[fleet.name], tuple(ships)
        if len(leaving) == len(fleet.ships):
            return self.amend(fleet, **changes)
        self.amend(fleet, ships=tuple(ship for ship in fleet.ships if ship not in leaving))
        part = replace(fleet, name=unused(name, self.forces[fleet.side].fleets), ships=leaving)
        return self.amend(part, **changes)

    def enrol(self, side: str, name: str, design: D) -> str:
        """The key under which a side has a design from now on."""
        designs = self.forces[side].designs
        key = next((key for key, known in designs.items() if known == design), None) or unused(name, designs)
        designs[key] = design
        return key

    def spend(self, fleet: Fleet[T], turns: int) -> None:
        """Return only once the fleet has given that many turns to its task."""
        if fleet.spent < turns:
            raise Busy

    def put(self, fleet: Fleet[T], ship: S, reason: str, note: str = "") -> S:
        """Change a ship of a fleet, or add one to it."""
        ships = self.forces[fleet.side].ships
        before = ships.get(ship.name)
        if before is None:
            self.amend(fleet, ships=(*self.forces[fleet.side].fleets.get(fleet.name, fleet).ships, ship.name))
        if before is not ship:
            was, now = self._worth(fleet.side, before), self._worth(fleet.side, ship)
            self._book(fleet.side, fleet.at, ship.name, was, now, reason, note)
            ships[ship.name] = ship
        return ship

    def strike(self, fleet: Fleet[T], name: str, reason: str, note: str = "") -> S:
        """Take a ship off the books, with all that it holds."""
        force = self.forces[fleet.side]
        ship = force.ships.pop(name)
        self._book(fleet.side, fleet.at, name, self._worth(fleet.side, ship), {}, reason, note)
        self.amend(fleet, ships=tuple(each for each in force.fleets[fleet.name].ships if each != name))
        return ship

    def store(self, side: str, at: Hex, changes: Mapping[str, int], reason: str, note: str = "") -> None:
        """Add to a depot or take from it. It lasts as long as it holds anything."""
        depots = self.forces[side].depots
        before = depots.pop(at, {})
        after = {good: n for good in before | dict(changes) if (n := before.get(good, 0) + changes.get(good, 0))}
        self._book(side, at, DEPOT, before, after, reason, note)
        if after:
            depots[at] = after

    def credit(self, side: str, credits: int, reason: str, note: str = "", at: Hex | None = None) -> None:
        """A negative sum is a charge, which may run the side into debt."""
        self._book(side, at, TREASURY, {}, {CREDITS: credits}, reason, note)
        self.forces[side].credits += credits

    def afford(self, side: str, price: int) -> None:
        if price > max(0, funds := self.forces[side].credits):
            raise Hindrance(f"It costs {money(price)}, and the treasury has {money(funds)}.")

    def _worth(self, side: str, ship: S | None) -> dict[str, int]:
        return {HULLS: 1} | self.holdings(side, ship) if ship else {}

    def _book(
        self, side: str, at: Hex | None, holder: str, was: dict[str, int], now: dict[str, int], reason: str, note: str
    ) -> None:
        """Every ledger line is made here."""
        for good in was | now:
            if change := now.get(good, 0) - was.get(good, 0):
                self.lines[side].append(Line(self.now, at, holder, good, change, reason, note))

    def tell(self, side: str, at: Hex | None, event: News, roll: Roll | None = None) -> None:
        event = replace(event, side=side, at=at, dice=roll.dice if roll else ())
        self.records.append(Record(event, max(1, self.now), ORDERS, (side,), roll.stream if roll else ""))

    def echo(self, sides: Iterable[str], at: Hex, event: News) -> None:
        """For sides that learn of something which the referee has already been told."""
        self.records += (
            Record(replace(event, side=s, at=at), max(1, self.now), ORDERS, (s,), echo=True) for s in sides
        )

    def tell_each(self, sides: Iterable[str | None], at: Hex, event: News) -> None:
        for nth, side in enumerate(dict.fromkeys(filter(None, sides))):
            if nth:
                self.echo([side], at, event)
            else:
                self.tell(side, at, event)

    def proclaim(self, event: News) -> None:
        self.records.append(Record(event, max(1, self.now), ORDERS, tuple(self.sides)))

    def confide(self, side: str, at: Hex | None, event: News, roll: Roll | None = None) -> None:
        """For the referee alone, though it is about a side."""
        self.tell(side, at, event, roll)
        self.records[-1] = replace(self.records[-1], seen_by=())

    def common_state(self) -> dict[str, Any]:
        """The fields of `State`, as they now are."""
        renamed = {"turn": "now"}
        return {name: getattr(self, renamed.get(name, name)) for name in State.__struct_fields__}


AnyTurn = Turn[Any, Any, Any]
