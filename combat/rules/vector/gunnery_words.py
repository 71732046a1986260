"""The events of guns and missiles as sentences."""

from collections import Counter

from combat.rules.vector import gunnery_events as e
from combat.rules.vector.view import View
from shipyard.rules.digits import counted
from shipyard.rules.weapons import TOP_FACTOR, Weapon
from tabletop.rules.events import Event


def _battery(weapon: Weapon, factor: int) -> str:
    return f"{weapon.plural} ({factor})" if factor <= TOP_FACTOR else f"its spinal {weapon.plural[:-1]} ({factor})"


def _grouping(batteries: tuple[tuple[Weapon, int], ...]) -> str:
    alike = Counter(batteries)
    return ", ".join(f"{f'{n} × ' if n > 1 else ''}{_battery(*battery)}" for battery, n in alike.items())


def describe(event: Event, view: View) -> str:
    name = view.name
    match event:
        case e.Attack(ship, target, weapon, factor, hits):
            firer = name(ship) if ship else "An unseen ship"
            result = counted(hits, "hit") if hits else "a miss"
            return f"{firer} fires {_battery(weapon, factor)} at {name(target)}: {result}."
        case e.Dodge(ship, avoided):
            return f"{name(ship)} dodges {counted(avoided, 'hit')}." if avoided else f"{name(ship)} fails to dodge."
        case e.HullHit(ship, points):
            return f"{name(ship)} loses {counted(points, 'hull point')}."
        case e.Damage(ship, table, result, harm):
            return f"{table.capitalize()} table for {name(ship)}: {result}{f'; {harm}' if harm else ''}."
        case e.Defence(ship, defence, stopped):
            if stopped:
                return f"The {defence} of {name(ship)} stops a hit."
            return f"A hit gets past the {defence} of {name(ship)}."
        case e.Grouped(ship, batteries):
            return f"{name(ship)} declares {_grouping(batteries)}."
        case e.PointDefence(ship, weapon, factor, kills):
            result = f"{counted(kills, 'missile')} shot down" if kills else "a miss"
            return f"{name(ship)} fires {_battery(weapon, factor)} in point defence: {result}."
        case e.Evasion(ship, margin):
            return f"{name(ship)} tries to evade a salvo, with a margin of {margin}."
        case e.Strike(_, target, missiles, hits):
            result = counted(hits, "hit") if hits else "it misses"
            return f"A salvo of {missiles} dives at {name(target)}: {result}."
        case e.Launched(ship, _, missiles, target):
            return f"{name(ship)} launches {counted(missiles, 'missile')}{f' at {name(target)}' if target else ''}."
        case e.BurntOut(side, missiles):
            return f"A salvo of {missiles} from {side} ends its flight without a strike."
        case e.Reloaded(ship, weapon, count):
            return f"{name(ship)} reloads {counted(count, 'missile' if weapon is Weapon.MISSILE else 'sand canister')}."
    raise TypeError(f"{event!r} is not an event of a vector battle")
