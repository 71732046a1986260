"""What the rulesets share of a referee's edits and a battle's end."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from tabletop.rules.events import Event
from tabletop.rules.ruleset import IllegalEdit, SeatPlan

S = TypeVar("S")


class Ruled(Event, frozen=True, tag="ruled"):
    """An edit by the referee, as the words that go before and after the ship's name."""

    ship: str | None
    verb: str
    rest: str = ""


class Ended(Event, frozen=True, tag="ended"):
    winner: str | None
    reason: str

    @property
    def verdict(self) -> str:
        return f"{f'Victory for {self.winner}' if self.winner else 'The battle is drawn'}. {self.reason}"


def switches(options: Struct) -> dict[str, bool]:
    """The options that are either on or off."""
    return {name: value for name, value in asdict(options).items() if isinstance(value, bool)}


def find_ship(ships: Mapping[str, S], id: str) -> S:
    if id not in ships:
        raise IllegalEdit(f"There is no ship with the id “{id}”.")
    return ships[id]


def side_of(seats: Iterable[SeatPlan], seat: str) -> str:
    sides = {each.name: each.side for each in seats}
    if seat not in sides:
        raise IllegalEdit(f"There is no seat called “{seat}”. The seats are: {', '.join(sides)}.")
    return sides[seat]


def rule_on_flaw(flaws: tuple[str, ...], ship: str, *, flawed: bool) -> tuple[tuple[str, ...], Ruled]:
    """The ships with a fatal flaw once one has gained or lost it, and the referee's note of that."""
    others = tuple(each for each in flaws if each != ship)
    return others + (ship,) * flawed, Ruled(ship, "rules in secret that", f" has {'a' if flawed else 'no'} fatal flaw")
