"""Taking on ammunition from a friend's hold during a battle, under way or in port."""

from decimal import ROUND_HALF_UP, Decimal

from combat.rules.surface import events as e
from combat.rules.surface import house
from combat.rules.surface.action import Action
from combat.rules.surface.craft import Craft
from combat.rules.surface.geometry import slant
from shipyard.rules.vessels.figures import port_loading
from shipyard.rules.vessels.vessel import TONNE, Kind


def kilograms_a_turn(giver: Craft, taker: Craft) -> int:
    """Ruling: a giver that was never meant to move is a port."""
    if not giver.sheet.speed:
        return int(port_loading(taker.sheet) * TONNE)
    smaller = min(giver.sheet.displacement, taker.sheet.displacement)
    return int((smaller / 10).to_integral_value(ROUND_HALF_UP)) * TONNE


def are_alongside(one: Craft, other: Craft) -> bool:
    return (
        one.id != other.id
        and one.side == other.side
        and all(each.obeys and not each.submerged and each.sheet.kind is not Kind.AIRCRAFT for each in (one, other))
        and 2 * max(one.speed, other.speed) <= min(one.figures.speed, other.figures.speed)
        and slant(one.at.distance(other.at), one.height - other.height) <= house.TOW_REACH
    )


def shortages(craft: Craft) -> dict[int, int]:
    """By weapon, the shots that its remaining mounts have room for."""
    pairs = enumerate(zip(craft.sheet.weapons, craft.figures.batteries, strict=True))
    return {n: short for n, (weapon, left) in pairs if (short := left.mounts * weapon.ammunition - left.ammunition) > 0}


def resolve(action: Action) -> None:
    """After the move, each vessel that is short draws on the fullest hold that is alongside."""
    for id in [craft.id for craft in action.present()] if action.options.replenishment else ():
        taker = action.ships[id]
        friends = action.present() if shortages(taker) else ()
        givers = (friend for friend in friends if friend.figures.cargo and are_alongside(friend, taker))
        if giver := max(givers, key=lambda friend: friend.figures.cargo, default=None):
            _pass_across(action, giver, taker)
        elif taker.hoisted:
            action.change(id, hoisted=0)


def _pass_across(action: Action, giver: Craft, taker: Craft) -> None:
    """Whole shots, in the order of the sheet. One that is heavier than a turn's load takes several turns."""
    offered = min(int(giver.figures.cargo * TONNE), taker.hoisted + kilograms_a_turn(giver, taker))
    left, spent = offered, dict(taker.condition.ammunition_spent)
    for nth, short in shortages(taker).items():
        weapon = taker.sheet.weapons[nth]
        if shots := min(short, left // weapon.shot_kg) if weapon.shot_kg else short:
            spent[nth] -= shots
            left -= shots * weapon.shot_kg
            action.tell(e.Replenished(taker.id, giver.id, weapon.name, shots), (taker.side,))
    action.suffer(giver.id, cargo_lost=giver.condition.cargo_lost + Decimal(offered - left) / TONNE)
    taker = action.suffer(taker.id, ammunition_spent={nth: count for nth, count in spent.items() if count})
    action.change(taker.id, hoisted=left if shortages(taker) else 0)
