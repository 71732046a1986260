"""One weapon against one target: whether it can fire, and at what odds. The preview and the roll both use it."""

from functools import lru_cache

from combat.rules.checks import Odds
from combat.rules.surface import house
from combat.rules.surface.chart import Chart
from combat.rules.surface.contacts import Contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.damage import thinnest
from combat.rules.surface.geometry import slant, swing
from combat.rules.surface.offers import Aim, Coverage, DropChoice
from combat.rules.surface.options import HEIGHT_CM, Options
from combat.rules.surface.orders import Load
from combat.rules.surface.tasks import BEST_SHOT, Difficulty, task
from shipyard.rules.vessels.figures import full_penetration, range_bands
from shipyard.rules.vessels.vessel import Arc, Kind, Weapon, WeaponType

BANDS = ("short", "medium", "long", "extreme")
ARCS = {Arc.BOW: (315, 45), Arc.STARBOARD: (45, 135), Arc.STERN: (135, 225), Arc.PORT: (225, 315)}
AERIAL_STEP = 10 * HEIGHT_CM
NETS_STOP = 12
GUNS = (WeaponType.GUN, WeaponType.SMALL_ARMS)
DROPPED = (WeaponType.BOMB, WeaponType.DEPTH_BOMB)

ARCS_AT = [
    frozenset(arc for arc, (start, end) in ARCS.items() if (bearing - start) % 360 <= (end - start) % 360)
    for bearing in range(360)
]


@lru_cache(maxsize=4096)
def _bands(weapon: Weapon, large_scale: bool) -> tuple[int, ...]:
    return tuple(map(Options(large_scale=large_scale).reach, range_bands(weapon)))


def bands(options: Options, weapon: Weapon) -> tuple[int, ...]:
    return _bands(weapon, options.large_scale)


def coverage(options: Options, weapon: Weapon) -> Coverage:
    reach = [] if weapon.type in DROPPED else list(bands(options, weapon))
    return Coverage(arcs=[ARCS[arc] for arc in weapon.arcs], bands=reach)


def is_plunging(craft: Craft, band: str | None) -> bool:
    return craft.sheet.kind.flies or band in BANDS[2:]


def is_abeam(target: Contact, bearing: int) -> bool:
    return house.END_ON < abs(swing(target.course, bearing)) < 180 - house.END_ON


def is_too_slow(weapon: Weapon, target: Contact) -> bool:
    """House: a gun that is laid for ships cannot follow an aircraft."""
    return target.sheet.kind is Kind.AIRCRAFT and weapon.type is WeaponType.GUN and not weapon.high_angle


def catches(weapon: Weapon, set_for: int, depth: int) -> bool:
    return abs(set_for - depth) <= 2 * weapon.burst


class Line:
    """What all of a vessel's weapons have in common against one target."""

    def __init__(self, chart: Chart, options: Options, craft: Craft, target: Contact) -> None:
        self.options, self.craft, self.target = options, craft, target
        self.level = craft.at.distance(target.at)
        self.rise = target.height - craft.height
        self.bearing = craft.at.bearing(target.at) if self.level else craft.course
        self.passed = craft.passes.get(target.id)
        self.overhead = self.passed is not None and self.passed.miss <= options.cm
        self.chart, self.land = chart, chart.land_between(craft.at, target.at)
        # An aircraft that ends where it began has been circling.
        speed = target.sheet.speed if target.sheet.kind is Kind.AIRCRAFT else target.speed
        self.speed = house.speed_modifier(speed)

    def aim(self, nth: int, depth: int | None = None) -> Aim:
        craft, target, weapon = self.craft, self.target, self.craft.sheet.weapons[nth]
        torpedo = weapon.type.is_torpedo
        # Ruling: two that passed within a centimetre may fire as they passed.
        close = self.overhead and not torpedo
        distance = self.level if torpedo else slant(0 if close else self.level, self.rise)
        if why_not := self._bar(weapon, close, torpedo):
            return Aim(weapon=nth, target=target.id, range=distance, why_not=why_not)
        if weapon.type is WeaponType.DEPTH_BOMB:
            return self._depth_bomb(nth, weapon, -target.height if depth is None else depth)
        limits = bands(self.options, weapon)
        if distance > limits[-1]:
            return Aim(weapon=nth, target=target.id, range=distance, why_not="Out of range")
        band = level = next(band for band, limit in enumerate(limits) if distance <= limit)
        size, nets, penetration = target.size, False, full_penetration(weapon)
        if torpedo:
            level += -(-max(0, craft.height) // AERIAL_STEP)
            if level > Difficulty.IMPOSSIBLE:
                return Aim(weapon=nth, target=target.id, range=distance, why_not="Too high to drop at this range")
            abeam = is_abeam(target, self.bearing)
            size, nets = size if abeam else int(size / 2), abeam and target.nets
        elif weapon.type in GUNS:
            penetration = house.gun_penetration(penetration, band)
        armor = target.sheet.armor
        sights = -craft.condition.vision_aids_lost
        return Aim(
            weapon=nth,
            target=target.id,
            range=distance,
            band=BANDS[band],
            odds=task(
                craft.sheet.quality, level, BEST_SHOT, size=size, speed=self.speed, sights=sights, referee=craft.favour
            ),
            penetration=penetration,
            pierces=penetration
            > (armor.belt if torpedo else thinnest(armor, plunging=is_plunging(craft, BANDS[band]))),
            nets=nets,
        )

    def _bar(self, weapon: Weapon, close: bool, torpedo: bool) -> str | None:
        craft, target, kind = self.craft, self.target, weapon.type
        if craft.is_cut_off and target.id not in craft.sights:
            return "It has not spotted this target itself"
        if craft.submerged and not torpedo and kind is not WeaponType.MISSILE:
            return "It is under water"
        if kind is WeaponType.DEPTH_BOMB:
            if target.height >= 0:
                return "The target is not under water"
            near = self.passed and self.passed.miss <= max(self.options.cm, 2 * weapon.burst)
            return None if near else "It did not pass over the target"
        if target.height < 0 and kind is not WeaponType.GUIDED_TORPEDO:
            return "The target is under water"
        if kind is WeaponType.BOMB:
            if self.rise >= 0:
                return "The target is not below"
            return None if close or self.level <= bands(self.options, weapon)[0] else "It did not pass over the target"
        if torpedo and target.height > 0:
            return "The target is in the air"
        if torpedo and self.chart.is_land(target.at):
            return "The target is on land"
        if torpedo and craft.height > 0 and self.chart.is_land(craft.at):
            return "It is over land"
        if not close and ARCS_AT[(self.bearing - craft.course) % 360].isdisjoint(weapon.arcs):
            return "Out of its arc"
        if self.land and not close and (torpedo or max(craft.height, target.height) <= 0):
            return "Land is in the way"
        if is_too_slow(weapon, target):
            return "Only a high-angle gun can follow an aircraft"
        if kind is WeaponType.GUN and not weapon.high_angle and self.rise > max(self.level, HEIGHT_CM):
            return "The target is too steeply above"
        return None

    def _depth_bomb(self, nth: int, weapon: Weapon, set_for: int) -> Aim:
        target = self.target
        least, most = target.layer or (-target.height, -target.height)
        caught = [catches(weapon, set_for, depth) for depth in range(least, most + 1, HEIGHT_CM)]
        penetration = full_penetration(weapon)
        return Aim(
            weapon=nth,
            target=target.id,
            range=self.passed.miss if self.passed else 0,
            odds=Odds(sum(caught) / len(caught), 0, {}),
            penetration=penetration,
            pierces=penetration > target.sheet.armor.belt,
        )


def drop(options: Options, craft: Craft, load: Load, target: Contact) -> DropChoice | None:
    """A D20 less the difference in height, on a vessel that it passed directly over."""
    passed, stock = (
        craft.passes.get(target.id),
        craft.figures.spikes if load is Load.SPIKES else craft.figures.liquid_fire,
    )
    if not (stock and passed and passed.miss <= options.cm and passed.above > 0 and target.height >= 0):
        return None
    fall = passed.above // HEIGHT_CM
    most = 20 - fall
    return (
        DropChoice(load=load, target=target.id, odds=Odds(most / 20, 0, {"height": -fall}), most=most)
        if most > 0
        else None
    )
