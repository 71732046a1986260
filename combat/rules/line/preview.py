"""What a draft would give: where each ship would stand, where its fire would go, and what that should do."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, exp

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.laying import Declared
from combat.rules.line.allocation import Allotment
from combat.rules.line.banks import Laid
from combat.rules.line.bombardment import expected_hits
from combat.rules.line.checking import default_order, settle
from combat.rules.line.combat import allot
from combat.rules.line.defence import Threat, assign
from combat.rules.line.formation import stations
from combat.rules.line.initiative import best_range, modifiers
from combat.rules.line.odds import Throw, target_of
from combat.rules.line.orders import BreakOff, CombatOrder, FormationOrder, Range, Station
from combat.rules.line.setup import Phase
from combat.rules.line.ships import MAIN
from combat.rules.line.stances import Stance, doctrine_of, why_not_jump
from combat.rules.line.state import View
from combat.rules.penetration import two_dice
from shipyard.rules.weapons import DEFENSIVE, Weapon
from tabletop.rules.ruleset import Orders

_NOT_FROM_THE_LINE = "Ships in the line cannot bombard while the enemy fights on. Post them to the reserve."


class Planned(Struct, kw_only=True):
    """Like batteries of one squadron at one enemy squadron."""

    squadron: str
    at: str
    ships: dict[str, int]
    """By target, the batteries."""
    weapon: Weapon
    factor: int
    nuclear: bool
    throws: list[Throw]
    """To hit and to pass the passive defences, against the first of the targets."""
    batteries: int = 0
    hits: float = 0
    through: float = 0
    """An estimate, which allows for the targets' sand and repulsors and for none of their beams."""


class Preview(Struct, frozen=True, kw_only=True):
    """It takes the enemy as it now stands, and cannot know what the enemy is about to decide."""

    range: Range
    stations: dict[str, Station]
    initiative: dict[str, int]
    """This side's modifiers."""
    fire: list[Planned]
    toll: dict[str, float]
    """By enemy ship, the points of strength that this fire is reckoned to take."""
    defending: dict[str, int]
    """By squadron, the batteries of its ships in the line that are left for defence."""
    bombing: dict[str, float]
    """By squadron, the hits that its ships in the reserve should score on the site that they are ordered to bombard."""
    notes: dict[str, list[str]]
    """By squadron, what will not go as ordered."""
    batteries: dict[str, list[Declared]]
    """Of each ship that has been taken out of its squadron's doctrine."""


def preview(view: View, draft: Orders) -> Preview:
    formation, combat = (
        settle(view, phase, draft[phase])[0] if phase in draft else default_order(view, phase) for phase in Phase
    )
    assert isinstance(formation, FormationOrder)
    assert isinstance(combat, CombatOrder)
    formed, ranges = view, {chase: engagement.range for chase, engagement in view.engagements.items()}
    if view.phase is Phase.FORMATION or Phase.COMBAT not in draft:
        allies = [standing.formation for seat, standing in view.standing.items() if seat != view.seat]
        moved = stations(view, view.side, [*allies, formation])
        formed = replace(view, ships=view.ships | {id: replace(view.ships[id], station=to) for id, to in moved.items()})
        ranges = {
            c: Range.LONG if view.round == 1 else formation.range or best_range(view, view.side, c) for c in ranges
        }
    own, enemy = list(formed.led_by(view.seat)), formed.present(view.enemy_of(view.side))
    stances = [Stance(formed, ship, doctrine_of(combat, ship)) for ship in own]
    line = [(stance, stance.batteries()) for stance in stances if stance.ship.station is Station.LINE]
    allotments = []
    for chase, range in ranges.items() if view.unseen in (None, view.side) else ():
        marks = [
            (ship, target_of(view.classes[ship.design], ship.figures, ship.figures.agility, ship.globe))
            for ship in enemy
            if ship.station is Station.LINE and ship.chase == chase
        ]
        allotments += allot(formed, [pair for pair in line if pair[0].ship.chase == chase], marks, range)
    fire, toll = _reckon(view, allotments)
    in_main = [[ship for ship in formed.present(side) if ship.chase == MAIN] for side in view.sides]
    ours, theirs = in_main if view.sides[0] == view.side else in_main[::-1]
    return Preview(
        range=ranges[MAIN],
        stations={ship.id: ship.station for ship in own},
        initiative=modifiers(formed, ours, theirs),
        fire=fire,
        toll=toll,
        defending=_defending(line, allotments),
        bombing=_bombing(formed, stances),
        notes=_notes(formed, stances, line, ranges),
        batteries={s.ship.id: list(s.batteries().declared) for s in stances if s.ship.id in combat.ships},
    )


def _past_batteries(view: View, allotments: list[Allotment]) -> list[float]:
    """For each volley, the share of its hits that its target's repulsors and sand should let by."""
    threats = [
        Threat(each.shot, each.odds, ceil(each.batteries * two_dice(each.odds.to_hit.least))) for each in allotments
    ]
    by_target: dict[str, list[Threat]] = {}
    for allotment, threat in zip(allotments, threats, strict=True):
        if threat.harm:
            by_target.setdefault(allotment.target, []).append(threat)
    for id, incoming in by_target.items():
        figures = view.ships[id].figures
        guards = [bank for bank in figures.batteries if bank[0] in DEFENSIVE]
        for weapon, factor, count in sorted(guards, key=lambda bank: (bank[0] is Weapon.SAND, -bank[1])):
            assign(incoming, figures.computer, weapon, factor, count)
    return [threat.passing for threat in threats]


def _reckon(view: View, allotments: list[Allotment]) -> tuple[list[Planned], dict[str, float]]:
    plans: dict[tuple[str, str, Weapon, int, bool], Planned] = {}
    load: dict[str, float] = {}
    for allotment, past_batteries in zip(allotments, _past_batteries(view, allotments), strict=True):
        pool, shot, odds, id, batteries, _ = allotment
        ship, hits = view.ships[id], batteries * two_dice(odds.to_hit.least)
        load[id] = load.get(id, 0) + batteries * odds.effect * past_batteries
        first = Planned(
            squadron=pool.squadron,
            at=ship.squadron,
            ships={},
            weapon=shot.weapon,
            factor=shot.factor,
            nuclear=shot.nuclear,
            throws=[odds.to_hit, *odds.screens],
        )
        plan = plans.setdefault((pool.squadron, ship.squadron, shot.weapon, shot.factor, shot.nuclear), first)
        plan.ships[id] = plan.ships.get(id, 0) + batteries
        plan.batteries += batteries
        plan.hits = round(plan.hits + hits, 4)
        plan.through = round(plan.through + batteries * odds.chance * past_batteries, 4)
    toll = {id: round(view.ships[id].figures.strength * (1 - exp(-each)), 1) for id, each in load.items()}
    return list(plans.values()), toll


def _defending(line: list[tuple[Stance, Laid]], allotments: list[Allotment]) -> dict[str, int]:
    kept = Counter[str]()
    for stance, laid in line:
        guards = (bank for bank in laid.guards if stance.doctrine.sand or bank.weapon is not Weapon.SAND)
        kept[stance.ship.squadron] += sum(len(bank.batteries) for bank in guards)
    for allotment in allotments:
        if allotment.shot.weapon not in (Weapon.MISSILE, Weapon.PARTICLE, Weapon.MESON):
            kept[allotment.pool.squadron] -= sum(len(batteries) for _, batteries in allotment.shares)
    return dict(kept)


def _bombing(view: View, stances: list[Stance]) -> dict[str, float]:
    hits: dict[str, float] = {}
    for stance in stances:
        ship, site = stance.ship, view.sites.get(stance.doctrine.bombard or "")
        if site and ship.station is Station.RESERVE:
            hits[ship.squadron] = round(hits.get(ship.squadron, 0) + expected_hits(view, ship, site), 2)
    return hits


def _notes(
    view: View, stances: list[Stance], line: list[tuple[Stance, Laid]], ranges: dict[int, Range]
) -> dict[str, list[str]]:
    idle = Counter(
        (stance.ship.squadron, battery.weapon, battery.why_idle)
        for stance, laid in line
        for battery in laid.declared
        if battery.why_idle and battery.why_idle != "does not bear"
    )
    notes: dict[str, dict[str, None]] = {}
    for (squadron, weapon, why), count in idle.items():
        each = f"Each of {count:,} {weapon.singular} batteries" if count > 1 else f"One {weapon.singular} battery"
        notes.setdefault(squadron, {})[f"{each} {why}."] = None
    for stance, _ in line:
        if stance.doctrine.bombard:
            notes.setdefault(stance.ship.squadron, {})[_NOT_FROM_THE_LINE] = None
    for stance in stances:
        for note in _leaving(view, stance, ranges[stance.ship.chase]):
            notes.setdefault(stance.ship.squadron, {})[note] = None
    return {squadron: list(each)[:6] for squadron, each in notes.items()}


def _leaving(view: View, stance: Stance, range: Range) -> Iterator[str]:
    ship = stance.ship
    if stance.doctrine.break_off is None or ship.station is Station.ABOARD:
        return
    if stance.running and range is Range.SHORT:
        yield "Ships can run only at long range."
    elif not stance.running and not stance.jumping:
        by_jump = stance.doctrine.break_off is not BreakOff.RUN
        yield f"{ship.name} cannot break off. {(by_jump and why_not_jump(view, ship)) or 'It cannot maneuver.'}"
