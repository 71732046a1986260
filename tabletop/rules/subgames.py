"""Games within a game: what a ruleset adds to the contract in order to have them played.

The host's state says which subgames it is waiting for, and the turn machine makes that true. One that appears is
created in the transaction that stores the state. When it ends, its result is made into one of the host's edits, which
must take it off the list. One that leaves the list in any other way is called off. While any is on the list the host's
step does not resolve, and the seats that play in it are awaited, just as if they had not yet committed.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, Protocol

from msgspec import Struct

from tabletop.rules.deeds import Deed
from tabletop.rules.match import Match
from tabletop.rules.ruleset import AnyRuleset, Call


class Plan(Struct, frozen=True, kw_only=True):
    title: str
    kind: str
    """The word in its URLs."""
    ruleset: str
    setup: Any
    """Its seats have the names of the host's seats that hold them."""
    delegated: tuple[str, ...] = ()
    """The seats that leave it to the computer."""


class Host(Protocol):
    def calls(self, setup: Any, state: Any, /) -> Sequence[Call]:
        """Asked of every state, so it must be quick."""

    def plan(self, setup: Any, state: Any, call: str, /) -> Plan: ...

    def result(self, setup: Any, state: Any, call: str, played: Match, last: Any, /) -> Struct:
        """The edit that brings back a subgame which has ended in the state `last`."""


def host(ruleset: AnyRuleset) -> Host:
    return ruleset  # type: ignore[return-value]


def subgame_key(host_key: bytes, step: int, call: str) -> bytes:
    """So the hash that the host showed at its start fixes the dice of all its subgames too."""
    return sha256(host_key + f"subgame:{step}/{call}".encode()).digest()


def subgame_id(host_id: str, key: bytes) -> str:
    """The same whichever process works it out, so that no subgame can be stored twice."""
    return sha256(key + host_id.encode()).hexdigest()[:16]


RETURNER = "The table"


def returning(call: str, edit: Any) -> Deed:
    """Each is an act of its own name, so that its dice do not depend on which subgame ended first."""
    return Deed(act=f"result of {call}", by=RETURNER, id=call, edit=edit)
