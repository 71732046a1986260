"""Jumping out of a battle and into one, and what enemy sensors make of it."""

from functools import partial
from math import ceil, cos, hypot, pi, sin

from msgspec.structs import replace

from combat.rules import jump
from combat.rules.checks import Check, Result
from combat.rules.damage import Casualty
from combat.rules.damage_tables import Table
from combat.rules.jump import Attempt, Disaster, Mishap
from combat.rules.vector import house
from combat.rules.vector.events import Emerged, JumpCheck, JumpRoll, JumpSeen, NoJump, Voyaged
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_events import Damage
from combat.rules.vector.orders import JumpOrder
from combat.rules.vector.sensors import sensor_check
from combat.rules.vector.ships import Fate, Ship
from combat.rules.vector.sightings import leave_the_map
from combat.rules.vector.worlds import World, flat, out_of_sight
from shipyard.rules.condition import tankage
from shipyard.rules.crew import Skill
from tabletop.rules.hexes import ORIGIN, Hex

DEEP_SPACE = 1e9
"""Diameters from anything, on a map with no world."""


def why_not(ship: Ship, order: JumpOrder) -> str | None:
    if ship.mooring or ship.landed:
        return f"It cannot jump while it is {'docked' if ship.mooring else 'landed'}."
    return jump.why_not(ship.profile, ship.condition, order.parsecs)


def diameters(worlds: tuple[World, ...], at: Hex) -> float:
    return min((world.diameters_to(at) for world in worlds if world.diameter > 1), default=DEEP_SPACE)


def attempt(ship: Ship, order: JumpOrder, at: Hex, worlds: tuple[World, ...]) -> Attempt:
    return Attempt(
        parsecs=order.parsecs,
        diameters=diameters(worlds, at),
        unrefined=ship.unrefined,
        unhurried=order.unhurried,
        always_roll=ship.options.always_roll_jump,
        crosses_a_limit=_is_barred(worlds, at, _course(order, at, worlds)),
    )


def _course(order: JumpOrder, at: Hex, worlds: tuple[World, ...]) -> int:
    return order.direction or min(range(1, 7), key=partial(_is_barred, worlds, at))


def _is_barred(worlds: tuple[World, ...], at: Hex, direction: int) -> bool:
    return any(_in_the_course(world, at, direction) for world in worlds)


def _in_the_course(world: World, at: Hex, direction: int) -> bool:
    (x, y), angle = flat(world.at - at), (direction - 1) * pi / 3
    ahead, aside = x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)
    return ahead > 0 and abs(aside) < jump.LIMIT * 2 * world.radius <= hypot(x, y)


def rounds_to_go(ship: Ship, order: JumpOrder) -> int:
    """After this one."""
    return max(0, house.ROUNDS_FOR_UNHURRIED_JUMP - 1 - ship.astrogating) if order.unhurried else 0


def depart(fight: Fight) -> None:
    """Ships of a side that make the same jump together share the Astrogation check of the best among them."""
    onlookers = _onlookers(fight)
    fleets: dict[tuple[object, ...], list[Ship]] = {}
    for ship in [ship for ship in fight.ships.values() if ship.last_plot.jump or ship.astrogating]:
        order = None if ship.fate else ship.last_plot.jump
        waiting = order and rounds_to_go(ship, order)
        ship = replace(ship, astrogating=ship.astrogating + 1 if waiting else 0)
        fight.put(ship)
        if not order or waiting:
            continue
        if reason := why_not(ship, order):
            fight.tell(NoJump(ship.id, reason), (ship.side,))
        else:
            conditions = attempt(ship, order, ship.at, fight.worlds).modifiers.values()
            fleets.setdefault((ship.side, order, *conditions), []).append(ship)
    for fleet in fleets.values():
        shared: dict[Skill, Result] = {}
        for ship in sorted(fleet, key=lambda ship: -ship.check(Skill.ASTROGATION).needs):
            _jump(fight, ship, shared, onlookers, alone=len(fleet) == 1)


def _jump(fight: Fight, ship: Ship, shared: dict[Skill, Result], onlookers: list[Ship], *, alone: bool) -> None:
    order = ship.last_plot.jump
    assert order
    tried = attempt(ship, order, ship.at, fight.worlds)
    checks = jump.checks(tried, ship.check)
    own = {
        skill: check.roll(fight.dice, ship.id, f"jump_{skill}")
        for skill, check in checks.items()
        if skill not in shared
    }
    if Skill.ASTROGATION in own:
        shared[Skill.ASTROGATION] = own[Skill.ASTROGATION]
    voyage, rolls = jump.voyage(tried, own | shared, fight.dice, ship.id)

    # Only a ship that stays behind knows that anything went wrong, and its dice must not tell how its fleet fares.
    stays = voyage.mishap is Mishap.NO_JUMP
    shown = (ship.side,) if stays and alone else ()
    for skill, result in own.items():
        fight.tell(JumpCheck(ship.id, skill.label, result.success), shown, result)
    for purpose, roll in rolls.items():
        fight.tell(JumpRoll(ship.id, purpose), shown, roll)
    fight.tell(Voyaged(ship.id, voyage), (ship.side,) if stays else ())
    if stays:
        if voyage.disaster:
            _suffer(fight, ship, voyage.disaster)
        return
    fight.voyages = fight.voyages | {ship.id: replace(voyage, parsecs=order.parsecs)}
    _watch(fight, onlookers, ship, direction=_course(order, ship.at, fight.worlds))
    leave_the_map(fight, _fuel_spent(ship, order.parsecs), Fate.JUMPED)


def _fuel_spent(ship: Ship, parsecs: int) -> Ship:
    # The last drop is left, since an empty tank would disable it.
    was = ship.condition.fuel_lost
    lost = max(was, min(tankage(ship.profile) - 1, was + jump.fuel_needed(ship.profile, parsecs)))
    return ship.in_condition(replace(ship.condition, fuel_lost=lost))


def _suffer(fight: Fight, ship: Ship, disaster: Disaster) -> None:
    if disaster is Disaster.LOST:
        fight.put(ship.wrecked())
        return
    throw = partial(fight.dice.roll, actor=ship.id, purpose="jump_damage")
    casualty = Casualty(ship.profile, ship.condition, [battery.battery for battery in ship.batteries], (), throw)
    casualty.roll_on(Table.INTERIOR if disaster is Disaster.INTERIOR else Table.CRITICAL, {})
    for entry in casualty.rolls:
        fight.tell(Damage(ship.id, entry.table, entry.result, entry.harm), (ship.side,), entry.roll)
    fight.put(ship.in_condition(casualty.condition))


def arrive(fight: Fight) -> None:
    """Ruling: the jump was made before the battle, so only its Astrogation is still in doubt."""
    onlookers = _onlookers(fight)
    for ship in [ship for ship in fight.ships.values() if ship.fate is Fate.INBOUND]:
        arrival = ship.arrival
        if not arrival or arrival.round > fight.before.round:
            continue
        always = ship.options.always_roll_jump or arrival.running
        tried = Attempt(
            parsecs=arrival.parsecs, diameters=DEEP_SPACE, unrefined=ship.unrefined, unhurried=True, always_roll=always
        )
        results = {}
        if check := jump.checks(tried, ship.check).get(Skill.ASTROGATION):
            results[Skill.ASTROGATION] = result = check.roll(fight.dice, ship.id, "jump_astrogation")
            fight.tell(JumpCheck(ship.id, Skill.ASTROGATION.label, result.success), (ship.side,), result)
        voyage, rolls = jump.voyage(tried, results, fight.dice, ship.id)
        for purpose, roll in rolls.items():
            fight.tell(JumpRoll(ship.id, purpose), (ship.side,), roll)
        if voyage.mishap:
            fight.tell(Voyaged(ship.id, voyage), (ship.side,))
            fight.ships[ship.id] = replace(ship, fate=Fate.JUMPED)
            continue
        # House: badly off is a third of a turn from the course that was meant.
        vector = ship.vector if voyage.on_course else Hex(-ship.vector.q - ship.vector.r, ship.vector.q)
        at = _outside_limits(fight.worlds, ship.at)
        ship = replace(ship, fate=None, at=at, vector=vector if arrival.running else ORIGIN, holds={}, landed=None)
        fight.ships[ship.id] = ship = _fuel_spent(ship, arrival.parsecs)
        fight.tell(Emerged(ship.id, voyage.on_course or not arrival.running), (ship.side,))
        _watch(fight, onlookers, ship, parsecs=arrival.parsecs)


def _outside_limits(worlds: tuple[World, ...], at: Hex) -> Hex:
    """A course that runs into a world's 100-diameter sphere ends at its edge, or at that of any which overlaps it."""
    bodies = [world for world in worlds if world.diameter > 1]

    def depth(world: World) -> float:
        return (jump.LIMIT - world.diameters_to(at)) * 2 * world.radius

    if not bodies or depth(deepest := max(bodies, key=depth)) <= 0:
        return at
    bearing = at - deepest.at if at != deepest.at else Hex(1, 0)
    distance = at.distance(deepest.at)
    while (inside := max(map(depth, bodies))) > 0:
        distance += ceil(inside)
        at = deepest.at + bearing.stretched(distance)
    return at


def _onlookers(fight: Fight) -> list[Ship]:
    """Taken before any ship comes or goes, since the flashes of one phase are all at once."""
    return [ship for ship in fight.ships.values() if ship.can_see]


def _watch(
    fight: Fight, onlookers: list[Ship], ship: Ship, *, direction: int | None = None, parsecs: int | None = None
) -> None:
    """Each other side's best-placed ship has one check."""
    size = house.size_modifier(ship.profile.tons)
    rough_tons = int(float(f"{100 * 10 ** (size / 2):.0e}"))

    def look(other: Ship) -> Check:
        distance = house.range_modifier(other.at.distance(ship.at))
        return sensor_check(other, other.sensors[0], size=size, range=distance, jump_flash=house.JUMP_FLASH)

    behind = out_of_sight(fight.worlds, ship.at, {other.at for other in onlookers})
    in_sight = [other for other in onlookers if other.side != ship.side and other.at not in behind]
    for side in fight.tracks:
        watcher = max((other for other in in_sight if other.side == side), key=lambda o: look(o).needs, default=None)
        if watcher and (check := look(watcher)).needs >= house.LEAST_SENSOR_SKILL:
            result = check.roll(fight.dice, watcher.id, f"jump_watch:{ship.id}")
            if result.success:
                fight.tell(JumpSeen(watcher.id, rough_tons, direction, parsecs), (side,), result)
