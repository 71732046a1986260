"""Docking, undocking, and passing things across."""

from collections import Counter

from msgspec.structs import replace

from combat.rules.vector import craft, flight_house
from combat.rules.vector.events import Docking, Piloting, Stage, Transferred
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import Intent, Plot, Transfer
from combat.rules.vector.ramming import crash_together
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import OFF_THE_MAP, Fate, Mooring, Ship
from combat.rules.vector.sightings import leave_the_map, reveal, see_both
from shipyard.rules import ammunition
from shipyard.rules.crew import Skill


def why_not_ordered(ship: Ship, plot: Plot) -> str | None:
    docking = plot.intent is Intent.DOCK
    if plot.undock and (docking or not ship.mooring):
        return "It can undock only when it is docked, and is not told to dock."
    if (plot.board or plot.transfer) and (plot.undock or not (docking or ship.mooring)):
        return "Boarding and transfers need a ship that is docked, or is told to dock."
    return None


def resolve(fight: Fight) -> None:
    """Ships part, then last round's dockings complete, and then new ones begin."""
    fight.ships |= {ship.id: replace(ship, steady=False) for ship in fight.ships.values() if ship.steady}
    moored = [ship.id for ship in fight.ships.values() if ship.mooring]
    for ship in (fight.ships[each] for each in moored):
        if ship.mooring and ship.last_plot.undock and (ship.thousandths or _partner(fight, ship).side == ship.side):
            _tell(fight, ship, _partner(fight, ship), Stage.PARTED)
            _release(fight, ship)
    recovered: Counter[str] = Counter()
    for ship in (fight.ships[each] for each in moored):
        if ship.mooring and not ship.mooring.complete and (ship.mooring.leads or _is_recovery(fight, ship)):
            _complete(fight, ship, _partner(fight, ship))
    for ship in [ship for ship in fight.ships.values() if ship.last_plot.intent is Intent.DOCK]:
        ship = fight.ships[ship.id]
        partner = fight.ships.get(ship.mark or "")
        if partner and ship.thousandths and not ship.mooring and _alongside(ship, partner):
            _begin(fight, ship, partner, recovered)
    for ship in (fight.ships[each] for each in list(fight.ships)):
        if ship.last_plot.transfer and ship.mooring and ship.mooring.complete and not ship.fate:
            _transfer(fight, ship, _partner(fight, ship), ship.last_plot.transfer)


def part_the_broken(fight: Fight) -> None:
    for ship in (fight.ships[each] for each in list(fight.ships)):
        if ship.mooring and (ship.fate in OFF_THE_MAP or not _alongside(ship, _partner(fight, ship))):
            _release(fight, ship)


def _partner(fight: Fight, ship: Ship) -> Ship:
    assert ship.mooring
    return fight.ships[ship.mooring.partner]


def _is_recovery(fight: Fight, ship: Ship) -> bool:
    return ship.carrier == _partner(fight, ship).id and craft.has_hangars(_partner(fight, ship))


def _alongside(ship: Ship, partner: Ship) -> bool:
    return partner.fate not in OFF_THE_MAP and (ship.at, ship.vector) == (partner.at, partner.vector)


def _begin(fight: Fight, ship: Ship, partner: Ship, recovered: Counter[str]) -> None:
    reveal(fight, ship.side, partner, Detail.IDENTIFIED)
    reveal(fight, partner.side, ship, Detail.IDENTIFIED)
    recovery = ship.carrier == partner.id and craft.has_hangars(partner)
    willing = partner.side == ship.side or (partner.last_plot.intent is Intent.DOCK and partner.mark == ship.id)
    busy = recovered[partner.id] >= partner.profile.launch_rate if recovery else partner.mooring
    if busy or (partner.thousandths and not willing):
        fight.tell(Docking(ship.id, partner.id, Stage.BUSY if busy else Stage.REFUSED), (ship.side,))
        return
    recovered[partner.id] += recovery
    if ship.last_plot.quick:
        result = ship.check(Skill.PILOT).roll(fight.dice, ship.id, "quick_docking")
        fight.show(Piloting(ship.id, "dock quickly", result.margin), result, [ship], see_both(fight, ship, partner))
        if not result.success:
            crash_together(fight, ship, partner)
            return
    # Between friends the larger ship takes the helm. A carrier takes in several craft at once, so is moored to none.
    leads = not (recovery or (willing and partner.thousandths and partner.profile.tons > ship.profile.tons))
    steady = not ship.last_plot.quick
    fight.put(replace(ship, mooring=Mooring(partner.id, leads), steady=steady, fall=partner.fall))
    mooring = partner.mooring if recovery else Mooring(ship.id, not leads)
    fight.put(replace(partner, mooring=mooring, steady=steady or partner.steady))
    if steady:
        _tell(fight, ship, partner, Stage.BEGUN)
    else:
        _complete(fight, fight.ships[ship.id], fight.ships[partner.id])


def _complete(fight: Fight, ship: Ship, partner: Ship) -> None:
    if _is_recovery(fight, ship):
        leave_the_map(fight, replace(ship, mooring=None), Fate.ABOARD)
        return
    _tell(fight, ship, partner, Stage.COMPLETE)
    for each in (ship, partner):
        if each.mooring:
            fight.put(replace(each, mooring=replace(each.mooring, complete=True)))


def _release(fight: Fight, ship: Ship) -> None:
    partner = _partner(fight, ship)
    for each in (ship, partner) if partner.mooring and partner.mooring.partner == ship.id else (ship,):
        fight.put(replace(each, mooring=None, boarding=0, steady=False))


def _tell(fight: Fight, ship: Ship, partner: Ship, stage: Stage) -> None:
    fight.tell(Docking(ship.id, partner.id, stage), see_both(fight, ship, partner))


def _transfer(fight: Fight, ship: Ship, partner: Ship, wanted: Transfer) -> None:
    if partner.side != ship.side and partner.fate not in (Fate.SURRENDERED, Fate.CAPTURED):
        return
    giver, taker = (partner, ship) if wanted.take else (ship, partner)
    stores = (giver.profile, giver.condition), (taker.profile, taker.condition)
    given, taken, missiles, sand = ammunition.transferred(*stores, wanted.missiles, wanted.sand)
    cargo = min(wanted.cargo, giver.cargo, taker.profile.cargo - taker.cargo, flight_house.CARGO_TONS_A_ROUND)
    troops = min(wanted.troops, giver.fit_troops) if giver.side == ship.side else 0
    fight.put(replace(giver, cargo=giver.cargo - cargo, troops=giver.troops - troops).in_condition(given))
    fight.put(replace(taker, cargo=taker.cargo + cargo, troops=taker.troops + troops).in_condition(taken))
    fight.tell(Transferred(giver.id, taker.id, missiles, sand, cargo, troops), sorted({giver.side, taker.side}))
