"""The summing-up of a finished surface action, for its players and for whatever campaign it was part of."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from combat.rules.aftermath import LOST, Aftermath, Combatant, End
from combat.rules.checks import Luck
from combat.rules.surface import events as e
from combat.rules.surface.condition import Condition
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.geometry import Point
from combat.rules.surface.setup import Setup
from combat.rules.surface.state import State
from combat.rules.surface.view import View
from combat.rules.surface.weapon_words import WEAPON_WORDS
from tabletop.rules.events import Event, Record


class VesselReport(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    side: str
    class_name: str
    fate: Fate | None
    cause: str
    broken: bool
    track: list[Point]
    shots: int
    hits: int
    casualties: int
    """Crew and passengers, with all who were still aboard when it was lost."""
    saved: int
    flotation: int
    """The percentage of its flotation or lift that is left."""
    spent: dict[str, int]


class Report(Struct, frozen=True):
    rounds: int
    ships: list[VesselReport]
    luck: dict[str, Luck]


class _Tally:
    def __init__(self, records: Sequence[Record[Event]]) -> None:
        self.tracks: dict[str, list[Point]] = {}
        self.attacks: dict[str | None, list[e.Attack]] = {}
        self.spent: dict[str | None, Counter[str]] = {}
        self.causes: dict[str, str] = {}
        for event in (record.event for record in records if not record.echo):
            match event:
                case e.Moved():
                    self.tracks.setdefault(event.ship, [event.origin]).append(event.to)
                case e.Attack():
                    self.attacks.setdefault(event.ship, []).append(event)
                    self._spend(event.ship, WEAPON_WORDS[event.type].ammunition)
                case e.Dropped():
                    self._spend(event.ship, f"loads of {event.load.replace('_', ' ')}")
                case e.Fouled():
                    self._spend(event.ship, event.device + ("es" if event.device.endswith("o") else "s"))
                case e.Fell():
                    self.causes[event.ship] = event.cause

    def _spend(self, ship: str | None, what: str) -> None:
        self.spent.setdefault(ship, Counter())[what] += 1


def _casualties(craft: Craft) -> int:
    if craft.fate in (Fate.SUNK, Fate.CRASHED, Fate.DESTROYED):
        return craft.sheet.crew + craft.sheet.passengers - craft.saved
    return craft.condition.casualties + craft.condition.passengers_lost


def report(view: View, records: Sequence[Record[Event]]) -> Report:
    tally, luck, ships = _Tally(records), {craft.side: Luck() for craft in view.ships.values()}, []
    for id, craft in view.ships.items():
        attacks, side, boxes = tally.attacks.get(id, []), luck[craft.side], craft.figures.rows * craft.figures.row
        rolled = [(attack.hit, attack.needs) for attack in attacks if attack.needs]
        side.checks += len(rolled)
        side.passed += sum(hit for hit, _ in rolled)
        side.expected += sum(needs for _, needs in rolled) / 20
        ships.append(
            VesselReport(
                id=id,
                name=craft.name,
                side=craft.side,
                class_name=craft.sheet.name,
                fate=craft.fate,
                cause=tally.causes.get(id, "") if craft.fate else "",
                broken=craft.broken,
                track=tally.tracks.get(id, [craft.at]),
                shots=len(attacks),
                hits=sum(attack.hit for attack in attacks),
                casualties=_casualties(craft),
                saved=craft.saved,
                flotation=100 - 100 * craft.condition.flotation // boxes,
                spent=dict(tally.spent.get(id, {})),
            )
        )
    return Report(view.round, ships, luck)


def _end(craft: Craft) -> End:
    if craft.fate is Fate.SURRENDERED:
        return End.SURRENDERED
    if craft.fate is Fate.ARRIVED or craft.in_action:
        return End.IN_ACTION
    if craft.fate is Fate.LEFT or (craft.broken and craft.can_move and not (craft.fate or craft.abandoning)):
        return End.WITHDRAWN
    return End.DESTROYED if craft.fate or craft.abandoning else End.DISABLED


def aftermath(setup: Setup, state: State, records: Sequence[Record[Event]]) -> Aftermath[Condition]:
    """Flooding and fire are handed on as they stand. A vessel that its crew was leaving counts as destroyed."""
    assert state.outcome
    tally, combatants = _Tally(records), []
    for craft in sorted(state.ships.values(), key=lambda craft: (craft.began, craft.place)):
        end = _end(craft)
        cause = tally.causes.get(craft.id) or ("abandoning ship" if craft.abandoning else "damage")
        combatants.append(
            Combatant(
                name=craft.name,
                side=craft.began,
                class_name=craft.sheet.name,
                fate=end,
                captor=state.outcome.winner if end is End.SURRENDERED and state.outcome.winner != craft.side else None,
                condition=craft.condition,
                spent=dict(tally.spent.get(craft.id, {})),
                killed_by=cause if end in LOST else None,
            )
        )
    return Aftermath(outcome=state.outcome, rounds=state.round, combatants=tuple(combatants))
