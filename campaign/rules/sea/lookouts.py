"""Who sights whom while the fleets are moving, and who is brought to battle. All of it is house rules."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from campaign.rules import clashes, queues, watching
from campaign.rules.events import Sighted
from campaign.rules.forces import Stance
from campaign.rules.intelligence import Sighting
from campaign.rules.orders import Wait
from campaign.rules.sea import house
from campaign.rules.sea.orders import Sail
from campaign.rules.sea.watch import SeaFleet, Watch
from combat.rules.surface.craft import figures_of
from shipyard.rules.vessels.vessel import Kind, Sensor
from tabletop.rules.hexes import Hex

Key = tuple[str, str]
"""A fleet's side and name."""


def sight_range(watch: Watch, fleet: SeaFleet) -> int:
    far = any(s.kind.flies or Sensor.RADAR in figures_of(s, h.condition).sensors for s, h in watch.crewed(fleet))
    return house.FAR_LOOKOUT if far else house.LOOKOUT


class Lookouts:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.fleets = {(fleet.side, fleet.name): fleet for fleet in watch.fleets()}
        self.places = {key: fleet.at for key, fleet in self.fleets.items()}
        self.made = Counter[Key]()
        """The hexes that each has entered."""
        self.paces = {key: watch.pace(fleet) for key, fleet in self.fleets.items()}
        self.stopped: set[Key] = set()
        self._sight = {key: sight_range(watch, fleet) for key, fleet in self.fleets.items()}
        self._speed = {key: pace.speed for key, pace in self.paces.items()}
        self._unseen = {
            key
            for key, fleet in self.fleets.items()
            if fleet.stance is Stance.EVADE or all(sheet.kind is Kind.SUBMARINE for sheet, _ in watch.crewed(fleet))
        }
        self._seen: dict[tuple[str, Key], Hex] = {}
        """By side and fleet, where it was last seen."""

    def _sees(self, one: Key, other: Key) -> bool:
        """Submarines, and a fleet that lies low, are seen from afar only by a patrol in the next hex."""
        distance = self.places[one].distance(self.places[other])
        if other in self._unseen:
            return self.fleets[one].stance is Stance.PATROL and distance <= house.LOOKOUT
        return distance <= self._sight[one]

    def sail(self, steps: Mapping[Key, Hex]) -> None:
        """One moment's moves. Of two enemies that would change hexes head on, one is met in the hex that it is in."""
        moved, crossed = [], dict[tuple[Hex, Hex], list[SeaFleet]]()
        for key, to in steps.items():
            if key in self.stopped:
                continue
            fleet, start = self.fleets[key], self.places[key]
            oncoming = (other for other in crossed.get((to, start), ()) if other.at != fleet.at)
            if met := {(f.side, f.name) for f in oncoming if clashes.engage(self.watch, fleet, f)}:
                self.stopped |= {key, *met}
            else:
                crossed.setdefault((start, to), []).append(fleet)
                self._enter(key, to)
            moved.append(key)
        self.look(moved)

    def _enter(self, key: Key, at: Hex) -> None:
        self.made[key] += at != self.places[key]
        self.places[key] = at

    def look(self, moved: Sequence[Key]) -> None:
        watch, places = self.watch, self.places
        near = {
            pair
            for one in moved
            for other, at in places.items()
            if at.distance(places[one]) <= house.FAR_LOOKOUT and watch.hostile(one[0], other[0])
            for pair in ((one, other), (other, one))
        }
        sighted = sorted(pair for pair in near if self._sees(*pair))
        self._seen |= {(one[0], other): places[other] for one, other in sighted}
        for key in (key for key in moved if key not in self._unseen):
            for at in watch.chart.harbours:
                if at.distance(places[key]) <= house.LOOKOUT and watch.hostile(key[0], holder := watch.holder(at)):
                    self._seen[holder or "", key] = places[key]
        for hunter, quarry in sorted(sighted, key=lambda pair: -self._speed[pair[0]]):
            if self._closes(hunter, quarry):
                self._enter(hunter, places[quarry])
                self.stopped |= {hunter, quarry}

    def _closes(self, hunter: Key, quarry: Key) -> bool:
        """A fleet closes on an enemy in the next hex, if it is no slower. Those that began together may part."""
        watch, one, other, at = self.watch, self.fleets[hunter], self.fleets[quarry], self.places[quarry]
        if hunter in self.stopped or one.at == other.at or not clashes.hunts(watch, one, other):
            return False
        if self.places[hunter] == at:
            return True
        keen = one.stance is Stance.PATROL or hunter not in watch.legs
        able = self._speed[hunter] > 0 and self._speed[hunter] >= self._speed[quarry]
        alongside = bool(one.tasks) and not one.halted and not isinstance(one.tasks[0], Sail | Wait)
        moored = self.places[hunter] in watch.chart.harbours and (alongside or one.stance is not Stance.PATROL)
        reachable = at not in watch.chart.harbours and watch.chart.depths[at] >= watch.needs(one)
        return keen and able and reachable and not moored and self.places[hunter].distance(at) <= house.LOOKOUT

    def report(self) -> None:
        """A side notes where it last saw each fleet, and is alarmed by any that it had not just seen nearby."""
        watch, groups = self.watch, dict[tuple[str, Hex, str], list[SeaFleet]]()
        for (side, key), at in sorted(self._seen.items()):
            groups.setdefault((side, at, key[0]), []).append(replace(self.fleets[key], at=at))
        for (side, at, other), fleets in groups.items():
            known, seen = watch.intelligence[side], watching.sighting(watch, fleets)
            earlier = [each for there in known.sightings.values() for each in there if each.side == other]
            kept = tuple(each for each in known.sightings.get(at, ()) if each.side != other)
            watch.intelligence[side] = replace(known, sightings=known.sightings | {at: (seen, *kept)})
            own = [fleet for fleet in watch.forces[side].fleets.values() if fleet.at.distance(at) <= house.FAR_LOOKOUT]
            if not any(_is_old_news(each, seen) for each in earlier):
                watch.tell(side, at, Sighted(other, seen.ships, seen.tons))
                for fleet in own:
                    queues.interrupt(watch, fleet, f"Ships of {other} are in sight.")


def _is_old_news(earlier: Sighting, seen: Sighting) -> bool:
    return earlier.turn == seen.turn - 1 and earlier.classes == seen.classes


def forget(watch: Watch) -> None:
    for side, known in watch.intelligence.items():
        fresh = {
            at: tuple(each for each in there if each.turn > watch.now - house.REMEMBERED)
            for at, there in known.sightings.items()
        }
        watch.intelligence[side] = replace(known, sightings={at: there for at, there in fresh.items() if there})
