"""Orders for guns and missiles, drawn at random from what a seat is offered."""

from msgspec.structs import replace

from combat.rules.vector import ruleset
from combat.rules.vector.gunnery_orders import Aim, BatteryOrder, FireOrder, Guide, LaunchOrder, PointDefenceOrder
from combat.rules.vector.orders import BEST
from combat.rules.vector.standing import Doctrine, Guard, Priority, Spend
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import disc


def some(rng, things):
    things = list(things)
    return tuple(rng.sample(things, rng.randint(0, len(things))))


def _allowed(shots):
    return [target for target, shot in (shots or {}).items() if not shot.why_not]


def doctrine(rng):
    if rng.random() < 0.5:
        return Doctrine()
    priority, guard, missiles = (rng.choice(list(kind)) for kind in (Priority, Guard, Spend))
    return Doctrine(priority=priority, guard=guard, missiles=missiles, regroup=rng.random() < 0.5)


def fire(rng, view, offered, ship):
    options = offered.fire[ship]
    if rng.random() < 0.1:
        return offered.carried.fire[ship]
    grouping = rng.choice([preset for preset, why_not in options.presets.items() if not why_not])
    targets = [BEST, BEST, None, *(target for weapon in options.weapons for target in _allowed(weapon.targets))]
    order = FireOrder(
        grouping=grouping,
        target=rng.choice(targets),
        priority=some(rng, Weapon),
        globe=rng.choice([None, 0, 0, *options.globe.settings]) if options.globe else None,
        doctrine=doctrine(rng) if rng.random() < 0.2 else None,
    )
    if options.turrets or rng.random() < 0.5:
        return order

    def previewed(order):
        return ruleset.preview(view, {"fire": {ship: order}}).fire[ship].batteries

    flexible = {weapon.weapon for weapon in options.weapons if not weapon.why_fixed}
    racks = view.options.racks_fire_sand
    batteries = []
    for b in previewed(order):
        sand = (
            racks
            and b.weapon is Weapon.MISSILE
            and view.ships[ship].arms.is_turret(b.turrets[0])
            and rng.random() < 0.3
        )
        turrets = (some(rng, b.turrets) if b.weapon in flexible else ()) or b.turrets
        target = None if b.shots is None or sand else rng.choice([BEST, None, *_allowed(b.shots)])
        batteries += [BatteryOrder(weapon=b.weapon, turrets=turrets, target=target, sand=sand)] * (not b.pooled)
    while unmanned := [b for b in previewed(replace(order, batteries=tuple(batteries))) if not b.gunner]:
        batteries = [b for b in batteries if (b.weapon, b.turrets) != (unmanned[0].weapon, unmanned[0].turrets)]
    return replace(order, batteries=tuple(batteries))


def point_defence(rng, view, offered, ship):
    return PointDefenceOrder(beams=rng.random() < 0.8, sand=rng.random() < 0.8, rammers_first=rng.random() < 0.5)


def launch(rng, view, offered, ship):
    options, own = offered.launch[ship], view.ships[ship]

    def course(piece):
        return piece.at + piece.vector + rng.choice(disc(options.thrust)) if rng.random() < 0.2 else None

    changes = [
        Aim(
            turret=b.turrets[0],
            target=rng.choice([None, *_allowed(b.shots)]),
            to=course(own),
            others=some(rng, options.targets)[: min(2, options.parts.get(b.turrets[0], 1)) - 1],
        )
        for b in some(rng, ruleset.preview(view, {"launch": {}}).launch.get(ship, []))
    ]
    guides = [
        Guide(salvo=salvo.id, to=course(salvo), target=rng.choice([None, *options.targets]))
        for salvo in view.salvos
        if salvo.id in options.salvos and rng.random() < 0.3
    ]
    return LaunchOrder(
        changes=tuple(changes),
        nuclear=own.figures.nuclear > 0 and rng.random() < 0.5,
        intense=rng.choice([0] * 6 + list(options.intense)),
        guide=tuple(guides),
        deadfall=rng.choice([None, *_allowed(options.deadfall)]),
    )
