"""What a seat can order, with the odds of each weapon against each enemy squadron."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from combat.rules import globes
from combat.rules.line import bombardment
from combat.rules.line.banks import Drill, fully_loaded, lay
from combat.rules.line.initiative import best_range
from combat.rules.line.odds import Shot, odds, target_of
from combat.rules.line.options import FIXED
from combat.rules.line.orders import Doctrine, Posting, Range, Station
from combat.rules.line.pools import mounts_of
from combat.rules.line.ships import MAIN, Ship
from combat.rules.line.stances import why_not_jump
from combat.rules.line.state import View
from combat.rules.line.supply import full_stock
from shipyard.rules import ammunition, salvos
from shipyard.rules.batteries import armament, why_fixed
from shipyard.rules.stores import stored
from shipyard.rules.weapons import BEAMS, DEFENSIVE, Weapon

_SIZES = (1, 2, 3, 4, 5, 7, 10, 14, 19, 24)
"""The turrets to a battery that are offered. Any other number may be ordered too."""


class Grouping(Struct, frozen=True):
    turrets: int
    batteries: list[tuple[int, int]]
    """Each factor, with the batteries that would have it."""
    unmanned: int


class WeaponOdds(Struct, frozen=True):
    weapon: Weapon
    factor: int
    nuclear: bool
    chance: float
    """For one battery to hit and pass the passive defences."""
    harms: bool


class Menu(Struct, frozen=True, kw_only=True):
    """For a squadron, as its strongest ship has it."""

    stations: list[Station]
    weapons: list[Weapon]
    """Those that attack."""
    defends: bool
    """It has beams that could be kept back."""
    groupings: dict[Weapon, list[Grouping]]
    fixed: str | None
    """Why some turrets cannot be regrouped."""
    nuclear: bool
    intense: list[int]
    together: bool
    racks_cast_sand: bool
    split: int
    globe: list[int]
    why_not_jump: str | None
    bombards: list[str]
    odds: dict[Range, dict[str, list[WeaponOdds]]]
    """By enemy squadron, against its strongest ship."""


class Stock(Struct, frozen=True):
    missiles: int
    nuclear: int
    """How many of the missiles."""
    sand: int
    full: int
    """The missiles that it sets out with."""


class Choices(Struct, frozen=True):
    squadrons: dict[str, Menu]
    stocks: dict[str, Stock]
    """For every ship whose stores the viewer knows, if they are counted."""
    best_range: Range | None
    posting: Posting = Posting()
    doctrine: Doctrine = Doctrine()
    """What each field is when an order leaves it out, as the posting is."""
    switches: dict[str, bool] = {}
    """The options that a referee can change."""


def choices(view: View, phases: Sequence[str]) -> Choices:
    counted = view.interiors if view.options.count_ammunition else ()
    stocks = {id: _stock(view, view.ships[id]) for id in counted}
    if not phases:
        switches = {name: on for name, on in asdict(view.options).items() if name not in FIXED}
        return Choices({}, stocks, None, switches=switches)
    enemy = strongest(view.present(view.enemy_of(view.side)))
    menus = {id: _menu(view, ship, enemy) for id, ship in strongest(view.led_by(view.seat)).items()}
    return Choices(menus, stocks, best_range(view, view.side, MAIN))


def strongest(ships: Iterable[Ship]) -> dict[str, Ship]:
    """Of each squadron."""
    best: dict[str, Ship] = {}
    for ship in ships:
        if ship.figures.strength > best.setdefault(ship.squadron, ship).figures.strength:
            best[ship.squadron] = ship
    return best


def _stock(view: View, ship: Ship) -> Stock:
    profile, condition = view.hull(ship)
    missiles, sand = (ammunition.aboard(profile, condition, weapon) for weapon in ammunition.COUNTED)
    return Stock(missiles, stored(profile, condition, ammunition.NUCLEAR), sand, full_stock(profile, Weapon.MISSILE))


def _menu(view: View, ship: Ship, enemy: dict[str, Ship]) -> Menu:
    (profile, condition), options = view.hull(ship), view.options
    arms, attack = armament(profile, condition), [b for b in ship.figures.batteries if b[0] not in DEFENSIVE]
    in_turrets = [weapon for weapon, left in arms.left.items() if any(n for m, n in left.items() if arms.is_turret(m))]
    reasons = {weapon: why_fixed(profile, condition, weapon) for weapon in in_turrets if options.flexible_batteries}
    launchers = [bank for bank in lay(profile, condition).attack if bank.weapon is Weapon.MISSILE]
    nuclear = bool(launchers) and (not options.count_ammunition or salvos.has_nuclear(profile, condition))
    may_be_intense = launchers and options.count_ammunition and not view.interiors[ship.id].fired_intensely
    rounds = max(
        (salvos.most_rounds(profile, condition, mounts_of(b.batteries), 36) for b in launchers if may_be_intense),
        default=0,
    )
    shots = [
        Shot(weapon, factor, ship.figures.computer, atomic)
        for weapon, factor, _ in attack
        for atomic in ([False, True] if nuclear and weapon is Weapon.MISSILE else [False])
    ]
    bombards = bombardment.siege_train(view, ship) or bombardment.loads(view, ship)
    return Menu(
        stations=[Station.LINE, Station.RESERVE, *[Station.ABOARD] * bool(ship.carrier)],
        weapons=list(dict.fromkeys(weapon for weapon, _, _ in attack)),
        defends=any(weapon in BEAMS for weapon, _, _ in attack),
        groupings={w: each for w, why in reasons.items() if not why and len(each := _groupings(view, ship, w)) > 1},
        fixed=next(filter(None, reasons.values()), None),
        nuclear=nuclear,
        intense=[each for each in ammunition.INTENSE_ROUNDS if each <= rounds],
        together=options.squadron_fire and profile.small_craft,
        racks_cast_sand=options.racks_fire_sand and Weapon.MISSILE in in_turrets,
        split=max([1, *(min(run.launchers, 72) for run in profile.mounts if options.split_bays)]),
        globe=globes.settings(profile, condition),
        why_not_jump=why_not_jump(view, ship),
        bombards=[site.name for site in view.sites.values() if bombards and site.side != view.side and not site.beaten],
        odds={at: {id: _odds(view, shots, mark, at) for id, mark in enemy.items()} for at in Range},
    )


def _groupings(view: View, ship: Ship, weapon: Weapon) -> list[Grouping]:
    """The fewest turrets that give each factor."""
    profile, condition = view.hull(ship)
    arms, found = armament(profile, condition), dict[int, Grouping]()
    for size in _SIZES:
        factor = arms.factor(arms.split(weapon, size)[0])
        if factor not in found:
            laid = fully_loaded(profile, condition, Drill(((weapon, size),)))
            batteries = [(each, count) for kind, each, count in laid.counts if kind is weapon]
            found[factor] = Grouping(size, batteries, sum(battery.post is None for battery in laid.declared))
    return list(found.values())


def _odds(view: View, shots: list[Shot], mark: Ship, at: Range) -> list[WeaponOdds]:
    target = target_of(view.classes[mark.design], mark.figures, mark.figures.agility, mark.globe)
    return [
        WeaponOdds(shot.weapon, shot.factor, shot.nuclear, round(found.chance, 4), found.effect > 0)
        for shot in shots
        if (found := odds(shot, target, at))
    ]
