"""The computer captain. It sees what its seat sees, and leaves the aiming to doctrine."""

from combat.rules.line.ending import can_harm
from combat.rules.line.orders import BreakOff, CombatOrder, Doctrine, FormationOrder, Posting, Range, Station
from combat.rules.line.setup import Phase
from combat.rules.line.ships import Ship
from combat.rules.line.state import View
from combat.rules.line.supply import is_tender
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import TOP_FACTOR, Weapon

# House values.
HOPELESS = {25: 1.25, 15: 2, 0: 5}
"""After so many rounds, the odds at which it breaks off if it has lost half its power."""
LASERS_KEPT = 50
DEEP_MAGAZINE = 24
"""In missiles for each launcher: enough to spare three rounds for high-intensity fire."""


def suggest(view: View, phase: str) -> FormationOrder | CombatOrder:
    own: list[Ship] = []
    enemy: list[Ship] = []
    for ship in view.ships.values():
        if ship.figures.fights and not ship.fate:
            (own if ship.side == view.side else enemy).append(ship)
    leaders = {ship.squadron: ship for ship in view.led_by(view.seat) if ship.figures.strength}
    leaving = _is_beaten(view, own, enemy)
    sieges = _sieges(view, leaders, own, enemy) if view.sites else {}
    if phase == Phase.FORMATION:
        return _formation(view, leaders, own, sieges, leaving=leaving)
    missiles = any(weapon is Weapon.MISSILE for ship in enemy for weapon, _, _ in ship.figures.batteries)
    chasing = view.power(own) > 2 * view.power(enemy)
    squadrons = {
        id: _doctrine(view, leaders.get(id), sieges.get(id), leaving=leaving, chasing=chasing, missiles=missiles)
        for id in view.standing[view.seat].combat.squadrons
    }
    return CombatOrder(squadrons=squadrons)


def _is_beaten(view: View, own: list[Ship], enemy: list[Ship]) -> bool:
    """A side that has sites to defend stays."""
    if view.round == 1 or not enemy or any(site.side == view.side for site in view.sites.values()):
        return False
    ours, theirs = view.power(own), view.power(enemy)
    odds = next(odds for rounds, odds in HOPELESS.items() if view.round > rounds)
    if odds * ours < theirs and 2 * ours < view.full_power(view.side):
        return True
    return not can_harm(view, own, enemy) and not view.sites


def _sieges(view: View, leaders: dict[str, Ship], own: list[Ship], enemy: list[Ship]) -> dict[str, str]:
    """By squadron, the site to bombard: once the rest can hold the line, or when half the time has gone."""
    site = next((site.name for site in view.sites.values() if site.side != view.side and not site.beaten), None)
    train = {id for id, ship in leaders.items() if any(m.bombards for m in view.profiles[ship.design].magazines)}
    train |= {id for id, ship in leaders.items() if view.profiles[ship.design].deadfall}
    screen = view.power(ship for ship in own if ship.squadron not in train)
    ready = screen >= view.power(enemy) or (screen > 0 and 2 * view.round > view.round_limit)
    return dict.fromkeys(train, site) if site and ready else {}


def _formation(
    view: View, leaders: dict[str, Ship], own: list[Ship], sieges: dict[str, str], *, leaving: bool
) -> FormationOrder:
    """Tenders, carriers and the unarmed stay behind while anything else can hold the line."""
    carriers = {ship.carrier for ship in view.ships.values() if ship.side == view.side}
    tenders = {design for design, profile in view.profiles.items() if is_tender(profile)}

    def is_auxiliary(ship: Ship) -> bool:
        return ship.design in tenders or ship.squadron in sieges or (ship.id in carriers and not _has_spinal(ship))

    screened = any(not is_auxiliary(s) and view.is_armed(s) for s in own)
    afloat = view.present(view.side) if tenders else ()
    supplied = view.side in view.bases or any(ship.design in tenders and ship.figures.crewed for ship in afloat)
    squadrons = {}
    for id, standing in view.standing[view.seat].formation.squadrons.items():
        if leader := leaders.get(id):
            behind = not view.classes[leader.design].built.fights or (screened and is_auxiliary(leader))
            rearms = (supplied or bool(leader.carrier)) and not _has_spinal(leader)
            standing = Posting(station=Station.RESERVE if behind else Station.LINE, when_empty=rearms)
        squadrons[id] = standing
    return FormationOrder(range=Range.LONG if leaving else None, squadrons=squadrons)


def _has_spinal(ship: Ship) -> bool:
    return any(factor > TOP_FACTOR for _, factor, _ in ship.figures.batteries)


def _doctrine(
    view: View, leader: Ship | None, site: str | None, *, leaving: bool, chasing: bool, missiles: bool
) -> Doctrine:
    if not leader:
        return Doctrine(save_cripples=True, break_off=BreakOff.EITHER if leaving else None)
    now, options = leader.figures, view.options
    main_arm = max(now.batteries, key=lambda bank: (bank[0] is not Weapon.SAND) * bank[1] ** 2 * bank[2], default=None)
    missile_ship = bool(main_arm and main_arm[0] is Weapon.MISSILE) and not _has_spinal(leader)
    intense = view.round == 1 and options.count_ammunition and _is_deep(view.profiles[leader.design])
    return Doctrine(
        defence=LASERS_KEPT if missiles and not leader.carrier else 0,
        intense=3 if intense and not view.sites else 0,
        together=options.squadron_fire,
        emergency=missile_ship and now.emergency_agility > now.agility + 1 and not view.interiors[leader.id].empty,
        break_off=BreakOff.EITHER if leaving else None,
        save_cripples=True,
        bombard=site,
        pursue=chasing and not view.sites and not leader.carrier and leader.station is Station.LINE,
    )


def _is_deep(profile: Profile) -> bool:
    tubes = sum(run.count * (run.launchers or run.weapons.count(Weapon.MISSILE)) for run in profile.mounts)
    return sum(m.high_explosive + m.nuclear for m in profile.magazines if m.mounts) >= DEEP_MAGAZINE * max(1, tubes)
