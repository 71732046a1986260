"""What is wrong with an order, what silence means, and what is left of an order that has gone stale."""

from collections.abc import Iterator
from reprlib import repr as abridged
from typing import TypeVar

from msgspec.structs import replace

from combat.rules.laying import NO_GUNNER
from combat.rules.line.banks import Drill, fully_loaded
from combat.rules.line.orders import RULES, CombatOrder, Doctrine, FormationOrder, Posting, Station
from combat.rules.line.setup import Phase
from combat.rules.line.ships import Ship
from combat.rules.line.state import View
from shipyard.rules.batteries import Battery, armament, grouping_faults
from shipyard.rules.weapons import DEFENSIVE, TURRET_STEPS
from tabletop.rules.codec import MOST_PROBLEMS
from tabletop.rules.ruleset import Problem

Order = TypeVar("Order", FormationOrder, CombatOrder)

# The parts of a doctrine that only an option allows.
_NEEDS_OPTION = {
    "grouping": ("flexible_batteries", "Batteries are not flexible in this battle."),
    "intense": ("count_ammunition", "High-intensity fire needs missiles to be counted, and here they are not."),
    "together": ("squadron_fire", "Fighters do not join their weapons in this battle."),
    "racks_cast_sand": ("racks_fire_sand", "Missile racks do not cast sand in this battle."),
    "split": ("split_bays", "Bays do not split their launchers in this battle."),
}
_PLAIN = Doctrine()


def check(view: View, phase: str, order: FormationOrder | CombatOrder) -> list[Problem]:
    return _problems(view, phase, order)[:MOST_PROBLEMS]


def _problems(view: View, phase: str, order: FormationOrder | CombatOrder) -> list[Problem]:
    problems = []
    for id, part in order.squadrons.items():
        squadron = view.squadrons.get(id)
        if not squadron or squadron.seat != view.seat:
            problems.append(Problem(f"You command no squadron with the id {abridged(id)}.", phase, id))
        else:
            problems += (Problem(f"{squadron.name}: {fault}", phase, id) for fault in _faults(view, part, None))
    for id, part in order.ships.items():
        ship = view.ships.get(id)
        if not ship or view.squadrons[ship.squadron].seat != view.seat:
            problems.append(Problem(f"You command no ship with the id {abridged(id)}.", phase, id))
        elif not ship.fate:
            problems += (Problem(f"{ship.name}: {fault}", phase, id) for fault in _faults(view, part, ship))
    return problems


def _faults(view: View, part: Posting | Doctrine, ship: Ship | None) -> Iterator[str]:
    if isinstance(part, Posting):
        if part.station is Station.ADRIFT:
            yield "A ship is ordered to the line, to the reserve or aboard its carrier."
        elif part.station is Station.ABOARD and ship and not ship.carrier:
            yield "It has no carrier."
        return
    for field, (option, fault) in _NEEDS_OPTION.items():
        if getattr(part, field) != getattr(_PLAIN, field) and not getattr(view.options, option):
            yield fault
    aims = dict.fromkeys([part.target, *part.targets.values(), *(battery.target for battery in part.batteries)])
    yield from (f"No enemy squadron or ship has the id {abridged(aim)}." for aim in aims if not _is_target(view, aim))
    aimed = dict.fromkeys([*part.targets, *(battery.weapon for battery in part.batteries if battery.target)])
    yield from (f"{weapon.plural.capitalize()} only defend." for weapon in aimed if weapon in DEFENSIVE)
    yield from (f"{w.plural.capitalize()} do not come in turrets." for w in part.grouping if w not in TURRET_STEPS)
    if part.bombard is not None and (part.bombard not in view.sites or view.sites[part.bombard].side == view.side):
        yield f"The enemy has no site called {abridged(part.bombard)}."
    if part.batteries:
        yield from (
            _battery_faults(view, part, ship) if ship else ["Batteries are aimed by hand for one ship at a time."]
        )


def _is_target(view: View, aim: str | None) -> bool:
    piece = view.squadrons.get(aim or "") or view.ships.get(aim or "")
    return aim is None or aim in RULES or bool(piece and piece.side != view.side)


def _battery_faults(view: View, doctrine: Doctrine, ship: Ship) -> list[str]:
    profile, condition = view.hull(ship)
    if faults := grouping_faults(profile, condition, [Battery(b.weapon, b.turrets) for b in doctrine.batteries]):
        return faults
    laid, arms = fully_loaded(profile, condition, Drill(by_hand=doctrine.batteries)), armament(profile, condition)
    return [
        f"The battery of {battery.weapon.plural} in {arms.name(battery.turrets)} {NO_GUNNER}."
        for battery in laid.declared[: laid.by_hand]
        if battery.post is None
    ]


def standing_order(view: View, phase: str) -> FormationOrder | CombatOrder:
    standing = view.standing[view.seat]
    return standing.formation if phase == Phase.FORMATION else standing.combat


def default_order(view: View, phase: str) -> FormationOrder | CombatOrder:
    """The last orders, less whatever damage or the referee has made impossible."""
    order = standing_order(view, phase)
    ships = {id: part for id, part in order.ships.items() if not view.ships[id].fate}
    return settle(view, phase, replace(order, ships=ships))[0]


def settle(
    view: View, phase: str, order: FormationOrder | CombatOrder
) -> tuple[FormationOrder | CombatOrder, list[Problem]]:
    problems = _problems(view, phase, order)
    wrong = {problem.subject for problem in problems}
    if isinstance(order, FormationOrder):
        squadrons = {id: posting for id, posting in order.squadrons.items() if id not in wrong}
        ships = {id: posting for id, posting in order.ships.items() if id not in wrong}
        return whole(view.standing[view.seat].formation, replace(order, squadrons=squadrons, ships=ships)), problems
    standing = view.standing[view.seat].combat
    doctrines = {
        id: _PLAIN if any(_faults(view, doctrine, None)) else doctrine
        for id, doctrine in (standing.squadrons | {k: v for k, v in order.squadrons.items() if k not in wrong}).items()
    }
    # A ship whose batteries can no longer be grouped as they were keeps the rest of its doctrine.
    plainer = {id: replace(part, batteries=()) if id in wrong else part for id, part in order.ships.items()}
    wrong = {problem.subject for problem in _problems(view, phase, CombatOrder(ships=plainer))} if wrong else wrong
    return CombatOrder(squadrons=doctrines, ships={k: v for k, v in plainer.items() if k not in wrong}), problems


def whole(standing: Order, order: Order) -> Order:
    """With the standing orders of the squadrons that it leaves out."""
    return replace(order, squadrons=standing.squadrons | order.squadrons)


def carried_over(order: CombatOrder) -> CombatOrder:
    """High-intensity fire is ordered for one round."""
    squadrons, ships = (
        {id: replace(doctrine, intense=0) if doctrine.intense else doctrine for id, doctrine in parts.items()}
        for parts in (order.squadrons, order.ships)
    )
    return CombatOrder(squadrons=squadrons, ships=ships)
