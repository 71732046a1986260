"""What a referee can mark on a starship after a tabletop battle."""

from collections.abc import Mapping

from msgspec.structs import replace

from campaign.rules.battles.marks import Mark, Marks
from campaign.rules.stars.goods import CARGO, FUEL, MEASURES
from campaign.rules.stars.ships import Starship, class_of
from campaign.rules.stars.stowage import full_load, holdings, stowed
from shipyard.rules.batteries import armament
from shipyard.rules.condition import Condition, System, rating
from shipyard.rules.design import Design
from shipyard.rules.hull import hull_points
from shipyard.rules.profile import Profile
from shipyard.rules.weapon_hits import weapon_hit

HULL, WEAPON_HITS = "hull", "weapon_hits"
MOST_WEAPON_HITS = 999


def marks(design: Design, ship: Starship) -> Marks:
    kind, condition, ship = class_of(design), ship.condition, replace(ship, tanks=None)
    loads = full_load(kind) | {FUEL: kind.tankage}
    profile, full, stocks = kind.profile, hull_points(design.tons), holdings(kind, ship)
    found = {HULL: Mark("Hull points", max(0, full - condition.hull_lost), full)}
    for system in (each for each in System if getattr(profile, each)):
        found[system] = Mark(system.label.capitalize(), rating(profile, condition, system), getattr(profile, system))
    if profile.mounts:
        found[WEAPON_HITS] = Mark("Weapon-1 hits", len(condition.weapon_losses), MOST_WEAPON_HITS)
    for good, measure in MEASURES.items():
        if good != CARGO and (most := max(loads.get(good, 0), stocks.get(good, 0))):
            label = measure.label[0].upper() + measure.label[1:] + f" ({measure.unit})" * bool(measure.unit)
            found[good] = Mark(label, stocks.get(good, 0) // measure.per_unit, most // measure.per_unit)
    return found


def marked(design: Design, ship: Starship, changes: Mapping[str, int]) -> Condition:
    """Whatever is not among the changes stays exactly as it is."""
    kind, ship = class_of(design), replace(ship, tanks=None)
    for good in (good for good in changes if good in MEASURES):
        ship = stowed(kind, ship, good, changes[good] * MEASURES[good].per_unit - holdings(kind, ship).get(good, 0))
    condition = ship.condition
    if HULL in changes:
        condition = replace(condition, hull_lost=hull_points(design.tons) - changes[HULL])
    for system in (each for each in System if each in changes):
        lowered = {**condition.lowered, system: getattr(kind.profile, system) - changes[system]}
        disabled = tuple(each for each in condition.disabled if each is not system)
        condition = replace(condition, lowered={s: lost for s, lost in lowered.items() if lost}, disabled=disabled)
    return _with_hits(kind.profile, condition, changes[WEAPON_HITS]) if WEAPON_HITS in changes else condition


def _with_hits(profile: Profile, condition: Condition, hits: int) -> Condition:
    """They fall as in a battle, on the ship's default grouping."""
    condition = replace(condition, weapon_losses=condition.weapon_losses[:hits])
    while len(condition.weapon_losses) < hits and (
        loss := weapon_hit(profile, condition, armament(profile, condition).default, 1)
    ):
        condition = replace(condition, weapon_losses=(*condition.weapon_losses, loss))
    return condition
