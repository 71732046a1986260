"""Where other modules join in the turn machine's work. Add to these lists when the app is ready."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from tabletop.models import Player, Seat
from tabletop.tables import Change, Table


class Arrival(Struct, frozen=True):
    """A game has come to a new step, or been made."""

    game: str
    step: int
    waiting_on: list[str]
    finished: bool
    deadline: datetime | None


ON_ARRIVALS: list[Callable[[Sequence[Arrival]], None]] = []
"""Each is called once for a batch, inside its transaction, and should take a fixed number of queries."""

ON_CALLS: list[Callable[[Sequence[Arrival]], None]] = []
"""The same, for seats that come to be awaited within a step. Each arrival's `waiting_on` has only those."""

ON_SWEEP: list[Callable[[], None]] = []
"""Each is called in a thread, in every sweep of every process. One that fails or is slow holds up no game."""

ON_CHANGE_OF_HANDS: list[Callable[[Seat], None]] = []
"""Each is called in the transaction that gives a seat to someone new, with the seat as it was before."""

ON_EDIT: list[Callable[[Player | None, Struct], Struct]] = []
"""Each may complete a referee's edit, of any ruleset, with what only the database has. The log keeps the result."""


def arrived(tables: Iterable[Table]) -> None:
    arrivals = [
        Arrival(table.fixture.id, table.position.step, table.awaited, table.position.finished, table.deadline)
        for table in tables
    ]
    for hook in ON_ARRIVALS if arrivals else ():
        hook(arrivals)


def called(changes: Iterable[Change]) -> None:
    calls = [
        Arrival(each.table.fixture.id, each.table.position.step, list(each.called), False, each.table.deadline)
        for each in changes
        if each.called
    ]
    for hook in ON_CALLS if calls else ():
        hook(calls)
