"""Random battles, and a player who orders at random from what it is offered."""

from decimal import Decimal

from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_orders import Aim, BatteryOrder, FireOrder, LaunchOrder, PointDefenceOrder
from combat.rules.vector.orders import BEST, DetectionOrder, Intent, Plot, RepairOrder
from combat.rules.vector.setup import Post, Setup, ShipPlan, Stops
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.profile import Grouping, Mounts, Profile
from shipyard.rules.weapons import TURRET_STEPS, Weapon
from shipyard.stock import stock_designs
from tabletop.rules.hexes import disc
from tabletop.rules.ruleset import SeatPlan
from tests.combat.rules.positions import bay, spinal


def some(rng, things):
    things = list(things)
    return tuple(rng.sample(things, rng.randint(0, len(things))))


def odd_profile(rng):
    """Figures that no yard would build, as a printed block may have them."""
    mounts = [
        Mounts(
            count=rng.randint(1, 3),
            weapons=tuple(rng.choices(list(TURRET_STEPS), k=rng.randint(1, 3))),
            fed=rng.random() < 0.3,
        )
        for _ in range(rng.randint(0, 3))
    ]
    for weapon in rng.choices(list(Weapon), k=rng.randint(0, 2)):
        mounts.append(bay(weapon, rng.randint(1, 9), energy=10, launchers=rng.choice([0, 5]), fed=rng.random() < 0.5))
    if rng.random() < 0.15:
        mounts.append(spinal(rng.choice([Weapon.MESON, Weapon.PARTICLE]), rng.randint(10, 27), energy=50))
    numbers = ("jump", "maneuver", "power_plant", "computer", "armor", "meson_screen", "nuclear_damper", "black_globe")
    people = ("turret_gunners", "fire_control", "engineers")
    return Profile(
        name="Oddity",
        tons=rng.choice([5, 100, 600, 3_000, 20_000]),
        tech_level=rng.randint(7, 21),
        configuration=rng.randint(1, 9),
        fibre_optic=rng.random() < 0.5,
        backup_bridge=rng.random() < 0.5,
        fuel=Decimal(rng.choice(["0", "0.005", "30", "900"])),
        weapon_energy=rng.randint(-5, 80),
        spare_agility=rng.randint(-1, 6),
        mounts=tuple(mounts),
        grouping=tuple(Grouping(weapon, rng.randint(1, 2)) for weapon in some(rng, TURRET_STEPS)),
        flexible=some(rng, TURRET_STEPS),
        bearing=rng.choice([100, 100, 50]),
        aboard=rng.randint(1, 30),
        missiles=rng.randint(0, 20),
        sand=rng.randint(0, 10),
        **{name: rng.randint(0, 6) for name in numbers + people},
    )


def random_setup(rng):
    stock = [profile_of(design) for design in stock_designs().values() if design.tons <= 5_000]
    seats, ships = [], []
    for side in "ABCD"[: rng.choice([2, 2, 3, 4])]:
        names = [f"{side}{n}" for n in range(rng.choice([1, 1, 2]))]
        seats += [SeatPlan(name, side) for name in names]
        for n, seat in enumerate(names + [names[0]] * (rng.random() < 0.2)):
            plan = ShipPlan(
                name=f"Ship {side}{n}",
                seat=seat,
                posts={rng.choice(list(Post)): rng.choice(names)},
                profile=rng.choice(stock) if rng.random() < 0.5 else odd_profile(rng),
                crew=Crew(quality=rng.choice(list(Quality))),
                at=rng.choice(disc(rng.choice([2, 6, 30]))),
                vector=rng.choice(disc(2)),
                known=rng.random() < 0.4,
                silent=rng.random() < 0.3,
            )
            ships.append(plan)
    return Setup(seats=tuple(seats), ships=tuple(ships), stops=rng.choice(list(Stops)), round_limit=rng.randint(2, 9))


def random_orders(rng, view, phases):
    offered = ruleset.choices(view, phases)
    return {phase: {ship: _DRAW[phase](rng, view, offered, ship) for ship in offered.ships[phase]} for phase in phases}


def _allowed(shots):
    return [target for target, shot in (shots or {}).items() if not shot.why_not]


def _detection(rng, view, offered, ship):
    return DetectionOrder(sensors=some(rng, offered.sensors), surrender=rng.random() < 0.003)


def _maneuver(rng, view, offered, ship):
    options = offered.maneuver[ship]
    if rng.random() < 0.1:
        return offered.carried.maneuver[ship]
    if not options.intents or rng.random() < 0.4:
        return Plot(to=rng.choice(options.reach))
    intent = rng.choice(options.intents)
    goal = rng.choice(disc(10)) if intent is Intent.GO_TO else None
    return Plot(intent=intent, to=goal, target=rng.choice([BEST, *view.contacts]), range=rng.randint(0, 8))


def _fire(rng, view, offered, ship):
    options = offered.fire[ship]
    if rng.random() < 0.1:
        return offered.carried.fire[ship]
    grouping = rng.choice([preset for preset, why_not in options.presets.items() if not why_not])
    targets = [BEST, BEST, None, *(target for weapon in options.weapons for target in _allowed(weapon.targets))]
    order = FireOrder(grouping=grouping, target=rng.choice(targets), priority=some(rng, Weapon))
    if rng.random() < 0.5:
        return order

    def previewed(order):
        return ruleset.preview(view, {"fire": {ship: order}}).fire[ship].batteries

    flexible = {weapon.weapon for weapon in options.weapons if not weapon.why_fixed}
    batteries = [
        BatteryOrder(
            weapon=b.weapon,
            turrets=(some(rng, b.turrets) if b.weapon in flexible else ()) or b.turrets,
            target=None if b.shots is None else rng.choice([BEST, None, *_allowed(b.shots)]),
        )
        for b in previewed(order)
    ]
    while unmanned := [n for n, b in enumerate(previewed(FireOrder(batteries=tuple(batteries)))) if not b.gunner]:
        del batteries[unmanned[0]]
    return FireOrder(batteries=tuple(batteries))


def _point_defence(rng, view, offered, ship):
    return PointDefenceOrder(beams=rng.random() < 0.8, sand=rng.random() < 0.8)


def _launch(rng, view, offered, ship):
    batteries = ruleset.preview(view, {"launch": {}}).launch.get(ship, [])
    changes = [Aim(turret=b.turrets[0], target=rng.choice([None, *_allowed(b.shots)])) for b in some(rng, batteries)]
    return LaunchOrder(changes=tuple(changes))


def _repair(rng, view, offered, ship):
    options = offered.repair[ship]
    jobs = some(rng, options.jobs)[: min(50, options.engineers)]
    return RepairOrder(jobs=rng.choice([None, jobs]), rushed=rng.random() < 0.2)


_DRAW = {
    "detection": _detection,
    "maneuver": _maneuver,
    "fire": _fire,
    "point_defence": _point_defence,
    "launch": _launch,
    "repair": _repair,
}
