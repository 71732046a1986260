"""The events of guns and missiles as sentences."""

from collections import Counter

from combat.rules.globes import FULLY_ON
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
        case e.FiredOnRammer(ship, target, weapon, factor, hits):
            result = counted(hits, "hit") if hits else "a miss"
            return f"{name(ship)} fires {_battery(weapon, factor)} at {name(target)} as it rams: {result}."
        case e.Flaw(ship, strikes):
            if strikes:
                return f"A fatal flaw locks the batteries of {name(ship)} in their default grouping."
            return f"The fatal flaw in the batteries of {name(ship)} stays hidden."
        case e.GlobeSet(ship, tenths):
            setting = {0: "off", FULLY_ON: "fully on"}.get(tenths, f"to flicker {tenths}0% of the time")
            return f"{name(ship)} sets its black globe {setting}."
        case e.Absorbed(ship, energy, overloaded):
            result = ", and its capacitors burst" if overloaded else ""
            return f"The black globe of {name(ship)} absorbs {counted(energy, 'energy point')}{result}."
    return _of_missiles(event, view)


def _of_missiles(event: Event, view: View) -> str:
    name = view.name
    match event:
        case e.Strike(_, target, missiles, hits, nuclear):
            result = counted(hits, "nuclear hit" if nuclear else "hit") if hits else "it misses"
            return f"A salvo of {missiles} dives at {name(target)}: {result}."
        case e.Launched(ship, _, missiles, target, nuclear, bonus, counter):
            at = " at a salvo" if counter else f" at {name(target)}" if target else ""
            if bonus:
                led = ", led by nuclear warheads" * nuclear
                return (
                    f"{name(ship)} launches {counted(missiles, 'missile')}{at} in high-intensity fire (+{bonus}){led}."
                )
            return f"{name(ship)} launches {counted(missiles, 'nuclear missile' if nuclear else 'missile')}{at}."
        case e.Guided(ship, missiles):
            return f"A gunner of {name(ship)} flies a salvo of {missiles} by hand."
        case e.Jinked(side, margin):
            return f"A salvo from {side} tries to slip its pursuers, with a margin of {margin}."
        case e.Intercepted(side, missiles, kills):
            result = f"{counted(kills, 'missile')} killed" if kills else "it misses"
            return f"A salvo of {missiles} from {side} meets an enemy salvo: {result}."
        case e.BurntOut(side, missiles, world):
            end = f"runs into {world}" if world else "ends its flight without a strike"
            return f"A salvo of {missiles} from {side} {end}."
        case e.Expended(ship, missiles):
            return f"{name(ship)} spends {counted(missiles, 'missile')}."
        case e.Bombarded(ship, site, factor, deadfall, on_target):
            how = "drops deadfall on" if deadfall else f"fires missiles ({factor}) at"
            return f"{name(ship) if ship else 'An unseen ship'} {how} {site}: {'on target' if on_target else 'a miss'}."
        case e.SiteDefence(site, stopped):
            return f"The defences of {site} stop it." if stopped else f"It gets past the defences of {site}."
        case e.SiteFell(site, destroyed):
            return f"{site} {'is destroyed' if destroyed else 'capitulates'}."
        case e.Reloaded(ship, weapon, count):
            return f"{name(ship)} reloads {counted(count, 'missile' if weapon is Weapon.MISSILE else 'sand canister')}."
    raise TypeError(f"{event!r} is not an event of a vector battle")
