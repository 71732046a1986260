"""How a vessel that has been told to engage goes about it."""

from zlib import crc32

from msgspec.structs import replace

from combat.rules.surface import helm, house
from combat.rules.surface.aiming import ARCS_AT, DROPPED, GUNS, bands, is_abeam, is_too_slow
from combat.rules.surface.collisions import FRAIL_TONS, Party, collision_hits
from combat.rules.surface.contacts import Contact, silhouette
from combat.rules.surface.craft import Craft
from combat.rules.surface.damage import thinnest
from combat.rules.surface.gear import gear_choices
from combat.rules.surface.geometry import Point, swing
from combat.rules.surface.options import HEIGHT_CM
from combat.rules.surface.orders import HIGHEST_BALLOON, LONGEST_CABLE, Gear, Plot
from combat.rules.surface.pilot import Cost, Pilot
from combat.rules.surface.view import View
from shipyard.rules.vessels.vessel import Kind, Weapon, WeaponType

CRUISING_HEIGHT, TORPEDO_HEIGHT, DROPPING_HEIGHT = 100, 50, 30
HASTE = 0.2
"""What each metre run costs, since a slow vessel can hold its station and a fast one overshoots."""
WRONG_ARC = 1.5
"""What it costs to have no weapon bear, in multiples of the range that is wanted."""


def whim(view: View, craft: Craft, choices: int) -> int:
    """A choice that an enemy cannot foresee, made without the game's dice."""
    return crc32(f"{craft.id}/{view.round}/{craft.at.x}/{craft.at.y}/{craft.height}".encode()) % choices


def useful(craft: Craft, target: Contact) -> list[Weapon]:
    """The ready weapons that could hurt it."""
    plate, found = thinnest(target.sheet.armor, plunging=craft.sheet.kind.flies), []
    for weapon, battery in zip(craft.sheet.weapons, craft.figures.batteries, strict=True):
        kind = weapon.type
        if target.height < 0:
            suits = kind in (WeaponType.DEPTH_BOMB, WeaponType.GUIDED_TORPEDO)
        else:
            suits = kind is not WeaponType.DEPTH_BOMB and not (kind.is_torpedo and target.height > 0)
        if (
            battery.ready
            and suits
            and not is_too_slow(weapon, target)
            and weapon.penetration + weapon.concussion > plate
        ):
            found.append(weapon)
    return found


def _drops(craft: Craft, target: Contact) -> bool:
    now = craft.figures
    return bool(now.drogues or now.liquid_fire or now.spikes) and 0 <= target.height < now.ceiling - DROPPING_HEIGHT


def _can_ram(craft: Craft, target: Contact) -> bool:
    same_element = target.height > 0 if craft.sheet.kind.flies else -HEIGHT_CM <= target.height <= 0
    return craft.sheet.devices.ram and same_element and craft.sheet.displacement > FRAIL_TONS


def prey(view: View, craft: Craft, targets: list[Contact]) -> Contact | None:
    """The nearest that it can hurt, those that its side's goal names coming first and those in flight last."""
    wanted = {name for goal, _ in view.goals for name in goal.ships}
    ranked = sorted(targets, key=lambda t: (t.broken, t.name not in wanted, craft.at.distance(t.at)))
    return next((t for t in ranked if useful(craft, t) or _drops(craft, t) or _can_ram(craft, t)), None)


def rigged(view: View, craft: Craft, targets: list[Contact], *, still: bool = False) -> Gear:
    """Cables against flyers, nets when it need not move, and active sonar for any hunter but a submarine."""
    has = {choice.key for choice in gear_choices(craft)}
    raided = any(target.height > 0 for target in targets)
    friends_aloft = any(each.height > 0 and not each.fate for each in view.ships.values() if each is not craft)
    return Gear(
        nets="nets" in has and (still or not craft.figures.speed),
        ping="ping" in has and craft.sheet.kind is not Kind.SUBMARINE,
        periscope="periscope" in has,
        tether_mines=LONGEST_CABLE * ("tether_mines" in has and (raided or still)),
        balloons=HIGHEST_BALLOON * ("balloons" in has and (raided or (still and not friends_aloft))),
        tow=craft.gear.tow,
    )


def deep(view: View, craft: Craft) -> int:
    return -house.PERISCOPE_DEPTH - HEIGHT_CM * (1 + whim(view, craft, house.DIVE // HEIGHT_CM - 1))


def _diving(view: View, craft: Craft, target: Contact, targets: list[Contact], gear: Gear) -> tuple[int, Gear]:
    """A submarine goes deep when a hunter could be over it, and snorkels only to close from afar."""
    hunters = [t for t in targets if any(weapon.type is WeaponType.DEPTH_BOMB for weapon in t.sheet.weapons)]
    if not any(weapon.type not in GUNS for weapon in useful(craft, target)) and not hunters:
        return 0, gear
    if any(craft.at.distance(t.at) <= view.options.move(t.sheet.speed) for t in hunters) and target.id in craft.sights:
        return deep(view, craft), gear
    far = not hunters and craft.at.distance(target.at) > 4 * house.PERISCOPE
    return -house.PERISCOPE_DEPTH, replace(gear, snorkel=far and craft.sheet.devices.snorkel)


def _reaches(view: View, craft: Craft, wish: Plot, target: Contact) -> bool:
    legal, _ = helm.nearest_legal(view, craft, wish)
    run, _, meets = helm.run_of(view.options, craft, legal, helm.holding_on(view.options, target))
    return meets and run.height == wish.height


def _worth_ramming(view: View, craft: Craft, target: Contact) -> bool:
    own, theirs = Party(silhouette(craft.sheet), True, True), Party(target.sheet, False, True)
    hits = collision_hits(view.options, own, theirs, view.options.move(craft.figures.speed))
    gunned = any(weapon.penetration > 3 for weapon in useful(craft, target))
    return not gunned and hits < craft.boxes_left


def _close_attacks(view: View, craft: Craft, target: Contact, gear: Gear, weapons: list[Weapon]) -> list[Plot]:
    """The plots that take it into, over or under the target, the best first."""
    plots, above, now = [], max(0, target.height), craft.figures
    clear = above + max(target.balloons, target.tether_mines) + HEIGHT_CM
    if _can_ram(craft, target) and _worth_ramming(view, craft, target):
        plots.append(Plot(ram=target.id, height=above, gear=gear))
    if not craft.sheet.kind.flies:
        if any(weapon.type is WeaponType.DEPTH_BOMB for weapon in weapons):
            plots.append(Plot(over=target.id, height=craft.height, gear=gear))
    elif (low := max(clear, above + DROPPING_HEIGHT)) <= above + LONGEST_CABLE and _drops(craft, target):
        if now.drogues:
            plots.append(Plot(over=target.id, height=low, gear=replace(gear, drogue=LONGEST_CABLE)))
        plots.append(Plot(over=target.id, height=low, gear=gear))
    elif any(weapon.type in DROPPED for weapon in weapons):
        plots.append(Plot(over=target.id, height=max(clear, above + CRUISING_HEIGHT), gear=gear))
    if gear.tether_mines and target.height > craft.height:
        under = max(HEIGHT_CM, target.height - LONGEST_CABLE // 2) if craft.sheet.kind.flies else 0
        plots += [Plot(over=target.id, height=under, gear=gear)] * (target.height - under <= LONGEST_CABLE)
    return plots


def _punch(weapon: Weapon) -> int:
    return weapon.count * (weapon.penetration + weapon.concussion // 4)


def attack(pilot: Pilot, craft: Craft, target: Contact, wanted: int | None) -> Plot:
    view, targets = pilot.view, list(pilot.targets)
    gear, weapons, height = rigged(view, craft, targets), useful(craft, target), craft.height
    for wish in _close_attacks(view, craft, target, gear, weapons):
        if _reaches(view, craft, wish, target):
            return pilot.steer(craft, wish)
    if craft.sheet.kind is Kind.SUBMARINE:
        height, gear = _diving(view, craft, target, targets, gear)
    aimed = [weapon for weapon in weapons if weapon.type not in DROPPED and (height >= 0 or weapon.type not in GUNS)]
    if _can_ram(craft, target) and _worth_ramming(view, craft, target):
        aimed = []
    guns = [weapon for weapon in aimed if weapon.type in GUNS]
    # A tube or two does not make a gunship into a torpedo boat.
    main = max(guns if 2 * sum(map(_punch, guns)) > sum(map(_punch, aimed)) else aimed, key=_punch, default=None)
    torpedoes = main is not None and main.type.is_torpedo
    if craft.sheet.kind.flies:
        height = TORPEDO_HEIGHT if torpedoes else max(CRUISING_HEIGHT, target.height)
    if wanted is None:
        wanted = bands(view.options, main)[0] * 9 // 10 if main else view.options.move(craft.figures.speed) // 3
    reach, ahead = max(wanted, view.cm), helm.holding_on(view.options, target)
    # A warship may turn, and two captains who both took the other's course on trust would circle for ever.
    nimble = not torpedoes and target.sheet.speed * 2 >= craft.sheet.speed
    expected = (
        ahead.at((1 + whim(view, craft, 3)) / 4).along(whim(view, craft, 359), reach // 2) if nimble else ahead.end
    )
    gap = min(reach, craft.at.distance(expected) - view.cm)
    side = expected.bearing(craft.at)
    if torpedoes and target.nets:
        side = min(target.course, (target.course + 180) % 360, key=lambda end: abs(swing(side, end)))
    station = expected.along(side, gap)
    # A station on the wrong side of the land is no use, so he goes round to where the target is.
    masked = height <= 0 and (view.chart.is_land(station) or view.chart.land_between(station, expected))
    wish = Plot(toward=target.at if masked else station, height=height, gear=gear)
    return pilot.steer(
        craft, wish, _station_cost(view, craft, expected, reach, aimed, target if torpedoes and target.nets else None)
    )


def _station_cost(
    view: View, craft: Craft, expected: Point, reach: int, aimed: list[Weapon], netted: Contact | None
) -> Cost:
    """In metres: for being off the range, weapons that do not bear, land or nets in the way, and lying still."""
    total = sum(map(_punch, aimed))
    bearing = {arcs: sum(_punch(w) for w in aimed if not arcs.isdisjoint(w.arcs)) for arcs in set(ARCS_AT)}

    def cost(at: Point, course: int) -> float:
        toward, distance = at.bearing(expected), at.distance(expected)
        # Far off, what matters is to be pointing the right way for the next move.
        if not total or distance > 4 * reach:
            blind = abs(swing(course, toward)) / 180
        else:
            blind = 1 - bearing[ARCS_AT[(toward - course) % 360]] / total
        masked = view.chart.land_between(at, expected) + bool(netted and is_abeam(netted, toward)) / 2
        sitting = at == craft.at
        return abs(distance - reach) + (WRONG_ARC * blind + masked + sitting) * reach + HASTE * craft.at.distance(at)

    return cost
