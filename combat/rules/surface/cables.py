"""What hangs on a cable: tether mines, drogue torpedoes and barrage balloons."""

from combat.rules.surface import events as e
from combat.rules.surface import results
from combat.rules.surface.action import Action
from combat.rules.surface.collisions import attempt
from combat.rules.surface.craft import Craft
from combat.rules.surface.damage import Blow, strike
from shipyard.rules.vessels.vessel import Charges


def within(cable: int, rise: int) -> bool:
    return 0 < rise <= cable


def cross(action: Action, lower_id: str, upper_id: str) -> None:
    """One vessel passes directly over another. Mines and drogues spare friends; balloons do not."""
    lower, upper = action.ships[lower_id], action.ships[upper_id]
    if lower.submerged:
        return
    rise, hostile = upper.height - lower.height, lower.side != upper.side
    if hostile and upper.figures.drogues and within(upper.gear.drogue, rise):
        _attack(action, upper, lower, e.Attempt.DROGUE, upper.sheet.devices.drogue_torpedoes, "drogues_spent")
    if hostile and lower.figures.mines and within(lower.gear.tether_mines, rise) and not action.ships[upper_id].fate:
        _attack(action, lower, upper, e.Attempt.TETHER_MINE, lower.sheet.devices.tether_mines, "mines_spent")
    if lower.figures.balloons and within(lower.gear.balloons, rise) and not action.ships[upper_id].fate:
        _burst(action, lower, upper)


def _attack(action: Action, owner: Craft, target: Craft, what: e.Attempt, charges: Charges | None, spent: str) -> None:
    action.meet(owner, target)
    hit, evaded = attempt(action, owner, target, what), attempt(action, target, owner, e.Attempt.EVADE)
    if hit and charges:
        penetration = (charges.penetration + charges.concussion) >> evaded
        name = "drogue torpedo" if what is e.Attempt.DROGUE else "tether mine"
        action.suffer(owner.id, **{spent: getattr(action.ships[owner.id].condition, spent) + 1})
        action.tell_of_two(e.Fouled(owner.id, target.id, name, penetration))
        cause = "drogue torpedoes" if what is e.Attempt.DROGUE else "tether mines"
        strike(action, target.id, Blow(penetration=penetration, cause=cause, plunging=owner.sheet.kind.flies))


def _burst(action: Action, owner: Craft, flyer: Craft) -> None:
    id, cause = flyer.id, "barrage balloons"
    action.meet(owner, flyer)
    action.suffer(owner.id, balloons_spent=owner.condition.balloons_spent + 1)
    action.tell_of_two(e.Fouled(owner.id, id, "barrage balloon"))
    blast, hurt = action.throw(20, id, "balloon"), action.throw(10, id, "balloon casualties")
    action.tell(e.Chosen(id, "blast"), action.witnesses(id), blast)
    action.tell(e.Chosen(id, "casualties"), action.witnesses(id), hurt)
    results.mark(action, id, blast.value, cause)
    results.ignite(action, id, blast.value)
    results.sweep_decks(action, id, flyer.sheet.crew, cause, gunners_only=True)
    results.casualties(action, id, hurt.value, cause)
