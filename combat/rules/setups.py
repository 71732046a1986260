"""What the setup of any battle must get right, and how it says where it does not."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from shipyard.rules.profile import Profile
from tabletop.rules.ruleset import SeatPlan

MOST_SEATS, MOST_SIDES = 12, 6

Path = tuple[str | int, ...]
"""The keys and places that lead to a value, such as ("seats", 0, "name")."""

Flaw = tuple[Path, str]
"""The way to a value of a setup, and what is wrong with it, as a sentence without its full stop."""


class FaultySetup(ValueError):
    flaws: Sequence[Flaw]


class Seated(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def seat(self) -> str: ...


class Starship(Seated, Protocol):
    @property
    def profile(self) -> Profile: ...
    @property
    def aboard(self) -> str | None: ...


def insist(*stages: Iterable[Flaw]) -> None:
    """Raises the flaws of the first stage that has any, so a later one may rely on the earlier."""
    for stage in stages:
        if flaws := list(stage):
            error = FaultySetup(flaws[0][1])
            error.flaws = flaws
            raise error


def seat_flaws(seats: Sequence[SeatPlan], ships: Sequence[Seated], noun: str = "ship") -> Iterator[Flaw]:
    sides = {seat.name: seat.side for seat in seats}
    if len(sides) < len(seats):
        yield ("seats",), "Two seats have the same name"
    if len(set(sides.values())) < 2:
        yield ("seats",), "A battle needs at least two sides"
    if len(sides) > MOST_SEATS or len(set(sides.values())) > MOST_SIDES:
        yield ("seats",), f"A battle has at most {MOST_SEATS} seats and {MOST_SIDES} sides"
    called = [(sides.get(ship.seat), ship.name) for ship in ships]
    namesakes, last = Counter(called), {key: nth for nth, key in enumerate(called)}
    for nth, (side, name) in enumerate(called):
        if side is None:
            yield ("ships", nth), f"{name} is given to {ships[nth].seat}, which is not a seat"
        elif namesakes[side, name] > 1 and nth == last[side, name]:
            yield ("ships", nth, "name"), f"{side} has {namesakes[side, name]} {noun}s named {name}"


def idle_seats(seats: Sequence[SeatPlan], crewed: Collection[str], noun: str = "ship") -> Iterator[Flaw]:
    yield from ((("seats", n), f"{seat.name} has no {noun}") for n, seat in enumerate(seats) if seat.name not in crewed)


def carrier_flaws(sides: Mapping[str, str], ships: Sequence[Starship]) -> Iterator[Flaw]:
    named = {(sides[ship.seat], ship.name): ship for ship in ships}
    for nth, ship in enumerate(ships):
        if ship.aboard:
            carrier = named.get((sides[ship.seat], ship.aboard))
            if not carrier or carrier.aboard or carrier.profile.tons <= ship.profile.tons:
                cause = f"{ship.name} cannot be aboard {ship.aboard}: a carrier is a larger, free ship of its side"
                yield ("ships", nth), cause


def side_flaws(sides: Mapping[str, str], mentions: Iterable[tuple[Path, str | None]]) -> Iterator[Flaw]:
    yield from ((path, f"{side} is not a side") for path, side in mentions if side not in (None, *sides.values()))
