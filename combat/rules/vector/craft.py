"""Small craft and the ships that carry them."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.rules.globes import FULLY_ON
from combat.rules.vector.events import CraftLaunched
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import Plot
from combat.rules.vector.ships import FAIR_GAME, Fate, Ship
from combat.rules.vector.sightings import reveal
from combat.rules.vector.view import View
from shipyard.rules.condition import Wreckage
from shipyard.rules.digits import counted
from tabletop.rules.hexes import ORIGIN


def aboard(view: View, carrier: Ship) -> list[Ship]:
    return [ship for ship in view.ships.values() if ship.carrier == carrier.id and ship.fate is Fate.ABOARD]


def has_hangars(carrier: Ship) -> bool:
    return Wreckage.HANGARS not in carrier.condition.wreckage


def can_recover(carrier: Ship, craft: Ship) -> bool:
    its_own = craft.carrier == carrier.id and craft.side == carrier.side
    return its_own and has_hangars(carrier) and carrier.fate in FAIR_GAME and craft.fate in FAIR_GAME


def host(fight: Fight, ship: Ship) -> Ship:
    """The ship whose fate it shares: its carrier while it is aboard, and otherwise itself."""
    return fight.ships[ship.carrier] if ship.carrier and ship.fate is Fate.ABOARD else ship


def why_not_launch(view: View, carrier: Ship, craft: Sequence[str]) -> str | None:
    if not craft:
        return None
    if not set(craft) <= {ship.id for ship in aboard(view, carrier)} or len(set(craft)) < len(craft):
        return "It can launch only craft that are aboard it, and each of them once."
    rate = carrier.profile.launch_rate
    return f"It can launch {counted(rate, 'craft', 'craft')} a round." if len(craft) > rate else None


def launch(fight: Fight, ship_id: str) -> None:
    """At the carrier's turn in the launch phase. Whoever holds the carrier sees its craft come out."""
    carrier = fight.ships[ship_id]
    for craft in (fight.ships[each] for each in carrier.last_plot.launch):
        if craft.fate is Fate.ABOARD and not carrier.fate and carrier.globe != FULLY_ON:
            place = {"at": carrier.at, "vector": carrier.vector, "fall": carrier.fall, "landed": carrier.landed}
            craft = replace(craft, fate=None, burn=ORIGIN, last_plot=Plot(), tactics=carrier.tactics, **place)
            fight.ships[craft.id] = craft.in_condition(craft.condition)
            for side in fight.watchers(carrier):
                reveal(fight, side, craft)
            fight.tell(CraftLaunched(carrier.id, craft.id), fight.watchers(carrier))


def share_fates(fight: Fight) -> None:
    """Craft in a carrier that has given in stay aboard, and off the map."""
    for craft in [ship for ship in fight.ships.values() if ship.fate is Fate.ABOARD]:
        carrier = host(fight, craft)
        if carrier.fate is Fate.DESTROYED or not has_hangars(carrier):
            fight.put(replace(craft, at=carrier.at).wrecked())
        elif carrier.fate is Fate.JUMPED:
            fight.put(replace(craft, fate=Fate.JUMPED, at=carrier.at, vector=carrier.vector))
