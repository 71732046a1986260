"""All that one seat, or a spectator, may know."""

from operator import attrgetter

from msgspec import Struct

from combat.rules.rulings import switches
from combat.rules.surface.chart import Chart
from combat.rules.surface.contacts import Contact, contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.goals import Goal
from combat.rules.surface.options import Options
from combat.rules.surface.setup import Phase, Setup
from combat.rules.surface.state import State, holds
from tabletop.rules.ruleset import REFEREE, SPECTATORS, Viewer


class View(Struct, frozen=True, kw_only=True):
    seat: str
    side: str
    round: int
    round_limit: int
    phase: Phase
    chart: Chart
    options: Options
    cm: int
    """The metres in one of the article's centimetres on this chart."""
    ships: dict[str, Craft]
    """The vessels of the viewer's side; every vessel once the fog is lifted."""
    contacts: dict[str, Contact]
    goals: tuple[tuple[Goal, str], ...] = ()
    """The side's own, each with its sentence."""
    lessons: tuple[str, ...] = ()
    switches: dict[str, bool] = {}
    """For the referee: every option that is either on or off."""

    def commanded(self) -> dict[str, Craft]:
        """The vessels to which this seat can still give orders of some kind."""
        return {id: craft for id, craft in self.ships.items() if craft.seat == self.seat and not craft.fate}

    def targets(self) -> list[Contact]:
        return [each for each in self.contacts.values() if each.is_target]

    def target(self, id: str | None) -> Contact | None:
        known = self.contacts.get(id or "")
        return known if known and known.is_target else None

    def name(self, id: str | None) -> str:
        known = self.ships.get(id or "") or self.contacts.get(id or "")
        return known.name if known else "an unseen vessel"


def view(setup: Setup, state: State, viewer: Viewer) -> View:
    side, lifted = viewer.side, viewer.lifted
    own = sorted((c for c in state.ships.values() if lifted or c.side == side), key=attrgetter("side", "place"))
    tracks = {} if lifted else state.tracks.get(side, {})
    return View(
        seat=viewer.seat,
        side=side,
        round=state.round,
        round_limit=setup.round_limit,
        phase=state.phase,
        chart=setup.chart,
        options=state.options,
        cm=state.options.cm,
        ships={craft.id: craft for craft in own},
        contacts={id: ghost or contact(state.ships[id]) for id, ghost in tracks.items()},
        goals=tuple((goal, goal.text) for goal in setup.goals if lifted or goal.side == side),
        lessons=tuple(each.text for each in setup.lessons if each.round == state.round and each.side in (None, side)),
        switches=switches(state.options) if viewer.seat == REFEREE else {},
    )


def spectate(setup: Setup, state: State) -> View:
    """A spectator sees a vessel only while every other side in play holds it."""
    sides = {seat.side for seat in setup.seats if seat.name in state.playing}
    sides = sides if len(sides) > 1 else set(state.tracks)
    seen = view(setup, state, Viewer(SPECTATORS, ""))
    for craft in state.ships.values():
        if all(holds(state.tracks[side], craft.id) for side in sides - {craft.side}):
            seen.contacts[craft.id] = contact(craft)
    return seen
