"""Steps 4 to 9 in their order."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from combat.rules import globes
from combat.rules.laying import FLAW_STRIKES
from combat.rules.line import boarding, bombardment, ending, pursuit, refuelling, repair, supply
from combat.rules.line.allocation import Allocation, Allotment
from combat.rules.line.banks import Laid
from combat.rules.line.events import Breakthrough, Decided, Decision, Exchange, Flaw
from combat.rules.line.fight import Fight, by_squadron
from combat.rules.line.odds import Target
from combat.rules.line.orders import CombatOrder, Doctrine, Range, Station
from combat.rules.line.pools import pooled
from combat.rules.line.setup import Setup
from combat.rules.line.ships import MAIN, Ship
from combat.rules.line.stances import Stance, doctrine_of
from combat.rules.line.state import Position, unseen_side
from combat.rules.line.volleys import exchange
from shipyard.rules.condition import Wreckage
from tabletop.rules.ruleset import Outcome

_LINE, _RESERVE, _ABOARD = Station.LINE, Station.RESERVE, Station.ABOARD


def play(setup: Setup, fight: Fight, orders: Mapping[str, CombatOrder]) -> Outcome | None:
    now, unseen = fight.now, unseen_side(setup, fight.now)
    by_seat = {
        squadron.id: orders.get(squadron.seat) or now.standing[squadron.seat].combat
        for squadron in now.squadrons.values()
    }
    doctrines = {id: doctrine_of(by_seat[ship.squadron], ship) for id, ship in now.ships.items() if not ship.fate}
    stances = _decide(fight, doctrines)
    laid = {id: (stance, stance.batteries()) for id, stance in stances.items() if stance.ship.station is _LINE}
    _announce(fight, Decision.REGROUP, [stance.ship for stance, batteries in laid.values() if batteries.regrouped])
    for chase in now.engagements:
        lines = {side: [pair for pair in laid.values() if _is_in(pair[0].ship, side, chase)] for side in now.sides}
        firing = [side for side in now.sides if unseen in (None, side)]
        _fire(fight, chase, {side: (lines[side], lines[now.enemy_of(side)]) for side in firing})
    broken = _break_through(fight, stances, unseen)
    pursuit.jump_out(fight, stances)
    pursuit.run(fight, stances, broken)
    fight.share_fates()
    # Ruling: a side that is left with no ship able to fire has lost, whatever it might have repaired.
    if outcome := ending.victory(fight.now):
        return outcome
    _terminal(fight, doctrines, broken)
    return ending.victory(fight.now) or ending.impasse(setup, fight.now)


def _is_in(ship: Ship, side: str, chase: int) -> bool:
    return ship.side == side and ship.chase == chase


def _decide(fight: Fight, doctrines: Mapping[str, Doctrine]) -> dict[str, Stance]:
    for id in fight.now.flaws:
        if id in doctrines and fight.ships[id].station is _LINE:
            _tempt_flaw(fight, fight.ships[id], doctrines[id])
    now, ships = fight.now, fight.ships
    stances = {id: Stance(now, ships[id], each) for id, each in doctrines.items() if ships[id].station is not _ABOARD}
    notable = [s for s in stances.values() if s.emergency or s.globe or s.ship.globe or s.jumping or s.running]
    for stance in notable:
        if stance.globe != stance.ship.globe:
            fight.put(replace(stance.ship, globe=stance.globe))
    _announce(fight, Decision.EMERGENCY, [s.ship for s in notable if s.emergency and s.ship.figures.batteries])
    _announce(fight, Decision.GLOBE, [s.ship for s in notable if s.globe])
    _announce(fight, Decision.JUMP, [s.ship for s in notable if s.jumping])
    _announce(fight, Decision.RUN, [s.ship for s in notable if s.running])
    return stances


def _announce(fight: Fight, decision: Decision, ships: Sequence[Ship]) -> None:
    for squadron, ids in by_squadron(ships).items() if ships else ():
        fight.tell(Decided(squadron, ids, decision))


def _tempt_flaw(fight: Fight, ship: Ship, doctrine: Doctrine) -> None:
    if not Stance(fight.now, ship, doctrine).batteries().regrouped:
        return
    roll = fight.dice.roll(1, ship.id, "flaw")
    strikes = roll.total >= FLAW_STRIKES
    fight.tell(Flaw(ship.id, strikes, dice=roll.dice, needs=FLAW_STRIKES), roll.stream, (ship.side,) * strikes)
    if strikes:
        condition = fight.interiors[ship.id].condition
        fight.refit(ship.id, replace(condition, wreckage=(*condition.wreckage, Wreckage.FATAL_FLAW)))
        fight.now = replace(fight.now, flaws=tuple(id for id in fight.now.flaws if id != ship.id))


def allot(
    position: Position, firing: Iterable[tuple[Stance, Laid]], marks: Sequence[tuple[Ship, Target]], range: Range
) -> list[Allotment]:
    """Each seat aims its own ships, knowing nothing of its allies' aim."""
    by_seat: dict[str, list[tuple[Stance, Laid]]] = {}
    for pair in firing:
        if pair[1].attack or pair[1].aimed:
            by_seat.setdefault(position.squadrons[pair[0].ship.squadron].seat, []).append(pair)
    return [
        allotment
        for ships in (by_seat.values() if marks else ())
        for allotment in Allocation(position, marks, range).aim(pooled(position, ships))
    ]


Line = list[tuple[Stance, Laid]]


def _fire(fight: Fight, chase: int, lines: Mapping[str, tuple[Line, Line]], *, breakthrough: bool = False) -> None:
    """By side, its ships that fire and those at which they may."""
    now, range = fight.now, fight.now.engagements[chase].range
    allotments = [
        allotment
        for firing, targets in lines.values()
        for allotment in allot(now, firing, [(stance.ship, stance.target) for stance, _ in targets], range)
    ]
    if not allotments:
        return
    at = len(fight.records)
    targets = {pair[0].ship.id: pair for _, each in lines.values() for pair in each}
    volleys = exchange(fight, allotments, targets, breakthrough=breakthrough)
    # The sums are told before the volleys that make them up.
    details, fight.records[at:] = fight.records[at:], []
    for side in lines:
        if own := [volley for volley in volleys if now.squadrons[volley.squadron].side == side]:
            sums = [sum(each) for each in zip(*[(v.batteries, v.hits, v.through) for v in own], strict=True)]
            fight.tell(Exchange(side, chase, sums[0], sums[1], sums[2], breakthrough))
    fight.records += details


def _break_through(fight: Fight, stances: Mapping[str, Stance], unseen: str | None) -> str | None:
    """Step 7. Gives the side whose line is broken."""
    now = fight.now
    main = [ship for ship in now.ships.values() if not ship.fate and ship.chase == MAIN]
    holding = {ship.side for ship in main if ship.station is _LINE and now.is_armed(ship)}
    if len(holding) != 1:
        return None
    broken = now.enemy_of(winner := holding.pop())
    if broken == unseen:
        return None
    reserve = [ship for ship in main if ship.side == broken and ship.station is _RESERVE]
    if reserve:
        fight.tell(Breakthrough(winner))
        line = [ship for ship in main if ship.side == winner and ship.station is _LINE]
        firing, targets = (
            [(stance := Stance(now, ship, stances[ship.id].doctrine), stance.batteries()) for ship in ships]
            for ships in (line, reserve)
        )
        _fire(fight, MAIN, {winner: (firing, targets)}, breakthrough=True)
    return broken


def _terminal(fight: Fight, doctrines: Mapping[str, Doctrine], broken: str | None) -> None:
    present = [ship for ship in fight.ships.values() if not ship.fate]
    resting = [ship for ship in present if ship.station is _RESERVE or ship.station is _ABOARD]
    if fight.now.sites:
        bombardment.bombard(fight, present, doctrines, broken)
    boarding.board(fight, resting, doctrines)
    for ship in present:
        inside = fight.interiors[ship.id]
        if inside.stored:
            shed = globes.drain(*fight.now.hull(ship), ship.globe)
            fight.interiors[ship.id] = replace(inside, stored=max(0, inside.stored - shed))
        if inside.waking and ship.station is _LINE:
            fight.interiors[ship.id] = replace(fight.interiors[ship.id], waking=False)
    for ship in resting:
        repair.mend(fight, fight.ships[ship.id])
    willing = [ship for ship in resting if doctrines[ship.id].resupply]
    # Ruling: a base cannot work behind a broken line.
    bases = [side for side in fight.now.bases if side != broken]
    refuelling.refuel(fight, willing, bases)
    if fight.now.options.count_ammunition:
        supply.resupply(fight, willing, bases)
        supply.reload(fight, present)
    fight.share_fates()
