"""Collisions, rams and running aground. The preview and the move work out their hits with the same functions."""

from decimal import Decimal

from msgspec import Struct

from combat.rules.checks import Odds
from combat.rules.surface import events as e
from combat.rules.surface import house, results
from combat.rules.surface.action import Action
from combat.rules.surface.contacts import Silhouette, silhouette
from combat.rules.surface.craft import Craft, Fate
from combat.rules.surface.damage import Blow, roll_results
from combat.rules.surface.geometry import Point
from combat.rules.surface.options import Options
from combat.rules.surface.tasks import task

SPEED_CM = 100
"""Speeds are counted at 100 m to the centimetre, whatever the scale."""
FRAIL_TONS = 10
STUCK_FAST = 19


class Party(Struct, frozen=True):
    sheet: Silhouette
    ramming: bool
    passed: bool

    @property
    def uses_ram(self) -> bool:
        return self.ramming and self.passed and self.sheet.ram


def handling(craft: Craft, size: int = 0) -> Odds:
    """A short-range task."""
    return task(craft.sheet.quality, size=size, referee=craft.favour)


def they_strike(one: Party, other: Party) -> bool:
    if one.ramming or other.ramming:
        return (one.ramming and one.passed) or (other.ramming and other.passed)
    return not (one.passed and other.passed)


def _crush(move: int, tonnes: Decimal, belt: int) -> int:
    """Speed in centimetres times tonnage, less the belt."""
    return max(0, int((move + SPEED_CM // 2) // SPEED_CM * tonnes) - belt)


def _marked(sheet: Silhouette, hits: int, divisor: int) -> int:
    return -(-(hits << sheet.floods_double) // divisor)


def collision_hits(options: Options, own: Party, other: Party, net_move: int) -> int:
    """The boxes that `own` loses when the two strike."""
    hits = _crush(net_move, other.sheet.tonnes, own.sheet.armor.belt)
    glancing = own.passed and other.passed if own.ramming or other.ramming else own.passed or other.passed
    hits = -(-(hits << other.uses_ram) >> (glancing + own.uses_ram))
    return _marked(own.sheet, hits, house.GENTLE_COLLISION if options.gentle_collisions else 1)


def grounding_hits(options: Options, craft: Craft, move: int) -> int:
    hits = _crush(move, craft.sheet.tonnes, craft.sheet.armor.belt)
    return _marked(silhouette(craft.sheet), hits, house.GENTLE_GROUNDING if options.gentle_collisions else 1)


def attempt(action: Action, craft: Craft, other: Craft, what: e.Attempt) -> bool:
    odds = handling(craft, 0 if what is e.Attempt.EVADE else other.figures.size)
    face = action.throw(20, craft.id, f"{what}/{other.id}")
    action.tell_of_two(e.Handling(craft.id, other.id, what, face.value <= odds.needs), face, odds)
    return face.value <= odds.needs


def collide(action: Action, one: Craft, other: Craft, rams: tuple[bool, bool], at: Point, net_move: int) -> bool:
    """Two vessels have come within a centimetre. Gives whether they struck."""
    action.meet(one, other)
    parties = []
    for craft, against, ramming in ((one, other, rams[0]), (other, one, rams[1])):
        what = e.Attempt.RAM if ramming else e.Attempt.EVADE if any(rams) else e.Attempt.AVOID
        parties.append(Party(silhouette(craft.sheet), ramming, attempt(action, craft, against, what)))
    if not they_strike(*parties):
        return False
    first, second = (other, one) if parties[1].ramming and parties[1].passed else (one, other)
    action.tell_of_two(e.Collided(first.id, second.id, at, any(rams)))
    cause = "ramming" if any(rams) else "collision"
    for craft, own, theirs in ((one, parties[0], parties[1]), (other, parties[1], parties[0])):
        if craft.sheet.displacement <= FRAIL_TONS:
            action.finish(craft.id, Fate.DESTROYED, cause)
        elif hits := collision_hits(action.options, own, theirs, net_move):
            results.mark(action, craft.id, hits, cause)
            _one_more_result(action, craft.id, cause)
    return True


def _one_more_result(action: Action, id: str, cause: str) -> None:
    if not action.ships[id].fate:
        face = action.throw(10, id, "crushing")
        action.tell(e.Chosen(id, "excess"), action.witnesses(id), face)
        roll_results(action, id, Blow(penetration=face.value, cause=cause, crushing=True), 1)


def run_aground(action: Action, craft: Craft, at: Point, move: int) -> None:
    face = action.throw(20, craft.id, "aground")
    fast = face.value >= STUCK_FAST
    action.change(craft.id, aground=0 if fast else face.value, stuck_fast=fast)
    action.tell(e.Grounded(craft.id, at, None if fast else face.value), action.witnesses(craft.id), face)
    if hits := grounding_hits(action.options, craft, move):
        results.mark(action, craft.id, hits, "grounding")
