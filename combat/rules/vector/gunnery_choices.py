"""The guns' options and odds, and what a draft of their orders would give."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import globes
from combat.rules.checks import Odds
from combat.rules.laying import Declared
from combat.rules.sites import site_chance
from combat.rules.vector import bombardment, crewed_fire, direct_fire, house, launch_orders, squadrons
from combat.rules.vector.attacks import attack_check, defence_checks
from combat.rules.vector.contacts import Contact
from combat.rules.vector.declaration import by_default, spelled_out, still_ready
from combat.rules.vector.gunnery_orders import INCOMING, FireOrder, LaunchOrder, Preset
from combat.rules.vector.missile_targets import hostile
from combat.rules.vector.setup import Phase, Post
from combat.rules.vector.ships import FAIR_GAME, Ship
from combat.rules.vector.targets import flight_time, why_not_target
from combat.rules.vector.view import View
from shipyard.rules import ammunition
from shipyard.rules.batteries import Battery, grouping_faults, why_fixed
from shipyard.rules.manning import FIRE_CONTROL
from shipyard.rules.profile import MountKind
from shipyard.rules.weapons import BEAMS, DEFENSIVE, Weapon

SALVOS_LISTED = 5


class Shot(Struct, frozen=True, omit_defaults=True):
    """One battery against one target."""

    why_not: str | None = None
    odds: Odds | None = None
    """Of a beam."""
    arrives: int | None = None
    """The round in which a salvo would, if the target kept its vector."""
    label: str | None = None
    """What to call a target that is no contact."""
    chance: float | None = None
    """Of a hit on a site."""


class WeaponChoices(Struct, frozen=True):
    weapon: Weapon
    why_fixed: str | None
    targets: dict[str, Shot] | None
    """For its first default battery. None if it only defends."""


class GlobeChoices(Struct, frozen=True):
    settings: list[int]
    capacity: int


class FireChoices(Struct, frozen=True):
    weapons: list[WeaponChoices]
    presets: dict[Preset, str | None]
    """Each with the reason why it is not allowed, if it is not."""
    turrets: list[int]
    """Of a seat at single turrets, whose order is only a target. Empty for the gunnery chief."""
    globe: GlobeChoices | None


class BatteryPreview(Struct, frozen=True, kw_only=True):
    weapon: Weapon
    turrets: tuple[int, ...]
    weapons: int
    factor: int
    gunner: str | None
    why_idle: str | None
    ordered_at: str | None
    """The target as the order gives it, which may be "best"."""
    target: str | None
    shots: dict[str, Shot] | None
    """Against each target. None if it only defends, or fires with its squadron."""
    point_defence: list[Odds]
    ready_shots: int | None
    sand: bool = False
    """Missile racks that cast sand."""
    pooled: bool = False
    """Its squadron's leader aims it."""
    seat: str | None = None
    """The player in its first turret, who may aim it."""
    nuclear: bool = False
    bonus: int = 0
    """For high-intensity fire. This and `nuclear` are known only in the launch phase."""


class MountPreview(Struct, frozen=True, array_like=True):
    number: int
    kind: MountKind
    left: int
    built: int


class Gunnery(Struct, frozen=True):
    batteries: list[BatteryPreview]
    gunners_at_work: int
    gunners: int
    mounts: dict[Weapon, list[MountPreview]]
    standing: FireOrder
    """What the standing orders, as the draft leaves them, would do now."""


def shots(view: View, ship: Ship, battery: Declared, phase: Phase) -> dict[str, Shot] | None:
    """A battery against each listed contact that may be attacked. There are odds only once the phase has come."""
    if battery.weapon in DEFENSIVE or battery.sand or battery.pooled:
        return None
    later = view.phase is not phase
    odds: dict[tuple[int, int, int | None], Shot] = {}
    return {c.id: _shot(view, ship, battery, c, later, odds) for c in view.listed(ship) if c.fate in FAIR_GAME}


def _shot(
    view: View,
    ship: Ship,
    battery: Declared,
    target: Contact,
    later: bool,
    odds: dict[tuple[int, int, int | None], Shot],
) -> Shot:
    why_not = why_not_target(ship, battery.weapon, target, later=later)
    if why_not or later:
        return Shot(why_not)
    if battery.why_idle:
        return Shot(f"The battery {battery.why_idle}.")
    if battery.weapon is Weapon.MISSILE:
        rounds = flight_time(ship, target)
        return Shot(arrives=rounds and view.round + rounds)
    # In a fleet, many targets are alike in all that counts.
    kind = house.range_modifier(ship.at.distance(target.at)), target.size, target.computer
    if kind not in odds:
        odds[kind] = Shot(odds=attack_check(ship, battery, target).odds)
    return odds[kind]


def salvo_shots(view: View, ship: Ship) -> dict[str, Shot]:
    return {
        salvo.id: Shot(label=f"Salvo of {salvo.missiles} at range {ship.at.distance(salvo.at)}")
        for salvo in hostile(view, ship)[:SALVOS_LISTED]
    }


def _site_shots(view: View, ship: Ship, battery: Declared, later: bool, bonus: int) -> dict[str, Shot]:
    return {
        target: Shot(
            bombardment.why_not_bombard(view.worlds, ship, battery.turrets, target, later=later),
            label=site.name,
            chance=site_chance(battery.factor, site, bonus) if battery.factor else None,
        )
        for target, (_, site) in bombardment.enemy_sites(view.worlds, ship).items()
    }


def fire_choices(view: View, ship: Ship) -> FireChoices:
    mine = crewed_fire.own_turrets(view, ship)
    laid = list(by_default(replace(ship, globe=0)))
    if replace(ship, batteries=tuple(laid)).roster():
        # With few hands, or named ones, the odds depend on who has what else to do.
        ship = direct_fire.declared({}, ship, FireOrder(globe=0), view.contacts)
        laid = [battery if battery.factor else unmanned for battery, unmanned in zip(ship.batteries, laid, strict=True)]
    first: dict[Weapon, Declared] = {}
    for battery in laid:
        if not mine or any(number in mine for number in battery.turrets):
            first.setdefault(battery.weapon, battery)
    weapons = [
        WeaponChoices(
            weapon,
            why_fixed(ship.profile, ship.condition, weapon),
            shots(view, ship, first[weapon], Phase.FIRE) if weapon in first else None,
        )
        for weapon in ship.arms.built
        if not mine or weapon in first
    ]
    chiefs = "The gunnery chief groups the batteries."
    presets = {
        grouping: chiefs if mine and grouping is not Preset.DEFAULT else direct_fire.why_not_preset(ship, grouping)
        for grouping in Preset
    }
    globe = (
        GlobeChoices(globes.settings(ship.profile, ship.condition), globes.capacity(ship.profile))
        if ship.profile.black_globe
        else None
    )
    return FireChoices(weapons, presets, mine, None if mine else globe)


def threats(view: View) -> dict[str, list[str]]:
    counters = {ship.id: ship.counter for ship in view.ships.values() if ship.fate in FAIR_GAME}
    found = {}
    for salvo in view.salvos:
        if salvo.side != view.side and not salvo.attacking:
            coasting = salvo.at + salvo.vector
            found[salvo.id] = [ship for ship, at in counters.items() if coasting.distance(at) <= house.SALVO_THRUST]
    return found


def _as_the_chief_had_it(view: View, ship: Ship, order: FireOrder) -> FireOrder:
    """A turret's seat is shown last round's grouping, since the chief's next is not yet settled."""
    chiefs = replace(view, seat=ship.posts[Post.GUNNER])
    last = direct_fire.retargeted(chiefs, ship, ship.last_fire)
    last = FireOrder() if direct_fire.faults(chiefs, ship, last) else last
    return crewed_fire.merged(view, ship, {chiefs.seat: last, view.seat: order})


def gunnery(view: View, ship: Ship, order: FireOrder) -> Gunnery:
    arms, mine = ship.arms, crewed_fire.own_turrets(view, ship)
    if mine:
        order = _as_the_chief_had_it(view, ship, order)
    standing = direct_fire.default(view, direct_fire.prepared(ship, order))
    orders = spelled_out(ship, order, view.contacts, later=view.phase is not Phase.FIRE)
    if grouping_faults(ship.profile, ship.condition, [Battery(o.weapon, o.turrets) for o in orders]):
        orders = ()
    ship = direct_fire.declared(view.ships, ship, replace(order, batteries=tuple(orders)), view.contacts)
    asked = {(given.weapon, given.turrets): given.target for given in orders}
    batteries = [
        (battery, None if battery.pooled else asked[battery.weapon, battery.turrets])
        for battery in squadrons.joined(view.ships, ship, dict(enumerate(ship.batteries))).values()
        if not mine or min(battery.turrets) in mine
    ]
    posts = [b.post for b in ship.batteries if b.post is not None and arms.is_turret(b.turrets[0])]
    return Gunnery(
        _batteries(view, ship, Phase.FIRE, batteries),
        len(set(posts) - {FIRE_CONTROL}) + posts.count(FIRE_CONTROL),
        ship.profile.turret_gunners + ship.profile.fire_control,
        {
            weapon: [MountPreview(n, arms.mounts[n].kind, arms.left[weapon][n], size) for n, size in sizes.items()]
            for weapon, sizes in arms.built.items()
        },
        standing,
    )


def _batteries(
    view: View, ship: Ship, phase: Phase, batteries: Iterable[tuple[Declared, str | None]]
) -> list[BatteryPreview]:
    # A large ship has many batteries and few kinds, unless it matters who fires each.
    named = ship.roster() is not None
    others = salvo_shots(view, ship) if ship.arms.counts.get(Weapon.MISSILE) else {}
    others[INCOMING] = Shot(label="Any incoming salvo or craft")
    alike: dict[tuple[object, ...], tuple[dict[str, Shot] | None, list[Odds]]] = {}
    previews = []
    for b, ordered_at in batteries:
        kind = b.weapon, b.factor, b.weapons, b.why_idle, b.sand, b.pooled, b.regrouped, named and b.task
        if kind not in alike:
            alike[kind] = shots(view, ship, b, phase), [check.odds for check in defence_checks(ship, b)]
        against, guarding = alike[kind]
        if against is not None and b.weapon is Weapon.MISSILE:
            against = against | others | _site_shots(view, ship, b, view.phase is not phase, 0)
        previews.append(_battery(ship, b, ordered_at, against, guarding))
    return previews


def _battery(
    ship: Ship, battery: Declared, ordered_at: str | None, against: dict[str, Shot] | None, guarding: list[Odds]
) -> BatteryPreview:
    arms, weapon = ship.arms, battery.weapon
    ready = (ammunition.ready_shots(arms, ship.condition, weapon, n) for n in battery.ready)
    counted = weapon in ammunition.COUNTED and ship.options.count_ammunition and not battery.sand
    return BatteryPreview(
        weapon=weapon,
        turrets=battery.turrets,
        weapons=battery.weapons,
        factor=battery.factor,
        gunner=None if battery.post is None else arms.name([battery.post]) if battery.post else "fire control",
        why_idle=battery.why_idle,
        ordered_at=ordered_at,
        target=battery.target,
        shots=against,
        point_defence=guarding,
        ready_shots=min(ready, default=0) if counted else None,
        sand=battery.sand,
        pooled=battery.pooled,
        seat=ship.turrets.get(min(battery.turrets)),
    )


def launches(view: View, ship: Ship, order: LaunchOrder) -> list[BatteryPreview]:
    if launch_orders.faults(view, ship, order):
        order = LaunchOrder()
    batteries = squadrons.joined(view.ships, ship, launch_orders.aimed(view, ship, order))
    loadings, _ = launch_orders.loaded(view, ship, order, {i: b for i, b in batteries.items() if b.target})
    shown = _batteries(view, ship, Phase.LAUNCH, [(battery, battery.target) for battery in batteries.values()])
    engaged, previews = launch_orders.engaged_gunners(ship), []
    for (index, battery), preview in zip(batteries.items(), shown, strict=True):
        loading = loadings.get(index, launch_orders.Loading())
        against = (preview.shots or {}) | _site_shots(view, ship, battery, False, loading.bonus)
        for target, shot in against.items():
            if launch_orders.overtaxes(engaged, battery, target):
                against[target] = Shot(launch_orders.SECOND_TARGET, label=shot.label)
        previews.append(replace(preview, shots=against, nuclear=loading.nuclear, bonus=loading.bonus))
    return previews


def defences(view: View, ship: Ship) -> list[BatteryPreview]:
    ready = still_ready(ship, *BEAMS, *DEFENSIVE, Weapon.MISSILE)
    return _batteries(
        view, ship, Phase.POINT_DEFENCE, [(b, None) for _, b in ready if b.sand or b.weapon is not Weapon.MISSILE]
    )
