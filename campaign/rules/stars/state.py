"""The whole truth of a star campaign at one moment. The map is in the setup."""

from msgspec import Struct

from campaign.rules import state
from campaign.rules.forces import Fleet, Force
from campaign.rules.stars.meetings import StarMeeting
from campaign.rules.stars.orders import Build, StarTask
from campaign.rules.stars.setup import Defences
from campaign.rules.stars.ships import Starship
from combat.rules.jump import Voyage
from shipyard.rules.design import Design
from shipyard.rules.do_it_yourself import Throw
from tabletop.rules.hexes import Hex

StarFleet = Fleet[StarTask]
StarForce = Force[Starship, StarTask, Design]


class CrewJob(Struct, frozen=True, kw_only=True):
    """How a crew's retrofit will turn out."""

    done: int
    """The week."""
    throws: tuple[Throw, ...]
    flawed: bool


class Secret(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the referee knows about a ship and its owner does not."""

    flawed: bool = False
    voyage: Voyage | None = None
    job: CrewJob | None = None


class WorldNotes(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the referee has ruled about a world, which everyone knows."""

    at: Hex
    defences: Defences | None = None
    permits_retrofits: bool = False


class Commission(Struct, frozen=True):
    """An order to build that is on its way to the yard."""

    side: str
    due: int
    order: Build


class Budget(Struct, frozen=True, kw_only=True):
    """What a side has left to buy its starting fleet with."""

    credits: int
    tech_level: int | None = None
    """The highest that it can buy, if there is a limit."""
    newest: int = 0
    """How much of the credits may go on ships of that level."""


class State(state.State[Starship, StarTask, Design], frozen=True, kw_only=True):
    meetings: tuple[StarMeeting, ...] = ()
    secrets: dict[str, dict[str, Secret]] = {}
    """By side and ship."""
    notes: dict[Hex, WorldNotes] = {}
    hits: dict[Hex, int] = {}
    """On each world, from bombardment and siege."""
    razed: tuple[Hex, ...] = ()
    """The worlds whose starports are destroyed, which everyone knows."""
    commissions: tuple[Commission, ...] = ()
    budgets: dict[str, Budget] = {}
    """By side, until the first week is played."""
