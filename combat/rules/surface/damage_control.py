"""Spare hands against flooding, fire and a jammed rudder. The forecast and the turn itself share each step."""

from collections.abc import Mapping

from combat.rules.surface import events as e
from combat.rules.surface.action import Action
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.offers import Forecast
from combat.rules.surface.orders import FireOrder
from combat.rules.surface.standing import Job
from combat.rules.surface.tasks import BEST_ROLL, odds_of
from shipyard.rules.digits import counted
from shipyard.rules.vessels.vessel import Quality

FIRE_GROWTH = 60
HANDS_A_BOX = {Quality.GREEN: 4, Quality.TRAINED: 2, Quality.LINE: 2, Quality.CRACK: 1}
FIRE_A_HAND = {Quality.GREEN: 30, Quality.TRAINED: 60, Quality.LINE: 60, Quality.CRACK: 120}
FORESIGHT = 500
"""Turns: the longest that a battle can last."""


def is_needed(craft: Craft) -> bool:
    return bool(craft.condition.flooding or craft.condition.fire or craft.condition.rudder)


def free_hands(craft: Craft, order: FireOrder) -> int:
    """Maintenance crew and idle gunners. Ruling: casualties at no named station fall on them in proportion."""
    if craft.abandoning or order.abandon:
        return 0
    sheet, was = craft.sheet, craft.condition
    idle = [battery.gunners for battery in craft.figures.batteries]
    for shot in order.shots or ():
        idle[shot.weapon] = max(0, idle[shot.weapon] - (shot.mounts or 0) * sheet.weapons[shot.weapon].crew)
    hands = sheet.maintenance + sum(idle)
    anywhere = max(0, was.casualties - was.rowers_lost - was.exposed_lost - sum(was.gunners_lost.values()))
    return min(craft.figures.crew, hands - hands * anywhere // sheet.crew)


def _wanted(craft: Craft, fire: int) -> dict[Job, int]:
    quality, was = craft.sheet.quality, craft.condition
    return {
        Job.FIRE: -(-fire // FIRE_A_HAND[quality]),
        Job.PUMPS: max(0, was.flooding - craft.figures.pumps) * HANDS_A_BOX[quality],
        Job.RUDDER: BEST_ROLL * was.rudder,
    }


def _shared(craft: Craft, order: FireOrder, free: int, fire: int) -> dict[Job, int]:
    wanted, hands = _wanted(craft, fire), dict.fromkeys(Job, 0)
    priorities = (order.doctrine or craft.doctrine).hands if order.priorities is None else order.priorities
    fixed = [(job, order.hands.get(job, 0)) for job in (*priorities, *Job)]
    for job, most in (*fixed, *((job, free) for job in priorities)):
        more = max(0, min(free, min(most, wanted[job]) - hands[job]))
        if job is Job.PUMPS and most != order.hands.get(job):
            # An odd hand at the pumps does nothing.
            more -= min(more, (hands[job] + more) % HANDS_A_BOX[craft.sheet.quality])
        hands[job] += more
        free -= more
    return hands


def _worked(craft: Craft, hands: Mapping[Job, int], fire: int) -> tuple[int, int]:
    """The boxes that flood, and the level of the fire afterwards."""
    quality = craft.sheet.quality
    flooded = craft.condition.flooding - craft.figures.pumps - hands[Job.PUMPS] // HANDS_A_BOX[quality]
    burning = fire - hands[Job.FIRE] * FIRE_A_HAND[quality]
    return max(0, flooded), burning + FIRE_GROWTH if burning > 0 else 0


def forecast(craft: Craft, order: FireOrder) -> Forecast:
    """For an order whose shots are filled in."""
    was, now, free = craft.condition, craft.figures, free_hands(craft, order)
    hands = _shared(craft, order, free, was.fire)
    first = flooded, fire = _worked(craft, hands, was.fire)
    afloat, before, turn = craft.boxes_left - flooded, was.fire, 1
    while afloat > 0 and fire < now.fire_limit and fire != before and turn < FORESIGHT:
        before, turn = fire, turn + 1
        flooded, fire = _worked(craft, _shared(craft, order, free, before), before)
        afloat -= flooded
    explodes = turn if fire >= now.fire_limit else None
    sinks = turn + max(0, -(-afloat // flooded)) if flooded and not explodes else None
    text = "holding" if was.flooding or fire else "fire under control" if was.fire else "sound"
    if end := explodes or sinks:
        text = f"{'blows up' if explodes else 'sinks'} {'this turn' if end == 1 else 'in ' + counted(end, 'turn')}"
    elif text == "sound" and was.rudder:
        text = "rudder jammed"
    return Forecast(
        free=free,
        hands=hands,
        wanted=_wanted(craft, was.fire),
        flooding=first[0],
        fire=first[1],
        rudder=hands[Job.RUDDER] / 20 if was.rudder else None,
        sinks_in=sinks,
        explodes_in=explodes,
        text=text,
    )


def resolve(action: Action, orders: Mapping[str, FireOrder]) -> None:
    for craft in filter(is_needed, action.present()):
        id, was, now, order = craft.id, craft.condition, craft.figures, orders.get(craft.id) or FireOrder()
        hands = _shared(craft, order, free_hands(craft, order), was.fire)
        flooded, fire = _worked(craft, hands, was.fire)
        if was.flooding or was.fire:
            worked = e.Worked(id, hands, flooded if was.flooding else None, fire if was.fire else None)
            action.tell(worked, (craft.side,))
        jammed = was.rudder
        if hands[Job.RUDDER]:
            odds, face = odds_of({"hands": hands[Job.RUDDER]}), action.throw(20, id, "rudder")
            jammed = face.value > odds.needs
            action.tell(e.Mending(id, not jammed), (craft.side,), face, odds)
        action.suffer(id, flotation=was.flotation + min(flooded, craft.boxes_left), fire=fire, rudder=jammed)
        if fire >= now.fire_limit:
            action.finish(id, Fate.DESTROYED, "fire")
        elif flooded >= craft.boxes_left:
            action.finish(id, Fate.SUNK, "flooding")
