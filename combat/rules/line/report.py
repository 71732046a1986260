"""The summing-up of a finished line battle: for its players, and for the proving ground and campaigns."""

from collections.abc import Sequence

from msgspec import Struct

from combat.rules.aftermath import LOST, MISSILES, SAND, Aftermath, Combatant, End
from combat.rules.line.events import Volley
from combat.rules.line.setup import Setup
from combat.rules.line.ships import Interior, Ship
from combat.rules.line.state import Position, State, View
from combat.rules.line.volleys import weapon_name
from combat.rules.penetration import two_dice
from shipyard.rules.ammunition import COUNTED, expended
from shipyard.rules.condition import Condition
from tabletop.rules.events import Event, Record


class Gunnery(Struct):
    batteries: int = 0
    hits: int = 0
    expected_hits: float = 0
    through: int = 0
    results: int = 0
    """Rolls for damage that gave one."""


class ShipReport(Struct, frozen=True):
    fate: End
    killed_by: str | None
    missiles: int
    """Spent, as is the sand."""
    sand: int


class Report(Struct, frozen=True):
    rounds: int
    ships: dict[str, ShipReport]
    sides: dict[str, Gunnery]
    squadrons: dict[str, dict[str, Gunnery]]
    """By weapon."""


def fate_of(position: Position, ship: Ship) -> End:
    if ship.fate:
        return ship.fate
    if not ship.figures.strength:
        return End.DISABLED
    lost = position.outcome and position.outcome.winner == position.enemy_of(ship.side)
    return End.WITHDRAWN if lost and ship.figures.maneuver else End.IN_ACTION


def _killer(position: Position, ship: Ship) -> str | None:
    return position.interiors[ship.id].killed_by if fate_of(position, ship) in LOST else None


def report(view: View, records: Sequence[Record[Event]]) -> Report:
    sides = {side: Gunnery() for side in view.sides}
    squadrons: dict[str, dict[str, Gunnery]] = {id: {} for id in view.squadrons}
    for volley in (record.event for record in records if isinstance(record.event, Volley)):
        aim = volley.stages[0]
        expected = volley.batteries * two_dice((aim.needs or 0) - sum(aim.modifiers.values()))
        own = squadrons[volley.squadron].setdefault(
            weapon_name(volley.weapon, volley.factor, volley.nuclear), Gunnery()
        )
        for tally in (own, sides[view.squadrons[volley.squadron].side]):
            tally.batteries += volley.batteries
            tally.hits += volley.hits
            tally.expected_hits += expected
            tally.through += volley.through
            tally.results += len(volley.wounds)
    ships = {
        id: ShipReport(fate_of(view, ship), _killer(view, ship), *_spent(view.interiors[id]))
        for id, ship in view.ships.items()
    }
    return Report(view.round, ships, sides, squadrons)


def _spent(inside: Interior) -> list[int]:
    """Missiles and sand, in this battle."""
    pairs = zip(COUNTED, inside.spent_before or (0, 0), strict=True)
    return [max(0, expended(inside.condition, weapon) - before) for weapon, before in pairs]


def aftermath(setup: Setup, state: State, records: Sequence[Record[Event]]) -> Aftermath[Condition]:
    assert state.outcome
    sides, combatants = {seat.name: seat.side for seat in setup.seats}, []
    for nth, ship in enumerate(state.ships.values()):
        # Those that a referee has added come after the setup's.
        plan = setup.ships[nth] if nth < len(setup.ships) else None
        side, condition = sides[plan.seat] if plan else ship.side, state.interiors[ship.id].condition
        fate = End.CAPTURED if side != ship.side and ship.fate is not End.DESTROYED else fate_of(state, ship)
        combatants.append(
            Combatant(
                name=ship.name,
                side=side,
                class_name=state.classes[ship.design].name,
                fate=fate,
                captor=state.enemy_of(side) if fate is End.CAPTURED else None,
                condition=condition,
                spent={
                    name: n for name, n in zip((MISSILES, SAND), _spent(state.interiors[ship.id]), strict=True) if n
                },
                killed_by=_killer(state, ship),
            )
        )
    return Aftermath(outcome=state.outcome, rounds=state.round, combatants=tuple(combatants))
