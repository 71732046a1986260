"""One phase in progress: a working copy of the state, the dice, and who is told what."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from combat.rules.checks import Odds
from combat.rules.surface.contacts import contact
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.events import Fell, Rolled, Spotted
from combat.rules.surface.orders import Gear
from combat.rules.surface.setup import Setup
from combat.rules.surface.state import State, holds
from combat.rules.surface.tasks import Face, throw
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record


class Action:
    def __init__(self, setup: Setup, state: State, dice: Dice) -> None:
        self.setup = setup
        self.before = state
        self.dice = dice
        self.options = state.options
        self.ships = dict(state.ships)
        self.tracks = {side: dict(tracks) for side, tracks in state.tracks.items()}
        self.shocks = list(state.shocks)
        self.records: list[Record[Event]] = []

    def state(self) -> State:
        """Nothing stays in tow of a vessel that is lost, and nothing lost stays in tow."""
        for craft in [craft for craft in self.ships.values() if craft.tug]:
            tug = self.ships[craft.tug or ""]
            if craft.fate or tug.fate or tug.gear.tow != craft.id or tug.side != craft.side:
                self.change(craft.id, tug=None)
                if tug.gear.tow == craft.id:
                    self.change(tug.id, gear=replace(tug.gear, tow=None))
        crewed = {craft.seat for craft in self.ships.values() if craft.obeys or self._is_out_in_secret(craft)}
        return replace(
            self.before,
            ships=self.ships,
            tracks={side: dict(sorted(tracks.items())) for side, tracks in self.tracks.items()},
            options=self.options,
            shocks=tuple(self.shocks),
            playing=tuple(seat.name for seat in self.setup.seats if seat.name in crewed),
        )

    def _is_out_in_secret(self, craft: Craft) -> bool:
        """Everyone is told who is awaited, so a seat plays on until each enemy has seen the end of its vessels."""
        playing = self.before.playing
        for side in {seat.side for seat in self.setup.seats if seat.name in playing} - {craft.side}:
            seen = contact(craft) if self.holds(side, craft.id) else self.tracks[side].get(craft.id)
            if not (seen and (seen.fate or seen.broken)):
                return craft.seat in playing
        return False

    def present(self) -> list[Craft]:
        return [craft for craft in self.ships.values() if not craft.fate]

    def change(self, id: str, **changes: Any) -> Craft:
        self.ships[id] = craft = replace(self.ships[id], **changes)
        return craft

    def suffer(self, id: str, **changes: Any) -> Craft:
        self.ships[id] = craft = self.ships[id].suffering(**changes)
        return craft

    def finish(self, id: str, fate: Fate, cause: str = "", *, all_saved: bool = False) -> None:
        craft = self.ships[id]
        if not craft.fate:
            saved = craft.figures.crew + craft.figures.passengers if all_saved else craft.saved
            self.change(id, fate=fate, speed=0, gear=Gear(), saved=saved, passes={})
            self.tell(Fell(id, fate, cause), self.watchers(id))

    def holds(self, side: str, id: str) -> bool:
        return holds(self.tracks[side], id)

    def watchers(self, id: str) -> tuple[str, ...]:
        """A vessel's own side, and the sides that hold it."""
        own = self.ships[id].side
        return tuple(side for side, tracks in self.tracks.items() if side == own or holds(tracks, id))

    def witnesses(self, id: str) -> tuple[str, ...]:
        """The sides that see what a hit does to it."""
        craft = self.ships[id]
        return (craft.side,) if craft.submerged else self.watchers(id)

    def meet(self, one: Craft, other: Craft) -> None:
        """Vessels that come to close quarters cannot help finding each other."""
        for finder, found in ((one, other), (other, one)):
            if finder.side != found.side and not self.holds(finder.side, found.id):
                self.tracks[finder.side][found.id] = None
                self.tell(Spotted(finder.id, found.id, "close quarters"), (finder.side,))

    def throw(self, sides: int, actor: str, purpose: str) -> Face:
        return throw(self.dice, sides, actor, purpose)

    def tell(self, event: Event, sides: Sequence[str], face: Face | None = None, odds: Odds | None = None) -> None:
        if face and isinstance(event, Rolled):
            event = replace(event, dice=face.roll.dice, roll=face.value, die=face.sides)
        if odds:
            event = replace(event, needs=odds.needs, modifiers=odds.modifiers)
        stream = face.roll.stream if face else ""
        self.records.append(Record(event, self.before.round, self.before.phase.value, tuple(sides), stream))

    def tell_of_two(self, event: Any, face: Face | None = None, odds: Odds | None = None, **blanks: Any) -> None:
        """A side that holds only one of the two is told without the other, and without the working."""
        of_ship, of_target = self.watchers(event.ship), self.watchers(event.target)
        self.tell(event, [side for side in of_ship if side in of_target], face, odds)
        if of_ship != of_target:
            for unseen, some, others in (("ship", of_target, of_ship), ("target", of_ship, of_target)):
                if sides := tuple(side for side in some if side not in others):
                    vague = replace(event, **{unseen: None}, **blanks)
                    self.records.append(Record(vague, self.before.round, self.before.phase.value, sides, echo=True))
