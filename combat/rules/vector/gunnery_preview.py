"""What a draft of the guns' orders would give, battery by battery."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.checks import Odds
from combat.rules.laying import Declared
from combat.rules.vector import crewed_fire, fire_orders, launch_orders, squadrons
from combat.rules.vector.attacks import defence_checks
from combat.rules.vector.declaration import spelled_out, still_ready
from combat.rules.vector.gunnery_orders import INCOMING, FireOrder, LaunchOrder
from combat.rules.vector.setup import Phase, Post
from combat.rules.vector.ships import Ship
from combat.rules.vector.shots import Shot, salvo_shots, shots, site_shots
from combat.rules.vector.view import View
from shipyard.rules import ammunition
from shipyard.rules.batteries import Battery, grouping_faults
from shipyard.rules.manning import FIRE_CONTROL
from shipyard.rules.profile import MountKind
from shipyard.rules.weapons import BEAMS, DEFENSIVE, Weapon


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


def _as_the_chief_had_it(view: View, ship: Ship, order: FireOrder) -> FireOrder:
    """A turret's seat is shown last round's grouping, since the chief's next is not yet settled."""
    chiefs = replace(view, seat=ship.posts[Post.GUNNER])
    last = fire_orders.retargeted(chiefs, ship, ship.last_fire)
    last = FireOrder() if fire_orders.faults(chiefs, ship, last) else last
    return crewed_fire.merged(view, ship, {chiefs.seat: last, view.seat: order})


def gunnery(view: View, ship: Ship, order: FireOrder) -> Gunnery:
    arms, mine = ship.arms, crewed_fire.own_turrets(view, ship)
    if mine:
        order = _as_the_chief_had_it(view, ship, order)
    standing = fire_orders.default(view, fire_orders.prepared(ship, order))
    orders = spelled_out(ship, order, view.contacts, later=view.phase is not Phase.FIRE)
    if grouping_faults(ship.profile, ship.condition, [Battery(o.weapon, o.turrets) for o in orders]):
        orders = ()
    ship = fire_orders.declared(view.ships, ship, replace(order, batteries=tuple(orders)), view.contacts)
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
            against = against | others | site_shots(view, ship, b, view.phase is not phase, 0)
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
        against = (preview.shots or {}) | site_shots(view, ship, battery, False, loading.bonus)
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
