"""What happened, as data, and who may learn of it."""

from typing import ClassVar, Generic, TypeVar

from msgspec import Struct


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", gc=False):
    """The base of every ruleset's events. An event holds one roll at most."""

    startling: ClassVar[bool] = False
    """Whether it puts an end to coasting."""

    dice: tuple[int, ...] = ()
    needs: int | None = None
    modifiers: dict[str, int] = {}


class Fallback(Event, frozen=True, tag="fallback"):
    """An order given ahead had become illegal by the time its phase came."""

    seat: str
    reason: str


class Coasted(Event, frozen=True, tag="coasted"):
    """It never says why the coasting ended, since some sides may not know."""

    stops: int


class Announcement(Event, frozen=True, tag="announcement"):
    """Something done at the table and not on the board, such as a pause or the referee's roll."""

    act: str
    by: str
    words: str
    dice_hash: str | None = None
    """Of the key that takes over after a rewind."""


E = TypeVar("E", bound=Event, covariant=True)


class Record(Struct, Generic[E], frozen=True, array_like=True, gc=False):
    """An event as the log keeps it. Nothing but the event, round and phase may reach a player before the end."""

    event: E
    round: int
    phase: str
    seen_by: tuple[str, ...]
    """The sides that learn of it."""
    stream: str = ""
    """Where the event's dice came from."""
    echo: bool = False
    """A vaguer telling of another record, of no use to someone who sees everything."""
