"""Phase 2: maneuver. All plot at once, and the plots are applied from the least nimble ship to the most."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from combat.rules.vector import craft, docking, helm, jumping, piloting
from combat.rules.vector.contacts import contact
from combat.rules.vector.fight import Fight
from combat.rules.vector.marks import ABOUT_A_WORLD, Chart, named
from combat.rules.vector.orders import BEST, Intent, Plot
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.targets import NO_SUCH_CONTACT
from combat.rules.vector.view import View
from tabletop.rules.hexes import ORIGIN

FARTHEST_GOAL = 100_000


def chart(view: View) -> Chart:
    return Chart(view.ships, view.contacts, view.worlds)


def has_plotted(view: View, ship: Ship) -> bool:
    """Its counter was placed in an earlier wave of this round."""
    return ship.wave < view.wave


def default(view: View, ship: Ship) -> Plot:
    return ship.last_plot if view.phase is Phase.MANEUVER and view.wave else helm.plot(view, ship, ship.helm)


def faults(view: View, ship: Ship, plot: Plot) -> list[str]:
    found = (
        _why_not_course(view, ship, plot),
        docking.why_not_ordered(view, ship, plot),
        craft.why_not_launch(view, ship, plot.launch),
        plot.jump and jumping.why_not(ship, plot.jump),
    )
    return [fault for fault in found if fault]


def salvaged(view: View, ship: Ship, plot: Plot) -> Plot:
    """A ship that can no longer jump, launch or board still flies its course, and the other way about."""
    if _why_not_course(view, ship, plot):
        standing = helm.plot(view, ship, plot.helm or ship.helm)
        plot = replace(plot, to=None, intent=standing.intent, target=standing.target, range=standing.range)
    if docking.why_not_ordered(view, ship, plot):
        plot = replace(plot, undock=False, board=False, transfer=None)
    if craft.why_not_launch(view, ship, plot.launch):
        plot = replace(plot, launch=())
    return replace(plot, jump=None) if plot.jump and jumping.why_not(ship, plot.jump) else plot


def _why_not_course(view: View, ship: Ship, plot: Plot) -> str | None:
    if plot.target != BEST and not chart(view).find(ship, plot.target):
        return NO_SUCH_CONTACT
    if plot.intent is Intent.GO_TO:
        if plot.to is None or plot.to.length > FARTHEST_GOAL:
            return f"Going to a hex needs one within {FARTHEST_GOAL:,} hexes of the centre of the map."
    elif plot.intent and plot.to:
        return "A plot is a hex or an intent, not both."
    elif plot.to and (burn := plot.to.distance(ship.counter)) > ship.reach:
        return f"That plot needs {burn} G, and the ship can make {ship.reach}."
    if plot.intent in (*ABOUT_A_WORLD, Intent.DOCK):
        mark = chart(view).mark(ship, plot)
        if plot.intent is Intent.DOCK:
            return "It can dock only with a ship." if mark and mark.world else None
        if not (mark and mark.world):
            return f"It can {plot.intent} only at a world."
        return piloting.why_not_land(ship, mark.world) if plot.intent is Intent.LAND else None
    return None


def turn_order(ship: Ship) -> tuple[int, int, tuple[int, ...], str]:
    return ship.thousandths, -ship.profile.tons, ship.tactics, ship.id


def deal_waves(fight: Fight, waves: int) -> None:
    """For true turn order.

    Whoever holds a ship sees in which wave its counter moves, so the wave counts only ships that all of them hold.
    """
    active = sorted((ship for ship in fight.ships.values() if not ship.fate), key=turn_order)
    for audience in dict.fromkeys(map(fight.watchers, active)):
        known = [ship for ship in active if set(audience) <= set(fight.watchers(ship))]
        for wave, (_, ships) in enumerate(groupby(known, attrgetter("side"))):
            for ship in ships:
                if fight.watchers(ship) == audience:
                    fight.put(replace(ship, wave=min(wave, waves - 1)))


def resolve(fight: Fight, plots: Mapping[str, Plot]) -> None:
    wave = fight.before.wave
    for ship in fight.before.ships.values():
        if plot := plots.get(ship.id):
            fight.put(replace(ship, burn=ORIGIN, last_plot=plot, helm=plot.helm or ship.helm))
        elif not wave:
            fight.put(replace(ship, burn=ORIGIN, last_plot=Plot(), mark=None))
    contacts = {side: fight.contacts(side) for side in fight.tracks}
    own = {side: {ship.id: ship for ship in fight.ships.values() if ship.side == side} for side in fight.tracks}
    for ship_id in _in_turn([fight.ships[ship] for ship in plots if fight.ships[ship].wave == wave]):
        ship = fight.ships[ship_id]
        for moved in _placed(fight, ship, Chart(own[ship.side], contacts[ship.side], fight.worlds)):
            fight.put(moved)
            own[moved.side][moved.id] = moved
            for side, tracks in fight.tracks.items():
                if moved.id in tracks:
                    contacts[side][moved.id] = contact(moved, tracks[moved.id])


def _in_turn(ships: list[Ship]) -> Iterator[str]:
    """Ruling: a friend that a ship follows is placed before it, so that following never wins a later turn."""
    waiting = {ship.id: ship for ship in ships}
    for first in sorted(ships, key=turn_order):
        chain, next_id = [], first.id
        while next_id in waiting and waiting[next_id].side == first.side:
            chain.append(next_id)
            ship = waiting.pop(next_id)
            next_id = named(ship, ship.last_plot)
        yield from reversed(chain)


def _placed(fight: Fight, ship: Ship, known: Chart) -> list[Ship]:
    """The ship with its counter placed, and any that it takes along."""
    mark = known.mark(ship, ship.last_plot)
    burn = piloting.burn(ship, ship.last_plot, mark, fight.worlds)
    charge = min(999, ship.thousandths + ship.charge - 1000 * burn.length) if ship.thousandths % 1000 else 0
    ship = replace(ship, vector=ship.vector + burn, burn=burn, charge=charge, mark=mark.id if mark else None)
    if ship.mooring and ship.mooring.leads:
        return [ship, replace(fight.ships[ship.mooring.partner], vector=ship.vector)]
    return [ship]
