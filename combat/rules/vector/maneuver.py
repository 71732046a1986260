"""Phase 2: maneuver. All plot at once, and the plots are applied from the least nimble ship to the most."""

from collections.abc import Mapping

from msgspec.structs import replace

from combat.rules.vector import craft, docking, helm, jumping, piloting
from combat.rules.vector.contacts import contact
from combat.rules.vector.fight import Fight
from combat.rules.vector.marks import ABOUT_A_WORLD, Chart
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
        docking.why_not_ordered(ship, plot),
        craft.why_not_launch(view, ship, plot.launch),
        plot.jump and jumping.why_not(ship, plot.jump),
    )
    return [fault for fault in found if fault]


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
    """For true turn order. A side reckons only with the enemies that it holds, so a wave tells of no hidden ship."""
    active = sorted((ship for ship in fight.ships.values() if not ship.fate), key=turn_order)
    for side in fight.tracks:
        known = [ship for ship in active if side in fight.watchers(ship)]
        wave = 0
        for before, ship in zip([*known[:1], *known], known, strict=False):
            wave += (ship.side == side) != (before.side == side)
            if ship.side == side:
                fight.put(replace(fight.ships[ship.id], wave=min(wave, waves - 1)))


def resolve(fight: Fight, plots: Mapping[str, Plot]) -> None:
    wave = fight.before.wave
    for ship in fight.before.ships.values():
        if plot := plots.get(ship.id):
            fight.put(replace(ship, burn=ORIGIN, last_plot=plot, helm=plot.helm or ship.helm))
        elif not wave:
            fight.put(replace(ship, burn=ORIGIN, last_plot=Plot(), mark=None))
    contacts = {side: fight.contacts(side) for side in fight.tracks}
    own = {side: {ship.id: ship for ship in fight.ships.values() if ship.side == side} for side in fight.tracks}
    due = [fight.ships[ship] for ship in plots if fight.ships[ship].wave == wave]
    # Friends agree among themselves, so one that is meeting another waits to see its counter.
    for ship in sorted(due, key=lambda ship: (_meets_a_friend(ship, own[ship.side]), turn_order(ship))):
        ship = fight.ships[ship.id]
        mark = Chart(own[ship.side], contacts[ship.side], fight.worlds).mark(ship, ship.last_plot)
        change = piloting.burn(ship, ship.last_plot, mark, fight.worlds)
        built_up = min(999, ship.thousandths + ship.charge - 1000 * change.length) if ship.thousandths % 1000 else 0
        moved = [
            replace(ship, vector=ship.vector + change, burn=change, charge=built_up, mark=mark.id if mark else None)
        ]
        if ship.mooring and ship.mooring.leads:
            moved.append(replace(fight.ships[ship.mooring.partner], vector=moved[0].vector))
        for each in moved:
            fight.put(each)
            own[each.side][each.id] = each
            for side, tracks in fight.tracks.items():
                if each.id in tracks:
                    contacts[side][each.id] = contact(each, tracks[each.id])


def _meets_a_friend(ship: Ship, friends: Mapping[str, Ship]) -> bool:
    plot = ship.last_plot
    return plot.target in friends or (plot.intent is Intent.DOCK and plot.target == BEST and bool(ship.carrier))
