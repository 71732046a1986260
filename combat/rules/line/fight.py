"""A battle while one phase is being played: a working copy of the state, and the events so far."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from combat.rules.aftermath import End
from combat.rules.laying import Declared
from combat.rules.line.events import Beaten, Left
from combat.rules.line.orders import Station
from combat.rules.line.ships import Ship, figures
from combat.rules.line.state import State
from shipyard.rules import ammunition, reloading
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition, Wreckage
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record

_MISSILE = Weapon.MISSILE


def is_empty(profile: Profile, condition: Condition) -> bool:
    """Whether it has fired all the missiles that its launchers could get at."""
    if _MISSILE not in condition.fired:
        return False
    arms = armament(profile, condition)
    working = [number for number, rack in ammunition.racks(arms, _MISSILE).items() if rack.tubes]
    if any(ammunition.next_shot(arms, condition, _MISSILE, number) for number in working):
        return False
    stocked = ammunition.in_store(profile, condition, _MISSILE)
    return not (stocked and any(reloading.can_reload(profile, condition, number) for number in working))


def by_squadron(ships: Iterable[Ship]) -> dict[str, tuple[str, ...]]:
    ids: dict[str, list[str]] = {}
    for ship in ships:
        ids.setdefault(ship.squadron, []).append(ship.id)
    return {squadron: tuple(each) for squadron, each in ids.items()}


class Fight:
    def __init__(self, state: State, dice: Dice) -> None:
        self.ships, self.interiors = dict(state.ships), dict(state.interiors)
        self.now = replace(
            state,
            ships=self.ships,
            interiors=self.interiors,
            engagements=dict(state.engagements),
            sites=dict(state.sites),
        )
        """Its maps are this fight's own, and change as it goes."""
        self.dice = dice
        self.records: list[Record[Event]] = []
        self.used: dict[str, list[tuple[Declared, ...]]] = {}
        """By ship, the batteries that have acted this round."""
        self._phase = state.phase.value

    def tell(self, event: Event, stream: str = "", sides: tuple[str, ...] | None = None) -> None:
        self.records.append(
            Record(event, self.now.round, self._phase, self.now.sides if sides is None else sides, stream)
        )

    def put(self, ship: Ship) -> None:
        self.ships[ship.id] = ship

    def restock(self, ship: str, condition: Condition) -> None:
        """For a change to its ammunition alone."""
        self.interiors[ship] = replace(self.interiors[ship], condition=condition)

    def count_stock(self, ship: Ship) -> None:
        inside = self.interiors[ship.id]
        if (empty := is_empty(self.now.profiles[ship.design], inside.condition)) != inside.empty:
            self.interiors[ship.id] = replace(inside, empty=empty)

    def refit(self, ship_id: str, condition: Condition, **changes: object) -> Ship:
        """For any change to a ship's condition, with any to the rest of its interior."""
        ship, now = self.ships[ship_id], self.now
        inside = self.interiors[ship_id] = replace(self.interiors[ship_id], condition=condition, **changes)
        after = figures(now.profiles[ship.design], condition, inside.skills, now.classes[ship.design].built)
        fate = End.DESTROYED if Wreckage.VAPORIZED in after.wreckage else ship.fate
        ship = self.ships[ship_id] = replace(ship, figures=after, fate=fate)
        return ship

    def leave(self, ships: Sequence[Ship], fate: End) -> None:
        for ship in ships:
            self.put(replace(self.ships[ship.id], fate=fate, boarding=None))
        for squadron, ids in by_squadron(ships).items():
            self.tell(Left(squadron, ids, fate))

    def share_fates(self) -> None:
        """Craft aboard go where their carrier goes, and are lost with it or with its hangars."""
        lost = []
        for craft in [ship for ship in self.ships.values() if ship.station is Station.ABOARD and not ship.fate]:
            carrier = self.ships[craft.carrier or ""]
            if carrier.fate is End.DESTROYED or Wreckage.HANGARS in carrier.figures.wreckage:
                condition = self.interiors[craft.id].condition
                wreck = replace(condition, wreckage=(*condition.wreckage, Wreckage.VAPORIZED))
                lost.append(self.refit(craft.id, wreck, killed_by="loss of the hangars"))
            elif carrier.fate or carrier.chase != craft.chase:
                self.put(replace(craft, fate=carrier.fate, chase=carrier.chase))
        for squadron, ids in by_squadron(lost).items():
            self.tell(Beaten(squadron, ids, True, "loss of the hangars"))
