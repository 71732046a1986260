"""What became of each ship in a finished vector battle."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from combat.rules.aftermath import LOST, MISSILES, SAND, Aftermath, Combatant, End
from combat.rules.vector import events as e
from combat.rules.vector import gunnery_events as guns
from combat.rules.vector.setup import Setup
from combat.rules.vector.ships import DEFEATED, Fate, Ship
from combat.rules.vector.state import State
from shipyard.rules.ammunition import expended
from shipyard.rules.condition import Condition
from shipyard.rules.weapons import Weapon
from tabletop.rules.events import Event, Record

WITH_ITS_CARRIER = "loss of the carrier"
_GIVEN_UP = {Fate.SURRENDERED: "surrender", Fate.CAPTURED: "boarding"}


def aftermath(setup: Setup, state: State, records: Sequence[Record[Event]]) -> Aftermath[Condition]:
    assert state.outcome
    sides = {seat.name: seat.side for seat in setup.seats}
    began = {(sides[plan.seat], plan.name): plan.condition for plan in setup.ships}
    killers = _killers(records)
    ships = sorted(state.ships.values(), key=lambda ship: (ship.side, ship.place))
    combatants = (_combatant(state, ship, began.get((ship.side, ship.name), Condition()), killers) for ship in ships)
    return Aftermath(outcome=state.outcome, rounds=state.round, combatants=tuple(combatants))


def _combatant(state: State, ship: Ship, began: Condition, killers: dict[str, str]) -> Combatant[Condition]:
    host = state.ships[ship.carrier] if ship.carrier and ship.fate is Fate.ABOARD else ship
    fate = End.IN_ACTION if host.fate in (None, Fate.INBOUND) else End(host.fate or "")
    used = {MISSILES: Weapon.MISSILE, SAND: Weapon.SAND}
    spent = {name: expended(ship.condition, weapon) - expended(began, weapon) for name, weapon in used.items()}
    unexplained = WITH_ITS_CARRIER if ship.carrier else "other causes"
    return Combatant(
        name=ship.name,
        side=ship.side,
        class_name=ship.profile.name,
        fate=fate,
        captor=host.captor,
        condition=ship.condition,
        spent={name: count for name, count in spent.items() if count > 0},
        killed_by=killers.get(ship.id) or unexplained if fate in LOST else None,
    )


def _killers(records: Sequence[Record[Event]]) -> dict[str, str]:
    """By ship, what harmed it most in the phase that put it out of action. Later blows to the hulk do not count."""
    killers: dict[str, str] = {}
    striking: dict[str, str] = {}
    harm: defaultdict[str, Counter[str]] = defaultdict(Counter)
    when = None
    for record in records:
        if when != (when := (record.round, record.phase)):
            harm.clear()
            striking.clear()
        match None if record.echo else record.event:
            case guns.Attack() | guns.FiredOnRammer() as attack if attack.hits:
                striking[attack.target] = attack.weapon.plural
            case guns.Strike() as strike if strike.hits:
                striking[strike.target] = "nuclear missiles" if strike.nuclear else MISSILES
            case guns.HullHit(ship, points):
                harm[ship][striking[ship]] += points
            case guns.Damage(ship) | guns.Absorbed(ship) if ship in striking:
                harm[ship][striking[ship]] += 1
            case e.Battered(ship, points):
                harm[ship]["ramming"] += points
            case e.Crashed(str() as ship):
                harm[ship]["crashing"] += 1
            case e.Accident(ship, points):
                harm[ship]["accidents"] += points
            case e.Voyaged(ship):
                harm[ship]["misjump"] += 1
            case e.Ruled(str() as ship):
                harm[ship]["the referee"] += 1
            case e.Fell(ship, None):
                killers.pop(ship, None)
            case e.Fell(ship, fate) if fate in DEFEATED and not killers.get(ship):
                killers[ship] = _GIVEN_UP.get(fate) or max(harm[ship], key=harm[ship].__getitem__, default="")
    return killers
