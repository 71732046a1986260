"""Docking, undocking, and passing things across."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from combat.rules.globes import FULLY_ON
from combat.rules.vector import craft, house
from combat.rules.vector.events import Docking, Piloting, Stage, Transferred
from combat.rules.vector.fight import Fight
from combat.rules.vector.orders import Intent, Plot, Transfer
from combat.rules.vector.ramming import crash_together
from combat.rules.vector.setup import Detail
from combat.rules.vector.ships import OFF_THE_MAP, Fate, Mooring, Ship
from combat.rules.vector.sightings import leave_the_map, reveal, see_both
from combat.rules.vector.view import View
from shipyard.rules import resupply
from shipyard.rules.crew import Skill
from shipyard.rules.stores import HOLD, Stores


def why_not_ordered(view: View, ship: Ship, plot: Plot) -> str | None:
    docking = plot.intent is Intent.DOCK
    if plot.undock and (docking or not ship.mooring):
        return "It can undock only when it is docked, and is not told to dock."
    if plot.undock and ship.mooring and not ship.thousandths and ship.mooring.partner not in view.ships:
        return "It cannot break away from an enemy without its drive."
    if (plot.board or plot.transfer) and (plot.undock or not (docking or ship.mooring)):
        return "Boarding and transfers need a ship that is docked, or is told to dock."
    return None


def resolve(fight: Fight) -> None:
    """Ships part, then last round's dockings complete, then new ones begin, and then things pass across."""
    fight.ships |= {ship.id: replace(ship, steady=False) for ship in fight.ships.values() if ship.steady}
    for ship, partner in _moored(fight):
        if ship.last_plot.undock and not ship.fate and (ship.thousandths or partner.side == ship.side):
            _part(fight, ship, partner)
    for ship, partner in _moored(fight):
        if ship.mooring and not ship.mooring.complete and (ship.mooring.leads or craft.can_recover(partner, ship)):
            _complete(fight, ship, partner)
    _begin_all(fight)
    passed = set()
    for ship, partner in _moored(fight):
        wanted = ship.last_plot.transfer
        if wanted and ship.mooring and ship.mooring.complete and not ship.fate:
            giver, taker = (partner, ship) if wanted.take else (ship, partner)
            # One ship may be told to give and the other to take, but they share a hatch.
            if giver.id not in passed:
                passed.add(giver.id)
                _transfer(fight, ship, giver, taker, wanted)


def part_the_broken(fight: Fight) -> None:
    """After every phase: end the moorings that can no longer hold, and give the helm to a ship that can use it."""
    for ship, partner in _moored(fight):
        assert ship.mooring
        if not (_alongside(ship, partner) and (_is_pair(ship, partner) or craft.can_recover(partner, ship))):
            _part(fight, ship, partner)
        elif ship.mooring.leads and partner.mooring and partner.thousandths and not ship.thousandths:
            fight.put(replace(ship, mooring=replace(ship.mooring, leads=False)))
            fight.put(replace(partner, mooring=replace(partner.mooring, leads=True)))


def _moored(fight: Fight) -> Iterator[tuple[Ship, Ship]]:
    """Each moored ship with its partner, as they are when their turn comes."""
    for ship_id in [ship.id for ship in fight.ships.values() if ship.mooring]:
        ship = fight.ships[ship_id]
        if ship.mooring:
            yield ship, fight.ships[ship.mooring.partner]


def _is_pair(ship: Ship, partner: Ship) -> bool:
    """A carrier takes in several craft at once, so it is moored to none of them."""
    return partner.mooring is not None and partner.mooring.partner == ship.id


def _alongside(ship: Ship, partner: Ship) -> bool:
    on_the_map = ship.fate not in OFF_THE_MAP and partner.fate not in OFF_THE_MAP
    return on_the_map and (ship.at, ship.vector) == (partner.at, partner.vector)


def _begin_all(fight: Fight) -> None:
    """The best Tactics result has the first claim on a berth. Two ships that dock with each other try once."""
    recovered: Counter[str] = Counter()
    tried = set()
    docking = [ship for ship in fight.ships.values() if ship.last_plot.intent is Intent.DOCK]
    for ship_id in [ship.id for ship in sorted(docking, key=attrgetter("tactics"), reverse=True)]:
        ship = fight.ships[ship_id]
        partner = fight.ships.get(ship.mark or "")
        if not partner or not ship.thousandths or not _alongside(ship, partner) or (partner.id, ship.id) in tried:
            continue
        # A carrier may also come for a craft of its own.
        guest, host = (partner, ship) if craft.can_recover(ship, partner) else (ship, partner)
        if not guest.mooring:
            tried.add((ship.id, partner.id))
            if _is_admitted(fight, guest, host, recovered) and _is_flown(fight, ship, partner):
                _moor(fight, guest, host, quick=ship.last_plot.quick)


def _is_willing(host: Ship, guest: Ship) -> bool:
    return host.side == guest.side or (host.last_plot.intent is Intent.DOCK and host.mark == guest.id)


def _is_admitted(fight: Fight, guest: Ship, host: Ship, recovered: Counter[str]) -> bool:
    reveal(fight, guest.side, host, Detail.IDENTIFIED)
    reveal(fight, host.side, guest, Detail.IDENTIFIED)
    recovery = craft.can_recover(host, guest)
    busy = recovered[host.id] >= host.profile.launch_rate if recovery else host.mooring
    if busy or host.globe == FULLY_ON or (host.thousandths and not _is_willing(host, guest)):
        fight.tell(Docking(guest.id, host.id, Stage.BUSY if busy else Stage.REFUSED), (guest.side,))
        return False
    recovered[host.id] += recovery
    return True


def _is_flown(fight: Fight, ship: Ship, partner: Ship) -> bool:
    """Only a quick docking can go wrong."""
    if not ship.last_plot.quick:
        return True
    result = ship.check(Skill.PILOT).roll(fight.dice, ship.id, "quick_docking")
    fight.show(Piloting(ship.id, "dock quickly", result.margin), result, [ship], see_both(fight, ship, partner))
    if not result.success:
        crash_together(fight, ship, partner)
    return result.success


def _moor(fight: Fight, guest: Ship, host: Ship, *, quick: bool) -> None:
    recovery = craft.can_recover(host, guest)
    # Of two ships that can both maneuver, the larger takes the helm.
    leads = not (recovery or (host.thousandths and host.profile.tons > guest.profile.tons))
    guest = replace(guest, mooring=Mooring(host.id, leads), fall=host.fall, steady=guest.steady or not quick)
    host = replace(host, steady=host.steady or not quick)
    fight.put(guest)
    fight.put(host := host if recovery else replace(host, mooring=Mooring(guest.id, not leads)))
    if quick:
        _complete(fight, guest, host)
    else:
        _tell(fight, guest, host, Stage.BEGUN)


def _complete(fight: Fight, ship: Ship, partner: Ship) -> None:
    if _is_pair(ship, partner):
        _tell(fight, ship, partner, Stage.COMPLETE)
        for each in (ship, partner):
            assert each.mooring
            fight.put(replace(each, mooring=replace(each.mooring, complete=True)))
    else:
        leave_the_map(fight, replace(ship, mooring=None), Fate.ABOARD)


def _part(fight: Fight, ship: Ship, partner: Ship) -> None:
    if ship.fate not in OFF_THE_MAP and partner.fate not in OFF_THE_MAP:
        _tell(fight, ship, partner, Stage.PARTED)
    for each in (ship, partner) if _is_pair(ship, partner) else (ship,):
        fight.put(replace(each, mooring=None, boarding=0, steady=False))


def _tell(fight: Fight, ship: Ship, partner: Ship, stage: Stage) -> None:
    fight.tell(Docking(ship.id, partner.id, stage), see_both(fight, ship, partner))


def _transfer(fight: Fight, ship: Ship, giver: Ship, taker: Ship, wanted: Transfer) -> None:
    if any(each.side != ship.side and each.fate not in (Fate.SURRENDERED, Fate.CAPTURED) for each in (giver, taker)):
        fight.tell(Transferred(giver.id, taker.id, 0, 0, 0, 0), (ship.side,))
        return
    # Freight and ammunition share the hold.
    unladen = replace(taker.profile, cargo=taker.profile.cargo - taker.cargo)
    stores = (giver.profile, giver.condition), (unladen, taker.condition)
    given, taken, missiles, sand = resupply.transferred(*stores, wanted.missiles, wanted.sand)
    room = max(0, 1000 * unladen.cargo - Stores(unladen, taken).bulk(HOLD)) // 1000
    cargo = min(wanted.cargo, giver.cargo, room, house.CARGO_TONS_A_ROUND)
    troops = min(wanted.troops, giver.fit_troops) if giver.side == ship.side else 0
    fight.put(replace(giver, cargo=giver.cargo - cargo, troops=giver.troops - troops).in_condition(given))
    fight.put(replace(taker, cargo=taker.cargo + cargo, troops=taker.troops + troops).in_condition(taken))
    fight.tell(Transferred(giver.id, taker.id, missiles, sand, cargo, troops), sorted({giver.side, taker.side}))
