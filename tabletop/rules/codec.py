"""A ruleset's orders, setups and log entries, to bytes and back."""

import zlib
from functools import cache, lru_cache, reduce
from operator import or_
from reprlib import repr as abridged
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from tabletop.rules.deeds import Deed
from tabletop.rules.events import Announcement, Coasted, Event, Fallback, Record
from tabletop.rules.ruleset import BY_REFEREE, COAST, RULESETS, AnyRuleset, Orders, Problem

MOST_PROBLEMS = 20
SETUPS_KEPT = 32

_by_phase = msgspec.json.Decoder(dict[str, Raw]).decode

State = TypeVar("State")
E = TypeVar("E", bound=Event)


class Logged(Struct, Generic[State, E], frozen=True, array_like=True):
    """What the log keeps of a step."""

    state: State
    records: list[Record[E]]
    orders: dict[str, bytes]
    """By seat, the commits that led here, as JSON."""
    computer: list[str]
    """The seats that the computer played on the way."""
    deeds: list[Deed] = []
    """What has been done at this step so far. The state and the records include it."""
    played: bool = True
    """False if the first deed opened the step, and no phase was played."""
    key: bytes = b""
    """The dice key, once a rewind has replaced the first."""


class MalformedOrders(ValueError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems

    def __str__(self) -> str:
        return " ".join(problem.message for problem in self.problems)


def event_type(ruleset: AnyRuleset) -> Any:
    return reduce(or_, ruleset.EVENTS, Fallback | Coasted | Announcement)


class Codec:
    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset = ruleset
        self._orders = {phase: msgspec.json.Decoder(order) for phase, order in ruleset.PHASES.items() if order}
        # Games of one scenario share their setup.
        self._setup = lru_cache(SETUPS_KEPT)(msgspec.msgpack.Decoder(ruleset.SETUP).decode)
        self._logged = msgspec.msgpack.Decoder(Logged[ruleset.STATE, event_type(ruleset)])  # type: ignore[misc,name-defined]
        self._stateless = msgspec.msgpack.Decoder(Logged[Raw, event_type(ruleset)])  # type: ignore[misc]

    def read_orders(self, given: bytes | Raw) -> Orders:
        """Orders from their JSON, in the order of the round."""
        try:
            by_phase = _by_phase(given)
        except (msgspec.DecodeError, UnicodeError) as error:
            message = f"Orders are an object that maps each phase to its order. {error}."
            raise MalformedOrders([Problem(message)]) from error
        orders: Orders = {}
        problems: list[Problem] = []
        for name in by_phase:
            if name in (COAST, BY_REFEREE):
                if (flag := bytes(by_phase[name])) == b"true":
                    orders[name] = True
                elif flag != b"false":
                    problems.append(Problem(f"`{name}` is true or false."))
            elif name not in self._orders and len(problems) < MOST_PROBLEMS:
                problems.append(self._stray(name))
        for phase, decoder in self._orders.items():
            if phase in by_phase:
                try:
                    orders[phase] = decoder.decode(by_phase[phase])
                except (msgspec.DecodeError, UnicodeError) as error:
                    problems.append(Problem(f"The {phase} order is malformed. {error}.", phase))
        if problems:
            raise MalformedOrders(problems)
        return orders

    def _stray(self, phase: str) -> Problem:
        fault = f"The {phase} phase takes no orders." if phase in self.ruleset.PHASES else ""
        fault = fault or f"There is no phase called {abridged(phase)}."
        return Problem(f"{fault} Orders can be given for: {', '.join(self._orders)}.")

    def unpack_setup(self, packed: bytes, format: int) -> Any:
        return self._setup(self._inflate(packed, format))

    def unpack_step(self, packed: bytes, format: int) -> Logged[Any, Event]:
        logged: Logged[Any, Event] = self._logged.decode(self._inflate(packed, format))
        return logged

    def unpack_events(self, packed: bytes, format: int) -> Logged[Raw, Event]:
        """Quicker than `unpack_step`, as the state is left unread."""
        logged: Logged[Raw, Event] = self._stateless.decode(self._inflate(packed, format))
        return logged

    def _inflate(self, packed: bytes, format: int) -> bytes:
        if format != self.ruleset.FORMAT:
            raise ValueError(f"Stored as {self.ruleset.NAME} format {format}; this is format {self.ruleset.FORMAT}.")
        return zlib.decompress(packed)


def pack(value: Struct) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


@cache
def codec_for(ruleset_name: str) -> Codec:
    return Codec(RULESETS[ruleset_name])
