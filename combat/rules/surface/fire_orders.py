"""Fire orders: what is wrong with one, and how the standing orders fill in what it leaves open."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest

from msgspec.structs import replace

from combat.rules.surface.aiming import GUNS, NETS_STOP, Line, drop
from combat.rules.surface.contacts import Contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.offers import Aim, DropChoice
from combat.rules.surface.orders import FireOrder, Load, Shot
from combat.rules.surface.standing import Doctrine, Priority, Release
from combat.rules.surface.view import View
from shipyard.rules.digits import counted
from shipyard.rules.vessels.vessel import WeaponType

NEAREST = 6
"""The contacts that a vessel weighs for itself, besides any that it passed."""


def held(craft: Craft) -> str | None:
    if craft.abandoning:
        return "It is being abandoned, and does not fire."
    return "It has broken off, and does not fire." if craft.broken else None


def line(view: View, craft: Craft, target: Contact) -> Line:
    return Line(view.chart, view.options, craft, target)


def near_lines(view: View, craft: Craft, targets: Sequence[Contact]) -> list[Line]:
    if held(craft) or not craft.figures.armed:
        return []
    x, y, passes = craft.at.x, craft.at.y, craft.passes
    seen = [each for each in targets if each.id in craft.sights] if craft.is_cut_off else targets
    ranked = [(t.id not in passes, t.broken, (t.at.x - x) ** 2 + (t.at.y - y) ** 2, n) for n, t in enumerate(seen)]
    return [line(view, craft, seen[rank[-1]]) for rank in nsmallest(NEAREST + len(passes), ranked)]


def aims(craft: Craft, lines: Sequence[Line]) -> list[Aim]:
    return [each.aim(nth) for nth, battery in enumerate(craft.figures.batteries) if battery.ready for each in lines]


def drops(view: View, craft: Craft) -> list[DropChoice]:
    targets = [] if held(craft) else [target for id in craft.passes if (target := view.target(id))]
    return [each for load in Load for target in targets if (each := drop(view.options, craft, load, target))]


def counted_out(craft: Craft, shots: Sequence[Shot]) -> Iterator[tuple[Shot, int]]:
    """Each shot with its number of mounts filled in, and the mounts that were still free for it."""
    free = [battery.ready for battery in craft.figures.batteries]
    for shot in shots:
        left = free[shot.weapon] if shot.weapon < len(free) else 0
        mounts = shot.mounts or left
        if 0 < mounts <= left:
            free[shot.weapon] -= mounts
        yield replace(shot, mounts=mounts), left


def _shot_fault(view: View, craft: Craft, shot: Shot, free: int) -> str | None:
    if shot.weapon >= len(craft.sheet.weapons):
        return f"It has no weapon {shot.weapon}."
    weapon, target = craft.sheet.weapons[shot.weapon], view.target(shot.target)
    if not target:
        return f"The target of its {weapon.name} is not an enemy in sight."
    if not 0 < (shot.mounts or 0) <= free:
        return f"Its {weapon.name} has {counted(free, 'mount') if free else 'no mount'} ready for {target.name}."
    if shot.depth is not None and weapon.type is not WeaponType.DEPTH_BOMB:
        return f"Its {weapon.name} takes no depth."
    why_not = line(view, craft, target).aim(shot.weapon).why_not
    return why_not and f"Its {weapon.name} cannot fire at {target.name}. {why_not}."


def faults(view: View, craft: Craft, order: FireOrder) -> Iterator[str]:
    if (reason := held(craft)) and (order.shots or order.drops):
        yield reason
        return
    if order.target is not None and not view.target(order.target):
        yield "Its target is not an enemy in sight."
    for shot, free in counted_out(craft, order.shots or ()):
        if fault := _shot_fault(view, craft, shot, free):
            yield fault
    for load, target in (order.drops or {}).items():
        if not any((each.load, each.target) == (load, target) for each in drops(view, craft)):
            yield f"To drop {load.replace('_', ' ')} it needs a load, and to have passed under 200 m above the target."
    if order.abandon and not view.options.abandon_ship:
        yield "The rule for abandoning ship is not in play."
    if order.abandon and (order.shots or order.drops):
        yield "It cannot fire while it is abandoned."


def filled(view: View, craft: Craft, order: FireOrder, targets: Sequence[Contact]) -> FireOrder:
    """The order as it is carried out: its illegal parts dropped, and its open ones chosen by the standing orders."""
    doctrine, abandon = order.doctrine or craft.doctrine, order.abandon and view.options.abandon_ship
    only = view.target(order.target)
    shots: list[Shot] = []
    loads: dict[Load, str] = {}
    if not held(craft) and not abandon:
        if order.shots is None:
            # A player who names a target wants it fired at, even by a vessel that was told to hold its fire.
            doctrine = (
                replace(doctrine, release=Release.GUNS) if only and doctrine.release is Release.NONE else doctrine
            )
            lines = [line(view, craft, only)] if only else near_lines(view, craft, targets)
            shots = list(_by_doctrine(view, craft, doctrine, lines))
        else:
            shots = [s for s, free in counted_out(craft, order.shots) if not _shot_fault(view, craft, s, free)]
        choose = order.drops is None and order.shots is None and doctrine.release is Release.ALL
        for each in drops(view, craft):
            if (order.drops or {}).get(each.load) == each.target or (choose and (not only or only.id == each.target)):
                loads.setdefault(each.load, each.target)
    return replace(order, shots=tuple(shots), drops=loads, target=None, abandon=abandon)


def _by_doctrine(view: View, craft: Craft, doctrine: Doctrine, lines: Sequence[Line]) -> Iterator[Shot]:
    def rank(aim: Aim) -> tuple[bool, float, int]:
        target = view.contacts[aim.target]
        if doctrine.priority is Priority.LARGEST:
            return target.broken, -float(target.sheet.tonnes), aim.range
        if doctrine.priority is Priority.EASIEST and aim.odds:
            return target.broken, -aim.odds.chance * (1 - aim.nets * NETS_STOP / 20), aim.range
        return target.broken, 0, aim.range

    for nth, (weapon, battery) in enumerate(zip(craft.sheet.weapons, craft.figures.batteries, strict=True)):
        gun = weapon.type in GUNS
        if not battery.ready or doctrine.release is Release.NONE or not (gun or doctrine.release is Release.ALL):
            continue
        least = 0 if gun else doctrine.least_chance / 100
        tried = (each.aim(nth) for each in lines)
        if good := [aim for aim in tried if aim.pierces and aim.odds and aim.odds.chance >= least]:
            yield Shot(weapon=nth, target=min(good, key=rank).target, mounts=battery.ready)
