"""From a setup to the first state."""

from collections import Counter

from msgspec.structs import replace

from combat.rules.vector.contacts import Track, label
from combat.rules.vector.figures import figures
from combat.rules.vector.orders import DetectionOrder, Sensor
from combat.rules.vector.setup import FIRST_PHASE, Detail, Post, Setup, ShipPlan
from combat.rules.vector.ships import OFF_THE_MAP, Fate, Ship
from combat.rules.vector.state import State
from tabletop.rules.dice import Dice


def start(setup: Setup, dice: Dice) -> State:
    sides = {seat.name: seat.side for seat in setup.seats}
    places: Counter[str] = Counter()
    plans, ships = {}, {}
    for plan in setup.ships:
        side = sides[plan.seat]
        places[side] += 1
        ship = new_ship(setup, plan, side, places[side], dice)
        plans[ship.id], ships[ship.id] = plan, ship
    ships = dict(sorted(ships.items()))
    tracks: dict[str, dict[str, Track]] = {side: {} for side in sorted(places)}
    for side, known in tracks.items():
        for ship in ships.values():
            detail = Detail.IDENTIFIED if plans[ship.id].known else plans[ship.id].known_to.get(side)
            if ship.side != side and detail is not None and ship.fate not in OFF_THE_MAP:
                known[ship.id] = Track(label(len(known)), detail, locked=True)
    return State(
        round=1,
        phase=FIRST_PHASE,
        ships={ship.id: replace(ship, holds=dict.fromkeys(tracks[ship.side], ship.sensors)) for ship in ships.values()},
        salvos={},
        tracks=tracks,
        worlds=setup.worlds,
        flaws=tuple(ship for ship in ships if plans[ship].flawed),
        playing=tuple(sides),
    )


def _id(side: str, name: str, dice: Dice) -> str:
    return dice.token(f"{len(side)}/{side}/{name}")


def new_ship(setup: Setup, plan: ShipPlan, side: str, place: int, dice: Dice) -> Ship:
    profile = replace(plan.profile, long_missile_groups=setup.options.long_missile_groups)
    if plan.crew.named_only:
        profile = replace(profile, aboard=max(1, len(plan.crew.people) + profile.troops))
    signals = DetectionOrder(transponder=plan.transponder)
    if plan.silent:
        signals = replace(signals, sensors=(Sensor.PESA,))
    ship = Ship(
        id=_id(side, plan.name, dice),
        name=plan.name,
        side=side,
        place=place,
        posts={post: plan.posts.get(post, plan.seat) for post in Post},
        turrets=plan.turrets,
        profile=profile,
        crew=plan.crew,
        condition=plan.condition,
        figures=figures(profile, plan.condition),
        fate=Fate.ABOARD if plan.aboard else Fate.INBOUND if plan.arrival else None,
        at=plan.at,
        vector=plan.vector,
        sensors=signals.sensors,
        signals=signals,
        options=setup.options,
        squadron=plan.squadron,
        helm=plan.helm,
        doctrine=plan.doctrine,
        thrust=plan.thrust,
        landed=next((world.name for world in setup.worlds if world.holds(plan.at) and not plan.aboard), None),
        carrier=plan.aboard and _id(side, plan.aboard, dice),
        arrival=plan.arrival,
        unrefined=plan.unrefined,
        cargo=profile.cargo // 2 if plan.cargo is None else min(plan.cargo, profile.cargo),
        troops=profile.troops,
        holds={},
        mooring=None,
        wave=0,
        globe=0,
        stored=0,
        favour=0,
    )
    return ship.in_condition(plan.condition)
