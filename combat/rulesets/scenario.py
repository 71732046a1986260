"""What the scenarios of every ruleset have in common."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta

from combat.rules.setups import Path
from combat.rules.sites import Name
from shipyard.rules.record import Record
from shipyard.rules.vessels.vessel import Vessel
from tabletop.rules.ruleset import SeatPlan

__all__ = ["Fault", "Name", "Path", "Scenario", "Seat"]


class Fault(NamedTuple):
    path: Path
    cause: str
    """A sentence without its full stop."""

    def __str__(self) -> str:
        """Such as "… (at seat 1, ship 2, vector)"."""
        steps: list[str] = []
        for step in self.path:
            steps += [step] if isinstance(step, str) else [f"{steps.pop().removesuffix('s')} {step + 1}"]
        return self.cause + f" (at {', '.join(steps)})" * bool(steps)


class Seat(Record, frozen=True, kw_only=True):
    """A ruleset's subclass adds what the seat commands."""

    name: Name
    side: Name | None = None
    """Its own name, unless it has allies."""
    computer: bool = False
    """The new-battle page offers it to the computer."""

    @property
    def plan(self) -> SeatPlan:
        return SeatPlan(self.name, self.side or self.name)


class Scenario(Record, frozen=True, kw_only=True):
    """A ruleset's subclass narrows `ruleset` to a Literal with no default, so that it is always written out."""

    format: Literal[1] = 1
    title: Name
    summary: Annotated[str, Meta(max_length=500)] = ""
    """Every player may read it."""
    notes: Annotated[str, Meta(max_length=10_000)] = ""
    """For the referee. No battle shows them."""
    ruleset: str
    round_limit: int
    seats: tuple[Seat, ...]

    def supplied(self, own: Iterable[Vessel]) -> Self:
        """With copies of those of its author's vessels that it names. They are fetched only if they are read."""
        return self

    def ship_paths(self) -> Sequence[Path]:
        """For each ship of the setup, where it is written here."""
        raise NotImplementedError

    def setup(self) -> Any:
        """Of a scenario in which its rulebook's `faults` finds nothing."""
        raise NotImplementedError
