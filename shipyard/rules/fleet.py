"""A fleet: named ships of several designs, and the limits that it is built to. As JSON it is the fleet file."""

from collections import Counter
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from shipyard.rules.crew import Quality
from shipyard.rules.design import Count, Design, Drive, Name
from shipyard.rules.record import Record

MOST_SQUADRONS = 100
MOST_IN_A_SQUADRON = 10_000
MOST_NAMES = 500

ShipName = Annotated[str, Meta(min_length=1, max_length=60, pattern=r"^[^\x00-\x20\x7f][^\x00-\x1f\x7f]*$")]


class Limits(Record, frozen=True, kw_only=True):
    """A tournament's terms. One that is left out does not apply."""

    budget: Decimal | None = None
    """In MCr."""
    tech_level: Annotated[int, Meta(ge=5, le=33)] | None = None
    """The highest allowed."""
    jump: Drive | None = None
    """What the whole fleet must make."""
    maneuver: Drive | None = None
    """What every ship must make."""
    pilots: Count | None = None
    refuelling: bool = False
    """The fleet must be able to refuel at a gas giant."""


# Those of the 1981 Trillion Credit Squadron tournament.
TOURNAMENT = Limits(budget=Decimal(1_000_000), tech_level=12, jump=3, maneuver=1, pilots=200, refuelling=True)


class Ships(Record, frozen=True, kw_only=True):
    """Some ships of one class."""

    count: Annotated[int, Meta(ge=1, le=MOST_IN_A_SQUADRON)] = 1
    names: Annotated[tuple[ShipName, ...], Meta(max_length=MOST_NAMES)] = ()
    """Of the first so many. The rest are numbered."""
    crew: Quality = Quality.AVERAGE

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.names) > self.count:
            raise ValueError(f"There are {len(self.names)} names for {self.count} of this class")


class Squadron(Ships, frozen=True, kw_only=True):
    design: Design


class Heading(Record, frozen=True, kw_only=True):
    name: Name
    limits: Limits = Limits()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name.strip():
            raise ValueError("`name` may not be blank")


def check_names(squadrons: tuple[Ships, ...]) -> None:
    for name, count in Counter(name for squadron in squadrons for name in squadron.names).items():
        if count > 1:
            raise ValueError(f"{count} ships are named {name}")


class Fleet(Heading, frozen=True, kw_only=True, tag_field="format", tag=1):
    squadrons: Annotated[tuple[Squadron, ...], Meta(max_length=MOST_SQUADRONS)]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_names(self.squadrons)

    @property
    def ships(self) -> int:
        return sum(squadron.count for squadron in self.squadrons)

    def classes(self) -> Counter[Design]:
        """Squadrons of one design are one class."""
        counts: Counter[Design] = Counter()
        for squadron in self.squadrons:
            counts[squadron.design] += squadron.count
        return counts


def ship_names(squadrons: tuple[Squadron, ...]) -> list[list[str]]:
    """For each squadron. No two are alike: a ship without a name of its own takes its class's, and a number."""
    taken: set[str] = set()
    wanted = {name for squadron in squadrons for name in squadron.names}
    numbered: Counter[str] = Counter()
    rolls = []
    for squadron in squadrons:
        roll = [name for name in squadron.names if name not in taken]
        taken.update(roll)
        stem = " ".join(squadron.design.name.split())
        while len(roll) < squadron.count:
            numbered[stem] += 1
            name = stem if squadron.count == numbered[stem] == 1 else f"{stem} {numbered[stem]}"
            if name not in taken and name not in wanted:
                roll.append(name)
                taken.add(name)
        rolls.append(roll)
    return rolls
