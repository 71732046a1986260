"""Breaking off, scuttling, surrender and abandoning ship."""

from collections.abc import Mapping

from combat.rules.surface import events as e
from combat.rules.surface.action import Action
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.orders import FireOrder
from combat.rules.surface.tasks import morale
from shipyard.rules.vessels.figures import breaking_point


def resolve(action: Action, orders: Mapping[str, FireOrder]) -> None:
    for craft in action.present():
        if craft.abandoning or (craft.id in orders and orders[craft.id].abandon):
            _abandon(action, craft)
        elif craft.broken or _breaks(action, craft):
            _break_off(action, craft)
    action.shocks.clear()


def _holds(action: Action, craft: Craft, *, last: bool = False, **modifiers: int) -> bool:
    odds, face = morale(craft.sheet.quality, **modifiers), action.throw(20, craft.id, "morale")
    action.tell(e.Morale(craft.id, face.value <= odds.needs, last), (craft.side,), face, odds)
    return face.value <= odds.needs


def _breaks(action: Action, craft: Craft) -> bool:
    casualties = craft.condition.casualties
    if casualties >= breaking_point(craft.sheet):
        return True
    if not all(_holds(action, craft, hit=modifier) for id, modifier in action.shocks if id == craft.id):
        return True
    steps = casualties // craft.figures.morale_step
    return bool(steps) and not _holds(action, craft, casualties=-steps)


def _break_off(action: Action, craft: Craft) -> None:
    """Ruling: the last check falls on any crew that would break off and cannot, whatever its casualties."""
    if not craft.can_move:
        _surface(action, craft)
        scuttled = _holds(action, craft, last=True)
        action.finish(craft.id, Fate.SCUTTLED if scuttled else Fate.SURRENDERED, "broken morale", all_saved=scuttled)
    elif not craft.broken:
        action.change(craft.id, broken=True)
        action.tell(e.BrokeOff(craft.id), action.witnesses(craft.id))


def _surface(action: Action, craft: Craft) -> None:
    """Ruling: a submarine whose crew give it up blows its tanks."""
    action.change(craft.id, height=max(0, craft.height))


def _abandon(action: Action, craft: Craft) -> None:
    _surface(action, craft)
    aboard = max(0, craft.figures.crew + craft.figures.passengers - craft.saved)
    face = action.throw(20, craft.id, "abandon")
    saved = -(-aboard * face.value // 20)
    action.change(craft.id, abandoning=True, saved=craft.saved + saved)
    action.tell(e.Abandoning(craft.id, saved, aboard - saved), action.witnesses(craft.id), face)
    if saved == aboard:
        action.finish(craft.id, Fate.ABANDONED, "abandoning ship")
