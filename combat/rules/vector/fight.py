"""One phase in progress: a working copy of the state, the dice, and who is told what."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.rules.checks import Result
from combat.rules.sites import Site
from combat.rules.vector.contacts import Contact, Track
from combat.rules.vector.events import Fell
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import Ship
from combat.rules.vector.state import State
from combat.rules.vector.view import contacts
from tabletop.rules.dice import Dice, Roll
from tabletop.rules.events import Event, Record


class Fight:
    def __init__(self, state: State, dice: Dice) -> None:
        self.before = state
        self.dice = dice
        self.ships = dict(state.ships)
        self.salvos = dict(state.salvos)
        self.tracks = {side: dict(tracks) for side, tracks in state.tracks.items()}
        self.worlds = state.worlds
        self.flaws = state.flaws
        self.voyages = state.voyages
        self.records: list[Record[Event]] = []
        self._when = state.round, state.phase.value
        self._watchers: dict[tuple[str, Detail], tuple[str, ...]] = {}

    def put(self, ship: Ship) -> None:
        """Replace a ship, and announce it if that takes it out of action or brings it back."""
        if ship.fate is not self.ships[ship.id].fate:
            self.tell(Fell(ship.id, ship.fate), self.watchers(ship))
        self.ships[ship.id] = ship

    def put_site(self, site: Site) -> None:
        self.worlds = tuple(
            replace(world, sites=tuple(site if each.name == site.name else each for each in world.sites))
            for world in self.worlds
        )

    def contacts(self, side: str) -> dict[str, Contact]:
        return contacts(self.ships, self.tracks[side])

    def track(self, side: str, ship: str, track: Track) -> None:
        self.tracks[side][ship] = track
        self._watchers.clear()

    def watchers(self, ship: Ship, detail: Detail = Detail.DETECTED) -> tuple[str, ...]:
        """A ship's own side, and the sides that now hold it in that much detail."""
        sides = self._watchers.get((ship.id, detail))
        if sides is None:
            sides = self._watchers[ship.id, detail] = tuple(
                side
                for side, tracks in self.tracks.items()
                if side == ship.side or ((track := tracks.get(ship.id)) and not track.ghost and track.detail >= detail)
            )
        return sides

    def tell(self, event: Event, sides: Sequence[str], thrown: Result | Roll | None = None) -> None:
        stream = ""
        if isinstance(thrown, Result):
            event = replace(event, dice=thrown.roll.dice, needs=thrown.needs, modifiers=thrown.modifiers)
            stream = thrown.roll.stream
        elif thrown:
            event, stream = replace(event, dice=thrown.dice), thrown.stream
        self.records.append(Record(event, *self._when, tuple(sides), stream))

    def echo(self, event: Event, sides: Sequence[str]) -> None:
        if sides:
            self.records.append(Record(event, *self._when, tuple(sides), echo=True))

    def show(self, event: Event, thrown: Result | Roll, about: Sequence[Ship], sides: Sequence[str]) -> None:
        """Tell of a roll. Its figures describe some ships, so a side that has not identified them gets the outcome."""
        informed = sides
        for ship in about:
            watchers = self.watchers(ship, Detail.IDENTIFIED)
            if watchers != informed:
                informed = [side for side in informed if side in watchers]
        self.tell(event, informed, thrown)
        if len(informed) < len(sides):
            self.echo(replace(event, needs=None, modifiers={}), [side for side in sides if side not in informed])
