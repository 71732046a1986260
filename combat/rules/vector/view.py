"""All that one seat may know."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
from operator import attrgetter

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from combat.rules.rulings import switches
from combat.rules.vector.contacts import Contact, Track, contact
from combat.rules.vector.goals import Goal
from combat.rules.vector.options import Options
from combat.rules.vector.salvo import SeenSalvo, seen, shows
from combat.rules.vector.setup import Phase, Post, Setup
from combat.rules.vector.ships import Ship
from combat.rules.vector.state import State
from combat.rules.vector.targets import best_target
from combat.rules.vector.worlds import Rings, World
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import REFEREE, Viewer

CONTACTS_LISTED = 20


class View(Struct, frozen=True, kw_only=True, dict=True):
    seat: str
    side: str
    round: int
    round_limit: int
    phase: Phase
    ships: dict[str, Ship]
    """The ships of the viewer's side; every ship once the fog is lifted."""
    contacts: dict[str, Contact]
    salvos: tuple[SeenSalvo, ...]
    worlds: tuple[World, ...]
    rings: dict[str, Rings]
    wave: int
    options: Options
    goals: tuple[tuple[Goal, str], ...]
    """The side's own, each with its sentence."""
    lessons: tuple[str, ...]
    switches: dict[str, bool] = {}
    """For the referee: every option that is either on or off."""
    focus: str | UnsetType = UNSET
    """The one ship that a preview is to give in full."""

    def listed(self, ship: Ship) -> Collection[Contact]:
        """The contacts for which to show a ship's ranges and odds. Between fleets, every pair would take megabytes."""
        if self.focus is not UNSET:
            return self.contacts.values() if ship.id == self.focus else ()
        if len(self.contacts) <= CONTACTS_LISTED:
            return self.contacts.values()
        if ship.at not in self._nearest:
            ranked = sorted(self.contacts.values(), key=lambda each: (bool(each.fate), ship.at.distance(each.at)))
            self._nearest[ship.at] = ranked[:CONTACTS_LISTED]
        return self._nearest[ship.at]

    @cached_property
    def _nearest(self) -> dict[Hex, list[Contact]]:
        return {}

    def best_target(self, ship: Ship) -> Contact | None:
        """Of all the contacts. A ship's orders ask several times, and between fleets each answer takes a while."""
        grounds, earlier = (ship.at, ship.doctrine.priority, ship.mooring, ship.holds), self._best.get(ship.id)
        if earlier is None or earlier[0] != grounds:
            earlier = self._best[ship.id] = grounds, best_target(ship, self.contacts)
        return earlier[1]

    @cached_property
    def _best(self) -> dict[str, tuple[object, Contact | None]]:
        return {}

    def manned(self, post: Post) -> dict[str, Ship]:
        """The ships on which this seat holds a post."""
        return {ship.id: ship for ship in self.ships.values() if ship.posts[post] == self.seat}

    def name(self, ship: str | None) -> str:
        return self._names.get(ship, "an unseen ship")

    @cached_property
    def _names(self) -> dict[str | None, str]:
        """Like fleets have like names, which a sentence must tell apart."""
        known: dict[str, Ship | Contact] = {**self.contacts, **self.ships}
        bearers = Counter(each.name for each in known.values())
        return {id: each.name + f" ({each.side})" * (bearers[each.name] > 1) for id, each in known.items()}

    def attackers(self, ship: Ship) -> list[SeenSalvo]:
        return [salvo for salvo in self.salvos if salvo.attacking and salvo.target == ship.id]


def focused(view: View, ship_id: str) -> View:
    return replace(view, focus=ship_id)


def contacts(ships: Mapping[str, Ship], tracks: Mapping[str, Track]) -> dict[str, Contact]:
    return {ship: contact(ships[ship], track) for ship, track in tracks.items()}


def view(setup: Setup, state: State, viewer: Viewer) -> View:
    side, tracks = viewer.side, state.tracks.get(viewer.side, {})
    own = [ship for ship in state.ships.values() if viewer.lifted or ship.side == side]
    ships = {ship.id: ship for ship in sorted(own, key=attrgetter("side", "place"))}
    return View(
        seat=viewer.seat,
        side=side,
        round=state.round,
        round_limit=setup.round_limit,
        phase=state.phase,
        ships=ships,
        contacts={} if viewer.lifted else contacts(state.ships, tracks),
        salvos=tuple(seen(salvo, ships) for salvo in state.salvos.values() if shows(salvo, ships, tracks)),
        worlds=state.worlds,
        rings={world.name: world.rings for world in state.worlds},
        wave=state.wave,
        options=state.options,
        switches=switches(state.options) if viewer.seat == REFEREE else {},
        goals=tuple((goal, goal.text) for goal in setup.goals if viewer.lifted or goal.side == side),
        lessons=tuple(
            lesson.text
            for lesson in setup.lessons
            if lesson.round == state.round and lesson.side in (None, side) and lesson.phase in (None, state.phase)
        ),
    )
