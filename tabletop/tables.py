"""A game in memory, exactly as it was stored at one revision. Tables never change, so threads share them freely."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec
from django.utils.functional import cached_property  # Python 3.11's has one lock for all games.
from msgspec import Struct, structs

from tabletop.conduct import UNTIMED, Conduct
from tabletop.positions import Fixture, Position
from tabletop.rules.ruleset import REFEREE


class Sheet(Struct, frozen=True, gc=False):
    """What a seat has written for a step, as JSON."""

    orders: bytes | None = None
    draft: bytes | None = None


BLANK = Sheet()


class Roster(Struct, frozen=True):
    number: int
    computer: frozenset[str]
    joined: frozenset[str] = frozenset()
    credentials: frozenset[int] = frozenset()
    rematch: str | None = None
    refereed: bool = False


class Table(Struct, frozen=True, dict=True):
    fixture: Fixture
    revision: int
    roster: Roster
    position: Position
    sheets: Mapping[str, Sheet]
    conduct: Conduct = UNTIMED
    deadline: datetime | None = None

    def sheet(self, seat: str) -> Sheet:
        return self.sheets.get(seat, BLANK)

    def crew_sheets(self, seat: str) -> dict[str, Sheet]:
        return {mate: self.sheet(mate) for mate in self.fixture.match.crewmates.get(seat, ())}

    @cached_property
    def computer(self) -> frozenset[str]:
        """The seats that the computer plays just now."""
        return self.roster.computer.union(self.conduct.absent)

    @property
    def people(self) -> list[str]:
        """The seats in play that it does not."""
        playing, computer = () if self.position.finished else self.position.status.playing, self.computer
        return [seat for seat in playing if seat not in computer]

    @cached_property
    def waiting_on(self) -> list[str]:
        """To everyone else, a seat that is busy in a subgame looks like one that has not committed."""
        busy = {seat for call in self.position.subgames.values() for seat in call.seats}
        return [seat for seat in self.people if self.sheet(seat).orders is None or seat in busy]

    @property
    def awaited(self) -> list[str]:
        """Those seats or, once they have all committed to a step that is held, the referee."""
        return self.waiting_on or ([REFEREE] if self.conduct.held and not self.position.finished else [])

    @property
    def due(self) -> bool:
        return not (self.position.finished or self.conduct.held or self.waiting_on or self.position.subgames)

    def standing(self) -> dict[str, Any]:
        """The columns of the game's row that follow from the rest."""
        position = self.position
        return {
            "revision": self.revision,
            "step": position.step,
            "part": position.part,
            "round": position.status.round,
            "phase": position.status.phase,
            "finished": position.finished,
            "waiting_on": msgspec.json.encode(self.awaited).decode(),
            "due": self.due,
            "awaiting": " ".join(position.subgames),
            "conduct": msgspec.json.encode(self.conduct).decode(),
            "deadline": self.deadline,
        }


class Change(Struct, frozen=True):
    """A game's next revision, and the rows that will store it."""

    table: Table
    sheets: Mapping[str, Sheet]
    logs: bool = False
    """Whether its position is a new entry in the log."""
    subgames: tuple["NewSubgame", ...] = ()
    called: tuple[str, ...] = ()
    """The seats that another's doing has made awaited within the step."""

    def entry(self) -> dict[str, Any]:
        position, ruleset = self.table.position, self.table.fixture.codec.ruleset
        return {
            "game_id": self.table.fixture.id,
            "step": position.step,
            "part": position.part,
            "round": position.status.round,
            "phase": position.status.phase,
            "rules_version": ruleset.VERSION,
            "format": ruleset.FORMAT,
            "packed": position.packed,
        }


class NewSubgame(Struct, frozen=True):
    call: str
    kind: str
    opened: Change


def with_sheets(table: Table, sheets: Mapping[str, Sheet]) -> Change:
    return Change(structs.replace(table, revision=table.revision + 1, sheets={**table.sheets, **sheets}), sheets)
