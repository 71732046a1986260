"""Who is at war with whom, and what each is fighting for. Everyone knows all of this."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from shipyard.rules.record import Record
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import REFEREE, SPECTATORS

MOST_SIDES, MOST_SEATS = 12, 24

Name = Annotated[str, Meta(min_length=1, max_length=90, pattern=r"\A\S(.*\S)?\Z")]
Amount = Annotated[int, Meta(ge=0, le=10**17)]


class Side(Record, frozen=True, kw_only=True):
    name: Name
    seats: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_SEATS)]
    """They share a treasury and all that the side knows. Where two give one order, the earlier is obeyed."""
    alliance: Annotated[str, Meta(max_length=90)] = ""
    """Sides of one alliance never fight, use each other's ports and win together. All others are hostile."""
    capital: Hex | None = None
    """Where news goes and orders come from. Without one, that is the side's first fleet."""
    holds: tuple[Hex, ...] = ()
    """Its worlds or ports at the start."""
    conquers: bool = True
    """False for raiders and traders, to whom no place yields."""
    taxes: bool = True
    """Among the stars, whether its worlds pay it."""

    def is_friend_of(self, other: "Side") -> bool:
        return self.name == other.name or (bool(self.alliance) and self.alliance == other.alliance)


class Aim(StrEnum):
    HOLD = "hold"
    """`amount` of the `places`; all of them if it is 0, and any on the map if none are named."""
    CREDITS = "credits"
    """Have `amount` in the treasury."""
    TONNAGE = "tonnage"
    """Destroy or take `amount` tons of hostile shipping."""
    STOCK = "stock"
    """Have `amount` of `good` in the depots at `places`."""
    SURVIVE = "survive"
    """Be in play when the last turn ends."""


class Goal(Record, frozen=True, kw_only=True):
    """A side wins when it meets any one of its goals."""

    side: Name
    aim: Aim
    places: Annotated[tuple[Hex, ...], Meta(max_length=200)] = ()
    amount: Amount = 0
    good: Annotated[str, Meta(max_length=40)] = ""
    turns: Annotated[int, Meta(ge=1, le=1_000)] = 1
    """For how many turns running."""


def faults(sides: Sequence[Side], goals: Sequence[Goal]) -> Iterator[str]:
    seats = Counter(seat for side in sides for seat in side.seats)
    if not 1 <= len(sides) <= MOST_SIDES or seats.total() > MOST_SEATS:
        yield f"A campaign has from 1 to {MOST_SIDES} sides, and at most {MOST_SEATS} seats"
    names = Counter(side.name for side in sides)
    yield from (f"Two sides are named {name}" for name, count in names.items() if count > 1)
    yield from (f"Two seats are named {name}" for name, count in seats.items() if count > 1)
    yield from (f"No seat may be named {name}" for name in (REFEREE, SPECTATORS) if name in seats)
    for goal in goals:
        if goal.side not in names:
            yield f"A goal is for {goal.side}, which is not a side"
        if goal.aim is Aim.STOCK and not (goal.places and goal.good):
            yield f"A goal of {goal.side} is to stock a depot, and needs both `places` and `good`"
        if goal.aim is Aim.HOLD and goal.places:
            if goal.amount > len(set(goal.places)):
                yield f"A goal of {goal.side} names fewer places than it needs"
        elif goal.aim is not Aim.SURVIVE and not goal.amount:
            yield f"A goal of {goal.side} needs an `amount`"
