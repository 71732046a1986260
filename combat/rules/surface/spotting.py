"""Who finds whom, and who is lost from sight."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.surface import events as e
from combat.rules.surface import house
from combat.rules.surface.action import Action
from combat.rules.surface.contacts import contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.geometry import slant
from combat.rules.surface.options import HEIGHT_CM, Options
from combat.rules.surface.state import holds
from combat.rules.surface.tasks import Difficulty, task
from shipyard.rules.vessels.vessel import Sensor

EYE, PERISCOPE, RADAR, SONAR, PING = "eye", "periscope", "radar", "sonar", "its active sonar"


class Lookout(NamedTuple):
    craft: Craft
    means: dict[str, int]
    """Each with its short range."""


def lookout(options: Options, craft: Craft) -> Lookout:
    sensors, eye, means = craft.figures.sensors, house.EYE[options.visibility], {}
    if not craft.submerged:
        means[EYE] = eye
        if Sensor.RADAR in sensors:
            means[RADAR] = house.EARLY_RADAR if craft.sheet.tech_level <= house.LAST_EARLY_RADAR else house.RADAR
    elif craft.shows_periscope and craft.gear.periscope and Sensor.PERISCOPE in sensors:
        means[PERISCOPE] = min(eye, house.PERISCOPE)
    if craft.height <= HEIGHT_CM and (Sensor.ACTIVE_SONAR in sensors or Sensor.PASSIVE_SONAR in sensors):
        means[SONAR] = house.ACTIVE_SONAR if _pings(craft) else house.PASSIVE_SONAR
    return Lookout(craft, means)


def _pings(craft: Craft) -> bool:
    return craft.gear.ping and craft.height <= HEIGHT_CM and Sensor.ACTIVE_SONAR in craft.figures.sensors


def _levels(observer: Lookout, target: Craft) -> Iterator[tuple[int, str]]:
    craft = observer.craft
    distance = slant(craft.at.distance(target.at), craft.height - target.height)
    for means, short in observer.means.items():
        harder = 0
        if means == SONAR:
            if _pings(target):
                yield Difficulty.EASY, PING
            if target.height > 0:
                continue
        elif target.submerged and not target.shows_periscope:
            if means != EYE or craft.height <= 0 or target.height != -house.PERISCOPE_DEPTH:
                continue
            harder = 1
        level = (max(0, distance - 1) // short).bit_length() + harder
        if level <= Difficulty.IMPOSSIBLE:
            yield level, means


def best_means(action: Action, observer: Lookout, target: Craft) -> tuple[int, str] | None:
    """The easiest task by which it could spot the target. House: land hides from all but flyers, and hides no flyer."""
    best, craft = min(_levels(observer, target), default=None), observer.craft
    if best and max(craft.height, target.height) <= 0 and action.setup.chart.land_between(craft.at, target.at):
        return None
    return best


def hears(action: Action, craft: Craft, boat: Craft) -> bool:
    """Its sonar has a chance of finding the boat where that is."""
    sonar = {means: short for means, short in lookout(action.options, craft).means.items() if means == SONAR}
    return best_means(action, Lookout(craft, sonar), boat) is not None


def _finds(action: Action, observer: Lookout, target: Craft, held: bool) -> bool:
    """House: what is on or above the water is kept while it is in reach, but a submerged boat must be found anew."""
    best, craft = best_means(action, observer, target), observer.craft
    if not best or (held and not target.submerged):
        return bool(best)
    level, means = best
    face = odds = None
    if means != PING:
        sights = 0 if means in (SONAR, RADAR) else -craft.condition.vision_aids_lost
        level = max(Difficulty.EASY, level - target.fired - held)
        odds = task(craft.sheet.quality, level, size=target.figures.size, sights=sights, referee=craft.favour)
        face = action.throw(20, craft.id, f"spot/{target.id}")
        if face.value > odds.needs:
            return False
    if not action.holds(craft.side, target.id):
        action.tracks[craft.side][target.id] = None
        action.tell(e.Spotted(craft.id, target.id, means), (craft.side,), face, odds)
    return True


def spot(action: Action) -> None:
    present = action.present()
    for side in action.tracks:
        lookouts = [lookout(action.options, craft) for craft in present if craft.side == side]
        alone = [each for each in lookouts if each.craft.is_cut_off]
        linked = [each for each in lookouts if not each.craft.is_cut_off]
        sights: dict[str, list[str]] = {each.craft.id: [] for each in lookouts}
        for target in (craft for craft in present if craft.side != side):
            held = action.holds(side, target.id)
            earlier = holds(action.before.tracks[side], target.id)
            # Met at close quarters in this very move.
            found = held and not earlier
            for each in alone:
                if _finds(action, each, target, target.id in each.craft.sights):
                    sights[each.craft.id].append(target.id)
                    found = True
            found = found or any(_finds(action, each, target, held) for each in linked)
            if held and not found:
                last = contact(action.before.ships[target.id])
                action.tracks[side][target.id] = replace(last, lost=action.before.round)
                action.tell(e.ContactLost(side, target.id), (side,))
        for id, own in sights.items():
            passes = {other: how for other, how in action.ships[id].passes.items() if action.holds(side, other)}
            action.change(id, sights=tuple(own), passes=passes)
