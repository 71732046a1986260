"""What is wrong with a scenario, and where in it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from reprlib import repr as abridged
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect
from msgspec.structs import asdict, replace

from combat.rules.vector.options import Options
from combat.rules.vector.setup import Setup
from combat.scenarios.scenario import Damage, Path, Scenario, ShipEntry
from shipyard.rules.condition import tankage
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.profile import MountKind, Profile, numbered_mounts
from shipyard.rules.stores import stocked
from shipyard.rules.weapons import Weapon
from shipyard.stock import stock_designs
from tabletop.rules.hexes import Hex

FARTHEST_START = 10_000
FASTEST_START = 200
MOST_MOUNTS = 30_000
MOST_DAMAGE = 10**9
MOST_FAULTS = 20

_PLAIN = {
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`null`": "nothing",
    " | null": "",
    "Object missing required field": "This needs",
    "Object contains unknown field": "There is no key",
    "Invalid enum value": "There is no choice",
    ">=": "of at least",
    "<=": "of at most",
    "of length of": "with a length of",
}


class Fault(NamedTuple):
    path: Path
    cause: str

    def __str__(self) -> str:
        """Such as "… (at seat 1, ship 2, vector)"."""
        steps: list[str] = []
        for step in self.path:
            steps += [step] if isinstance(step, str) else [f"{steps.pop().removesuffix('s')} {step + 1}"]
        return self.cause + f" (at {', '.join(steps)})" * bool(steps)


class Faulty(ValueError):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(str(faults[0]))
        self.faults = faults


def shaped(data: Any) -> Scenario:
    """From parsed TOML or JSON. Every value is of the right kind, but may name something that is not there."""
    # msgspec's messages leave out the keys of a mapping, so these are tried one by one.
    for name, kind in ("designs", Design), ("crews", Crew):
        if isinstance(data, dict) and isinstance(data.get(name), dict):
            for key, value in data[name].items():
                _convert(value, kind, (name, key))
    scenario: Scenario = _convert(data, Scenario, ())
    return scenario


def _convert(data: Any, kind: type, base: Path) -> Any:
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        found = re.fullmatch(r"(.*?)(?: - at (`key` in )?`\$([^`]*)`)?", str(error), re.DOTALL)
        cause, in_key, place = found.groups("") if found else ("", "", "")
    steps = re.findall(r"\.(\w+)|\[(\d+)]", place.partition("[...]")[0])
    path: Path = tuple(key or int(index) for key, index in steps)
    expected = _expected(inspect.type_info(kind), path)
    if isinstance(expected, inspect.DictType):
        expected = expected.key_type if in_key else expected.value_type if "[...]" in place else expected
    if isinstance(expected, inspect.EnumType):
        cause += f"; there are {', '.join(str(choice.value) for choice in expected.cls)}"
    elif isinstance(expected, inspect.LiteralType):
        cause += f"; it can be {' or '.join(map(str, expected.values))}"
    elif isinstance(expected, inspect.StructType) and (stray := re.search(r"unknown field `(.*)`", cause)):
        cause += f"; there are {', '.join(field.name for field in expected.fields)}"
        path += (stray[1],)
    for words, plain in _PLAIN.items():
        cause = cause.replace(words, plain)
    raise Faulty(Fault(base + path, cause[:500]))


def _expected(kind: inspect.Type, path: Path) -> inspect.Type:
    if isinstance(kind, inspect.Metadata):
        return _expected(kind.type, path)
    if isinstance(kind, inspect.UnionType):
        return _expected(kind.types[0], path)
    if path and isinstance(kind, inspect.CollectionType):
        return _expected(kind.item_type, path[1:])
    if path and isinstance(kind, inspect.StructType):
        fields = {field.name: field.type for field in kind.fields}
        return _expected(fields.get(str(path[0]), inspect.AnyType()), path[1:])
    return kind


def checked(scenario: Scenario) -> Scenario:
    if found := faults(scenario):
        raise Faulty(*found)
    return scenario


def faults(scenario: Scenario) -> list[Fault]:
    """The rules can judge only once every design and crew has been found."""
    return list(islice(_value_faults(scenario), MOST_FAULTS)) or list(islice(_rule_faults(scenario), MOST_FAULTS))


def _value_faults(scenario: Scenario) -> Iterator[Fault]:
    spellings: dict[str, str] = {}
    for nth, side in enumerate(seat.plan.side for seat in scenario.seats):
        if (first := spellings.setdefault(" ".join(side.casefold().split()), side)) != side:
            yield Fault(("seats", nth, "side"), f"“{side}” and “{first}” would be enemies. Spell them alike")
    mounts = 0
    for path, _, ship in scenario.ships():
        yield from (Fault((*path, key), cause) for key, cause in _ship_faults(scenario, ship))
        if design := scenario.design(ship):
            profile = profile_of(design)
            if (ship.cargo or 0) > profile.cargo:
                yield Fault((*path, "cargo"), f"Its hold takes at most {profile.cargo:,} tons")
            mounts += sum(run.count for run in profile.mounts)
            yield from (Fault((*path, "damage", key), cause) for key, cause in _damage_faults(ship.damage, profile))
    if mounts > MOST_MOUNTS:
        yield Fault((), f"A scenario may have at most {MOST_MOUNTS:,} turrets and bays, and this has {mounts:,}")
    for name, places in ("worlds", [w.at for w in scenario.worlds]), ("goals", [g.at for g in scenario.goals]):
        for nth, at in enumerate(places):
            yield from (Fault((name, nth, key), cause) for key, cause in _too_far(at))


def _too_far(at: Hex) -> Iterator[tuple[str, str]]:
    if at.length > FARTHEST_START:
        yield "at", f"This may be at most {FARTHEST_START:,} hexes from the centre of the map"


def _ship_faults(scenario: Scenario, ship: ShipEntry) -> Iterator[tuple[str, str]]:
    if not scenario.design(ship):
        designs = ", ".join([*scenario.designs, *stock_designs()])
        yield "design", f"There is no design “{ship.design}”; there are {designs}"
    if ship.crew not in (crews := [*scenario.crews, *Quality]):
        yield "crew", f"There is no crew “{ship.crew}”; there are {', '.join(crews)}"
    yield from _too_far(ship.at)
    if ship.vector.length > FASTEST_START:
        yield "vector", f"A ship may start at a speed of at most {FASTEST_START} hexes a round"


def _numbers(value: Any) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)


def _damage_faults(damage: Damage, profile: Profile) -> Iterator[tuple[str, str]]:
    for key, value in msgspec.to_builtins(damage).items():
        if not all(0 <= number <= MOST_DAMAGE for number in _numbers(value)):
            yield key, f"Damage is counted from 0 to {MOST_DAMAGE:,}"
    for key, most in {"fuel_lost": tankage(profile), "wounded": profile.aboard, "dropped": profile.deadfall}.items():
        if getattr(damage, key) > most:
            yield key, f"For this ship it is at most {most:,}"
    for system, steps in damage.lowered.items():
        if steps > getattr(profile, system):
            yield "lowered", f"Its {system.label} is only {getattr(profile, system)}"
    if not all(hit.losses and all(count for _, count in hit.losses) for hit in damage.weapon_losses):
        yield "weapon_losses", "Each hit must take something from a mount"
    mounts = numbered_mounts(profile)
    struck = [(hit.weapon, number) for hit in damage.weapon_losses for number, _ in hit.losses]
    spent = [(weapon, number) for weapon, by_mount in damage.fired.items() for number in by_mount]
    for key, named in ("weapon_losses", struck), ("fired", spent):
        for weapon, number in named:
            if number not in mounts or weapon not in mounts[number].weapons:
                yield key, f"It has no {weapon.replace('_', ' ')} in mount {abridged(number)}"
                return
    full = stocked(profile)
    for store, drawn in damage.drawn.items():
        if store not in range(len(full)) or any(count > full[store].get(load, 0) for load, count in drawn.items()):
            yield "drawn", f"Store {abridged(store)} does not hold so much"
    if not set(damage.stopped) <= set(range(1, len(full))):
        yield "stopped", f"It has {len(full) - 1} magazines"
    lost = Counter[tuple[Weapon, int]]()
    for hit in damage.weapon_losses:
        for number, count in hit.losses:
            lost[hit.weapon, number] += count
    for (weapon, number), count in lost.items():
        mount = mounts[number]
        if count > (mount.weapons.count(weapon) if mount.kind is MountKind.TURRET else mount.factor):
            yield "weapon_losses", f"Mount {number} cannot lose so much"
    for weapon, number in spent:
        mount = mounts[number]
        if damage.fired[weapon][number] > mount.shots * (mount.launchers or mount.weapons.count(weapon)):
            yield "fired", f"Mount {number} does not hold so much"


def _rule_faults(scenario: Scenario) -> Iterator[Fault]:
    """The rules name one fault, and not its place. So the scenario is put to them a part at a time."""
    with suppress(ValueError):
        scenario.setup()
        return
    try:
        bare = replace(scenario, worlds=(), goals=(), lessons=(), options=Options()).setup()
    except ValueError as error:
        yield Fault(_subject(scenario, str(error)), str(error))
        return
    trials: dict[Path, dict[str, Any]] = {("options",): {"options": scenario.options}}
    trials |= {("lessons", nth): {"lessons": (lesson,)} for nth, lesson in enumerate(scenario.lessons)}
    for nth in range(len(scenario.worlds)):
        if cause := _objection(bare, worlds=scenario.worlds[: nth + 1]):
            yield Fault(("worlds", nth), cause)
            break
    else:
        trials |= {("goals", n): {"goals": (goal,), "worlds": scenario.worlds} for n, goal in enumerate(scenario.goals)}
    yield from (Fault(path, cause) for path, parts in trials.items() if (cause := _objection(bare, **parts)))


def _objection(setup: Setup, **parts: Any) -> str | None:
    try:
        Setup(**asdict(setup) | parts)
    except ValueError as error:
        return str(error)
    return None


def _subject(scenario: Scenario, cause: str) -> Path:
    """The seat or ship that a sentence of the rules is about. Of two namesakes it is the later."""
    seats = {("seats", nth): seat.name for nth, seat in enumerate(scenario.seats)}
    ships = {path: ship.name for path, _, ship in scenario.ships()}
    about: list[tuple[int, Path]] = [(99, path) for path, name in seats.items() if cause == f"{name} has no ship"]
    about += [(99, path) for path, name in ships.items() if cause.endswith(f" ships named {name}")]
    about += [(len(name), path) for path, name in ships.items() if cause.startswith(f"{name} ")]
    return max(about)[1] if about else ("seats",)
