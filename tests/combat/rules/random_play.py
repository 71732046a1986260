"""Random battles, and a player who orders at random from what it is offered."""

from decimal import Decimal

from msgspec.structs import replace

from combat.rules.sites import Site
from combat.rules.vector import ruleset
from combat.rules.vector.goals import Goal, Objective
from combat.rules.vector.options import Options
from combat.rules.vector.orders import RepairOrder
from combat.rules.vector.setup import NOBODY, Arrival, Post, Setup, ShipPlan, Stops
from combat.rules.vector.worlds import World
from combat.scenarios import built_in
from shipyard.rules.condition import Condition, Wreckage
from shipyard.rules.crew import Crew, Person, Quality, Skill, Training
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.profile import Grouping, Magazine, Mounts, Profile, numbered_mounts
from shipyard.rules.weapons import TURRET_STEPS, Weapon
from shipyard.stock import stock_designs
from tabletop.rules.hexes import Hex, disc
from tabletop.rules.ruleset import SeatPlan
from tests.combat.rules import random_flight, random_gunnery
from tests.combat.rules.positions import bay, spinal
from tests.combat.rules.random_gunnery import some


def odd_profile(rng):
    """Figures that no yard would build, as a printed block may have them."""
    mounts = [
        Mounts(
            count=rng.randint(1, 3),
            weapons=tuple(rng.choices(list(TURRET_STEPS), k=rng.randint(1, 3))),
            loaders=rng.random() < 0.3,
        )
        for _ in range(rng.randint(0, 3))
    ]
    for weapon in rng.choices(list(Weapon), k=rng.randint(0, 2)):
        mounts.append(
            bay(weapon, rng.randint(1, 9), energy=10, launchers=rng.choice([0, 5]), loaders=rng.random() < 0.5)
        )
    if rng.random() < 0.15:
        mounts.append(spinal(rng.choice([Weapon.MESON, Weapon.PARTICLE]), rng.randint(10, 27), energy=50))
    numbers = ("jump", "maneuver", "power_plant", "computer", "armor", "meson_screen", "nuclear_damper", "black_globe")
    people = ("turret_gunners", "fire_control", "engineers")
    profile = Profile(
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
        nuclear=rng.choice([0, 12]),
        large=rng.choice([0, 20]),
        large_bays=rng.random() < 0.5,
        cargo=rng.choice([0, 20]),
        troops=rng.choice([0, 1]),
        deadfall=rng.choice([0, 150]),
        capacitors=rng.choice([0, 500]),
        gunner_interact=rng.random() < 0.7,
        anti_missile=rng.random() < 0.7,
        **{name: rng.randint(0, 6) for name in numbers + people},
    )
    launchers = {n: mount for n, mount in numbered_mounts(profile).items() if Weapon.MISSILE in mount.weapons}
    magazines = (
        Magazine(
            mounts=(number,) if number else (),
            large=profile.large_bays and bool(number and launchers[number].factor),
            high_explosive=rng.choice([0, 10, 200]),
            nuclear=rng.choice([0, 10]),
            sand=rng.choice([0, 0, 5]),
            armor=rng.randint(0, 12),
            bombards=rng.random() < 0.8,
        )
        for number in some(rng, [0, *launchers])
    )
    return replace(profile, magazines=tuple(magazines))


def random_crew(rng):
    people = tuple(
        Person(name=f"Hand {nth}", skills=tuple(Training(skill=s, level=rng.randint(9, 16)) for s in some(rng, Skill)))
        for nth in range(rng.choice([0, 0, 0, 1, 3, 6]))
    )
    return Crew(quality=rng.choice(list(Quality)), people=people, named_only=bool(people) and rng.random() < 0.5)


def random_options(rng, stops):
    switches = {name: rng.random() < 0.5 for name in Options.__struct_fields__ if name != "waves"}
    return Options(
        **switches | {"count_ammunition": rng.random() < 0.8}, waves=1 if stops is Stops.ONE else rng.choice([1, 1, 3])
    )


def _plans(rng, name, seat, names, worlds, spread):
    """A ship, and any craft that it carries."""
    stock = [profile_of(design) for design in stock_designs().values() if design.tons <= 5_000]
    profile = rng.choice(stock) if rng.random() < 0.5 else odd_profile(rng)
    at = rng.choice(disc(spread))
    plan = ShipPlan(
        name=name,
        seat=seat,
        posts={rng.choice(list(Post)): rng.choice([*names, NOBODY])},
        turrets={number: rng.choice(names) for number in some(rng, numbered_mounts(profile))[:2]},
        profile=profile,
        crew=random_crew(rng),
        condition=Condition(wreckage=(Wreckage.FUEL_TANKS,)) if not spread and name[-1] != "0" else Condition(),
        at=at,
        vector=Hex(0, 0) if any(world.holds(at) for world in worlds) else rng.choice(disc(rng.choice([0, 2]))),
        known=rng.random() < 0.5,
        silent=rng.random() < 0.3,
        thrust=rng.choice([1000, 1000, 1000, 300]),
        unrefined=rng.random() < 0.2,
        flawed=rng.random() < 0.3,
        arrival=Arrival(round=rng.randint(1, 3)) if profile.jump and rng.random() < 0.07 else None,
        helm=random_flight.helm(rng),
        doctrine=random_gunnery.doctrine(rng),
    )
    yield plan
    fighter = replace(stock[0], mounts=(Mounts(weapons=(Weapon.BEAM_LASER, Weapon.MISSILE)),))
    if profile.tons >= 100 and not plan.arrival and rng.random() < 0.2:
        for nth in "XY":
            aboard = rng.choice([None, name])
            yield ShipPlan(
                name=f"Craft {name[-2:]}{nth}", seat=seat, profile=fighter, at=at, squadron="Red", aboard=aboard
            )


def random_setup(rng):
    stops = rng.choice(list(Stops))
    site = Site(name="Port", side="B", defence=rng.randint(0, 4), to_capitulate=2, to_destroy=3)
    world = World(name="Rock", at=rng.choice(disc(5)), diameter=rng.choice([8_000, 50_000]), gravity=900, sites=(site,))
    worlds = (world,) * (rng.random() < 0.4)
    seats, ships, spread = [], [], rng.choice([0, 0, 2, 6, 30])
    for side in "ABCD"[: rng.choice([2, 2, 3, 4])]:
        names = [f"{side}{n}" for n in range(rng.choice([1, 1, 2]))]
        seats += [SeatPlan(name, side) for name in names]
        for n, seat in enumerate(names + [names[0]] * (rng.random() < 0.2)):
            ships += _plans(rng, f"Ship {side}{n}", seat, names, worlds, spread)
    goals = [Goal(side="A", objective=rng.choice([Objective.CAPTURE, Objective.DEFEAT]), ships=("Ship B0",))]
    goals += [Goal(side="A", objective=Objective.BOMBARD, site="Port")] * len(worlds)
    return Setup(
        seats=tuple(seats),
        ships=tuple(ships),
        worlds=worlds,
        goals=some(rng, goals),
        options=random_options(rng, stops),
        stops=stops,
        round_limit=rng.randint(2, 9),
    )


def random_scenario(rng, name):
    """A built-in scenario at any pace and with any options."""
    stops = rng.choice(list(Stops))
    return replace(built_in()[name].setup(), stops=stops, options=random_options(rng, stops))


def random_orders(rng, view, phases):
    offered = ruleset.choices(view, phases)
    return {phase: {ship: _DRAW[phase](rng, view, offered, ship) for ship in offered.ships[phase]} for phase in phases}


def _repair(rng, view, offered, ship):
    options = offered.repair[ship]
    jobs = some(rng, options.jobs)[: min(50, options.engineers)]
    return RepairOrder(jobs=rng.choice([None, jobs]), rushed=rng.random() < 0.2)


_DRAW = {
    "detection": random_flight.detection,
    "maneuver": random_flight.maneuver,
    "fire": random_gunnery.fire,
    "point_defence": random_gunnery.point_defence,
    "launch": random_gunnery.launch,
    "repair": _repair,
}
