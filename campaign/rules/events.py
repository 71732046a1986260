"""The news of any theatre. An event carries its own names, so it reads the same however late it is told."""

from enum import StrEnum
from typing import ClassVar

from campaign.rules.ledger import CREDITS, Line, balances, money
from campaign.rules.meetings import Fate
from shipyard.rules.digits import counted
from tabletop.rules.events import Event
from tabletop.rules.hexes import Hex


class Section(StrEnum):
    """The parts of a turn's news, in the order of the page."""

    WAR = "war"
    INTELLIGENCE = "intelligence"
    MOVEMENTS = "movements"
    SUPPLY = "supply"
    YARDS = "yards"
    ACCOUNTS = "accounts"


class News(Event, frozen=True, kw_only=True):
    section: ClassVar[Section] = Section.MOVEMENTS

    side: str = ""
    """The side that is told, or none if all are."""
    at: Hex | None = None

    def words(self, place: str) -> str:
        raise NotImplementedError

    def would(self, place: str) -> str:
        """The same of something that is only planned."""
        return self.words(place)


def listed(names: tuple[str, ...] | list[str], most: int = 4) -> str:
    *first, last = names if len(names) <= most else (*names[: most - 1], f"{len(names) - most + 1:,} more")
    return f"{', '.join(first)} and {last}" if first else last


class Formed(News, frozen=True, tag="formed"):
    fleet: str
    ships: tuple[str, ...]
    new: bool

    def words(self, place: str) -> str:
        return f"{listed(self.ships)} {'formed' if self.new else 'joined'} {self.fleet} at {place}."


class Halted(News, frozen=True, tag="halted"):
    startling = True

    fleet: str
    reason: str

    def words(self, place: str) -> str:
        return f"{self.fleet} has stopped at {place} and waits for orders. {self.reason}"


class Idle(News, frozen=True, tag="idle"):
    startling = True

    fleet: str

    def words(self, place: str) -> str:
        return f"{self.fleet} has carried out its orders, and is at {place}."


class Miscarried(News, frozen=True, tag="miscarried"):
    startling = True

    reason: str

    def words(self, place: str) -> str:
        return f"An order could not be obeyed when it came. {self.reason}"


class Transferred(News, frozen=True, tag="transferred"):
    section = Section.SUPPLY

    goods: str
    source: str
    target: str

    def words(self, place: str) -> str:
        return f"{self.goods} went from {self.source} to {self.target} at {place}."

    def would(self, place: str) -> str:
        return f"Passes {self.goods} from {self.source} to {self.target}."


class Sighted(News, frozen=True, tag="sighted"):
    section = Section.INTELLIGENCE
    startling = True

    other: str
    ships: int
    tons: int

    def words(self, place: str) -> str:
        return f"Sighted at {place}: {counted(self.ships, 'ship')} of {self.other}, about {self.tons:,} tons."


class Met(News, frozen=True, tag="met"):
    section = Section.WAR
    startling = True

    meeting: str
    sides: tuple[str, ...]

    def words(self, place: str) -> str:
        return f"{listed(self.sides)} have met at {place}, and there will be a battle."


class Decided(News, frozen=True, tag="decided"):
    section = Section.WAR
    startling = True

    meeting: str
    winner: str | None
    corrected: bool = False

    def words(self, place: str) -> str:
        if self.corrected:
            return f"The referee corrected the battle of {place}, which {self.winner or 'nobody'} won."
        return f"{self.winner} won the battle of {place}." if self.winner else f"The battle of {place} was undecided."


class Befell(News, frozen=True, tag="befell"):
    """What became of some of one side's ships in a battle."""

    section = Section.WAR

    owner: str
    ships: tuple[str, ...]
    """Another side's are known by their classes."""
    fate: Fate
    captor: str | None = None

    def words(self, place: str) -> str:
        fate = f"taken by {self.captor}" if self.captor else _FATES[self.fate]
        return f"{listed(self.ships)} of {self.owner}: {fate} at {place}."


_FATES = {
    Fate.PRESENT: "still in service",
    Fate.WITHDRAWN: "broke off",
    Fate.JUMPED: "escaped by jump",
    Fate.DESTROYED: "destroyed",
}


class ChangedHands(News, frozen=True, tag="changed_hands"):
    section = Section.WAR
    startling = True

    holder: str | None
    was: str | None

    def words(self, place: str) -> str:
        if not self.holder:
            return f"{place} is no longer held by {self.was}."
        return f"{place} has passed{f' from {self.was}' if self.was else ''} to {self.holder}."


class Seized(News, frozen=True, tag="seized"):
    section = Section.WAR
    startling = True

    what: str
    owner: str
    captor: str

    def words(self, place: str) -> str:
        return f"{self.captor} seized {self.what} from {self.owner} at {place}."


class Defeated(News, frozen=True, tag="defeated"):
    section = Section.WAR
    startling = True

    loser: str

    def words(self, place: str) -> str:
        return f"The war is over for {self.loser}."


class Ended(News, frozen=True, tag="ended"):
    section = Section.WAR

    winner: str | None
    reason: str

    def words(self, place: str) -> str:
        return f"{f'{self.winner} has won' if self.winner else 'The campaign is drawn'}. {self.reason}"


class Ruled(News, frozen=True, tag="ruled"):
    """A referee's edit."""

    section = Section.WAR

    what: str

    def words(self, place: str) -> str:
        return f"The referee {self.what}."


class Delivered(News, frozen=True, tag="delivered"):
    """News that came by ship."""

    section = Section.INTELLIGENCE

    written: int
    of: str
    """The kind of the event that it tells of."""
    message: str

    def words(self, place: str) -> str:
        return f"By courier from {place}, dated {self.written}: {self.message}"


class Alarm(Delivered, frozen=True, tag="alarm"):
    """The same, of a startling event."""

    startling = True


class Accounts(News, frozen=True, tag="accounts"):
    """A side's new ledger lines. Its ledger is those of these events that it is told, end to end."""

    section = Section.ACCOUNTS

    lines: tuple[Line, ...]

    def words(self, place: str) -> str:
        net = balances(self.lines).get(CREDITS, 0)
        change = f", and the treasury is {money(abs(net))} {'up' if net > 0 else 'down'}" if net else ""
        return f"The ledger has {counted(len(self.lines), 'new line')}{change}."


EVENTS: tuple[type[News], ...] = (
    *(Formed, Halted, Idle, Miscarried, Transferred, Sighted, Met, Decided, Befell, ChangedHands, Seized),
    *(Defeated, Ended, Ruled, Delivered, Alarm, Accounts),
)
