"""Missile magazines, ready shots and loaders, after "Missile Magazines" by Joseph Kimball."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product

from msgspec import Struct

from shipyard.rules.design import Bays, Design, Magazine, Options, Turrets
from shipyard.rules.digits import counted, tidy, times
from shipyard.rules.grouping import default_grouping
from shipyard.rules.hull import armor_price, armor_tons
from shipyard.rules.ledger import Advice, Entries, Problem, Section, line, whole
from shipyard.rules.profile import TURRET_SHOTS
from shipyard.rules.weapons import BAY_WEAPONS, LONG_MISSILE_STEPS, Weapon

CRADLE = Decimal("0.075")
LARGE_CRADLE = Decimal("0.6")
LARGE_MISSILE_RATIO = Decimal("7.84")
BAY_COUCHES = Decimal("0.5")
LAUNCHER = Decimal("0.5")
LARGE_LAUNCHER = Decimal(4)

BASE_TONS = 5
BASE_PRICE = 5
CRADLE_PRICE = Decimal("0.0001")
APPENDIX_TURRET_CRADLE_PRICE = Decimal("0.005")
# Both tons and MCr.
PER_TURRET = {"main_text": Decimal("0.25"), "appendix": Decimal("0.5")}
TONS_TO_A_HAND = 100


class Magazines(Struct, frozen=True, kw_only=True):
    """A run of like magazines. The figures are for each."""

    field: str
    count: int
    launchers: int
    """None of a supply magazine's missiles are for the ship's own launchers, so it has 0."""
    rounds: int
    for_bays: bool
    armor: int
    high_explosive: int
    nuclear: int
    sand: int
    tons: Decimal
    price: Decimal
    crew: int
    bombards: bool


def cradle_tons(options: Options, for_bays: bool) -> Decimal:
    return LARGE_CRADLE if for_bays and options.bay_missiles == "larger" else CRADLE


def bay_launchers(factor: int, tech_level: int, options: Options) -> int:
    if options.bay_launchers == "two":
        return 2
    launchers = LONG_MISSILE_STEPS[max(0, min(factor, 9) - 1 - (tech_level >= 13))]
    return max(1, round(launchers / LARGE_MISSILE_RATIO)) if options.bay_missiles == "larger" else launchers


def bay_shots(tons: int, launchers: int, options: Options) -> int:
    """The rounds that fit in the bay itself."""
    launcher = LARGE_LAUNCHER if options.bay_missiles == "larger" else LAUNCHER
    room = tons - BAY_COUCHES - launchers * launcher
    return max(TURRET_SHOTS, int(room // (launchers * cradle_tons(options, for_bays=True))))


def launchers_in(design: Design, run: Turrets | Bays) -> int:
    """In each turret or bay of a run."""
    if isinstance(run, Turrets):
        return run.weapons.count(Weapon.MISSILE)
    if run.weapon is not Weapon.MISSILE:
        return 0
    return bay_launchers(BAY_WEAPONS[run.weapon, run.tons].factor(design.tech_level), design.tech_level, design.options)


def ready_shots(design: Design, run: Turrets | Bays) -> int:
    launchers = launchers_in(design, run)
    return bay_shots(run.tons, launchers, design.options) if isinstance(run, Bays) and launchers else TURRET_SHOTS


def loaders(design: Design, run: Turrets | Bays) -> int:
    launchers = launchers_in(design, run)
    if not run.loaders or (isinstance(run, Turrets) and run.magazine):
        return 0
    if isinstance(run, Turrets):
        return whole(launchers * run.count, 3)
    return run.count * (2 * launchers if design.options.bay_missiles == "larger" else whole(launchers, 3))


def explosion_modifier(armor: int) -> int:
    """To the second critical roll that a loaded magazine brings on."""
    return min(0, armor - 12)


def vaporized_throws(armor: int) -> int:
    """Of 36, when critical hit 11 finds a loaded magazine: the second roll comes to 2 or less."""
    return sum(sum(dice) + explosion_modifier(armor) <= 2 for dice in product(range(1, 7), repeat=2))


def _built(
    design: Design,
    field: str,
    count: int,
    magazine: Magazine,
    *,
    launchers: int,
    turrets: int,
    for_bays: bool,
    ready: int,
) -> Magazines:
    options, to_a_round = design.options, max(1, launchers)
    cradles, cradle = to_a_round * magazine.rounds, cradle_tons(options, for_bays)
    feeds = turrets * PER_TURRET[options.magazine_prices]
    cradle_price = CRADLE_PRICE
    if options.magazine_prices == "appendix":
        cradle_price = cradle if for_bays else APPENDIX_TURRET_CRADLE_PRICE
    inside = BASE_TONS + cradles * cradle + feeds
    armor = armor_tons(magazine.armor, design.tech_level, inside)
    nuclear = min(magazine.nuclear, magazine.rounds)
    sand = min(magazine.sand, magazine.rounds - nuclear)
    to_fire = magazine.rounds - sand + (ready if options.ready_shots_bombard else 0)
    return Magazines(
        field=field,
        count=count,
        launchers=launchers,
        rounds=magazine.rounds,
        for_bays=for_bays,
        armor=magazine.armor,
        high_explosive=(magazine.rounds - nuclear - sand) * to_a_round,
        nuclear=nuclear * to_a_round,
        sand=sand * to_a_round,
        tons=tidy(inside + armor),
        price=tidy(BASE_PRICE + cradles * cradle_price + feeds + armor_price(magazine.armor, armor)),
        crew=whole(inside + armor, TONS_TO_A_HAND),
        bombards=launchers > 0 and to_fire >= options.bombardment_rounds,
    )


def runs(design: Design) -> Iterator[tuple[str, Turrets | Bays]]:
    """Each run of bays or turrets, under its path in the design."""
    yield from ((f"bays.{index}", run) for index, run in enumerate(design.bays))
    yield from ((f"turrets.{index}", run) for index, run in enumerate(design.turrets))


def _supply(design: Design) -> Iterator[tuple[str, int, Magazine, bool]]:
    for index, held in enumerate(design.supply_magazines):
        magazine = Magazine(rounds=held.missiles, nuclear=held.nuclear, sand=held.sand, armor=held.armor)
        yield f"supply_magazines.{index}", held.count, magazine, held.for_bays


def magazines(design: Design) -> Iterator[Magazines]:
    for field, run in runs(design):
        if not (run.magazine and (launchers := launchers_in(design, run))):
            continue
        for_bays, ready = isinstance(run, Bays), ready_shots(design, run)
        to_a_battery = 1 if for_bays else default_grouping(design)[Weapon.MISSILE].turrets
        full, rest = divmod(run.count, to_a_battery)
        for count, mounts in ((full, to_a_battery), (1, rest)):
            if count and mounts:
                yield _built(
                    design,
                    field,
                    count,
                    run.magazine,
                    launchers=launchers * mounts,
                    turrets=0 if for_bays else mounts,
                    for_bays=for_bays,
                    ready=ready,
                )
    for field, count, magazine, for_bays in _supply(design):
        yield _built(design, field, count, magazine, launchers=0, turrets=0, for_bays=for_bays, ready=0)


def _remarks(design: Design, field: str, magazine: Magazine, for_bays: bool) -> Entries:
    if (over := magazine.nuclear + magazine.sand - magazine.rounds) > 0:
        yield Problem(field, f"The nuclear missiles and sand come to {over:,} more than the magazine holds.")
    if magazine.sand and not design.options.sand_in_magazines:
        yield Problem(field, "Sand goes in a magazine only where the referee's option allows it.")
    elif magazine.sand and cradle_tons(design.options, for_bays) != CRADLE:
        yield Problem(field, "A magazine holds one size, and sand canisters are the size of turret missiles.")
    if (over := magazine.armor - design.tech_level) > 0:
        yield Problem(field, f"Magazine armour may not pass the tech level: it is {over} too high.")


def entries(design: Design) -> Entries:
    for built in magazines(design):
        name = f"Magazine of {counted(built.rounds, 'round')} for {counted(built.launchers, 'launcher')}"
        if not built.launchers:
            name = f"Supply magazine for {counted(built.rounds, 'bay missile' if built.for_bays else 'missile')}"
        name += f", armour {built.armor}" if built.armor else ""
        yield line(Section.WEAPONS, times(built.count, name), built.tons * built.count, built.price * built.count)
    for field, run in runs(design):
        if not launchers_in(design, run):
            if run.magazine or run.loaders:
                yield Advice(field, "Magazines and loaders serve missile launchers only, so these are left out.")
        elif run.magazine:
            yield from _remarks(design, field, run.magazine, isinstance(run, Bays))
            if run.loaders and isinstance(run, Turrets):
                yield Problem(field, "A turret that a magazine feeds takes no loaders.")
    for field, _, magazine, for_bays in _supply(design):
        yield from _remarks(design, field, magazine, for_bays)
