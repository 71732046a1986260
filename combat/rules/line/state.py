"""A line battle at one moment: the whole truth, and one side's view of it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from combat.rules.line.options import Options
from combat.rules.line.orders import Range, Standing
from combat.rules.line.setup import Phase, Setup
from combat.rules.line.ships import Interior, Ship, ShipClass, Squadron
from combat.rules.sites import Site
from shipyard.rules.condition import Condition
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import DEFENSIVE, Weapon
from tabletop.rules.ruleset import Outcome, Viewer

_NOT_GUNS = frozenset((Weapon.MISSILE, *DEFENSIVE))


class Engagement(Struct, frozen=True):
    range: Range = Range.LONG
    attacker: str | None = None
    """The side that last won the initiative."""


class Position(Struct, frozen=True, kw_only=True):
    round: int
    phase: Phase
    sides: tuple[str, ...]
    ships: dict[str, Ship]
    squadrons: dict[str, Squadron]
    classes: dict[str, ShipClass]
    engagements: dict[int, Engagement]
    """The main battle, which is 0, and each chase."""
    sites: dict[str, Site]
    bases: tuple[str, ...] = ()
    """The sides that have one behind their reserve."""
    options: Options
    playing: tuple[str, ...]
    outcome: Outcome | None = None

    # A view has the rest for its own side alone.
    profiles: dict[str, Profile]
    """By class."""
    interiors: dict[str, Interior]
    standing: dict[str, Standing]
    """By seat."""
    flaws: tuple[str, ...] = ()
    """The ships with a fatal flaw that has not struck yet. Only the referee knows them."""

    def enemy_of(self, side: str) -> str:
        return self.sides[self.sides[0] == side]

    def present(self, side: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.side == side and not ship.fate]

    def led_by(self, seat: str) -> Iterator[Ship]:
        """Those that are present."""
        own = {squadron.id for squadron in self.squadrons.values() if squadron.seat == seat}
        return (ship for ship in self.ships.values() if ship.squadron in own and not ship.fate)

    def tons(self, ship: Ship) -> int:
        return self.classes[ship.design].tons

    def power(self, ships: Iterable[Ship]) -> int:
        """House: the weight of those that can fire, each by its strength."""
        return sum([self.classes[s.design].weight * s.figures.strength for s in ships if s.figures.fights])

    def full_power(self, side: str) -> int:
        designs = (self.classes[ship.design] for ship in self.ships.values() if ship.side == side)
        return 100 * sum(design.weight for design in designs if design.built.fights)

    def hull(self, ship: Ship) -> tuple[Profile, Condition]:
        return self.profiles[ship.design], self.interiors[ship.id].condition

    def is_armed(self, ship: Ship) -> bool:
        """Whether it can fire offensively, now or after reloading."""
        return ship.figures.fights and (
            not self.interiors[ship.id].empty or any(weapon not in _NOT_GUNS for weapon, _, _ in ship.figures.batteries)
        )


class State(Position, frozen=True, kw_only=True):
    pass


class View(Position, frozen=True, kw_only=True):
    seat: str
    side: str
    admiral: bool
    """This seat picks its side's range."""
    round_limit: int
    unseen: str | None
    """The side that cannot be fired on this round."""


def admiral_of(setup: Setup, state: Position, side: str) -> str | None:
    return next((seat.name for seat in setup.seats if seat.side == side and seat.name in state.playing), None)


def unseen_side(setup: Setup, state: Position) -> str | None:
    return setup.unseen if state.round == 1 else None


def view(setup: Setup, state: State, viewer: Viewer) -> View:
    known = [ship for ship in state.ships.values() if ship.side == viewer.side or viewer.lifted]
    seats = [seat.name for seat in setup.seats if seat.side == viewer.side or viewer.lifted]
    return View(
        round=state.round,
        phase=state.phase,
        sides=state.sides,
        ships=state.ships,
        squadrons=state.squadrons,
        classes=state.classes,
        engagements=state.engagements,
        sites=state.sites,
        bases=state.bases,
        options=state.options,
        playing=state.playing,
        outcome=state.outcome,
        profiles={ship.design: state.profiles[ship.design] for ship in known},
        interiors={ship.id: state.interiors[ship.id] for ship in known},
        standing={seat: state.standing[seat] for seat in seats},
        flaws=state.flaws if viewer.lifted else (),
        seat=viewer.seat,
        side=viewer.side,
        admiral=admiral_of(setup, state, viewer.side) == viewer.seat,
        round_limit=setup.round_limit,
        unseen=unseen_side(setup, state),
    )


def spectate(setup: Setup, state: State) -> View:
    return view(setup, state, Viewer("", ""))
