"""Plots made from the pilot's standing orders."""

from combat.rules.vector.orders import BEST, Intent, Plot
from combat.rules.vector.ships import Ship
from combat.rules.vector.standing import Helm, Stance
from combat.rules.vector.view import View


def plot(view: View, ship: Ship, helm: Helm, target: str = BEST) -> Plot:
    if helm.stance is Stance.FLEE or 100 * ship.figures.hull < helm.flee_at * ship.figures.full_hull:
        return Plot(intent=Intent.FLEE)
    if helm.stance is Stance.COAST:
        return Plot()
    if helm.stance is Stance.ESCORT and target == BEST:
        friends = (other for other in view.ships.values() if other.side == ship.side and other.id != ship.id)
        target = next((other.id for other in friends if not other.fate), BEST)
    return Plot(intent=Intent.HOLD_RANGE, target=target, range=helm.range)
