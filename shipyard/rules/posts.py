"""The crew sheet: the posts that a ship has, after "Starships and Space Combat", and who fills them."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from shipyard.rules.crew import Crew, Skill
from shipyard.rules.design import Design
from shipyard.rules.digits import counted
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.profile import MountKind
from shipyard.rules.sheet import sheet_of
from shipyard.rules.weapons import Weapon

LAUNCHED = {Weapon.MISSILE, Weapon.SAND}


class _Need(NamedTuple):
    section: str
    skill: Skill
    reason: str
    required: bool = False
    wanted: int = 1


class Post(Struct, frozen=True, kw_only=True):
    section: str
    skill: Skill
    reason: str
    required: bool
    """Otherwise it is advised."""
    wanted: int
    named: tuple[str, ...]
    """Those who have the skill, best first."""
    short: int
    level: int
    high_guard_level: int


class CrewSheet(Struct, frozen=True, kw_only=True):
    posts: tuple[Post, ...]
    problems: tuple[str, ...]
    advice: tuple[str, ...]


def _gunners(design: Design) -> Iterator[_Need]:
    """A mixed turret wants both skills. Ruling: sand goes with missiles, and every other weapon with lasers."""
    mounts = profile_of(design).mounts
    beams = sum(run.count for run in mounts if set(run.weapons) - LAUNCHED)
    launchers = sum(run.count for run in mounts if set(run.weapons) & LAUNCHED)
    place = "turret" if all(run.kind is MountKind.TURRET for run in mounts) else "mount"
    if beams:
        yield _Need("Weapons", Skill.GUNNER_LASER, f"{counted(beams, place)} with beams", wanted=beams)
    if launchers:
        yield _Need("Weapons", Skill.GUNNER_MISSILE, f"{counted(launchers, place)} with launchers", wanted=launchers)


def _needs(design: Design) -> Iterator[_Need]:
    ship = sheet_of(design).figures
    if design.small_craft:
        yield _Need("Bridge", Skill.PILOT_SMALL_CRAFT, "To fly the craft", required=True)
        yield _Need("Bridge", Skill.SENSORS, "To find other ships")
        yield from _gunners(design)
        return

    yield _Need("Bridge", Skill.PILOT, "To fly the ship", required=bool(ship.jump or ship.maneuver))
    if ship.jump:
        yield _Need("Bridge", Skill.ASTROGATION, "To plot a jump", required=True)
    yield _Need("Bridge", Skill.SENSORS, "To find other ships")
    yield _Need("Bridge", Skill.COMMUNICATIONS, "To hail and be hailed")
    yield _Need("Bridge", Skill.COMPUTER_OPERATIONS, "To run the computer")
    if ship.meson_screen or ship.nuclear_damper or ship.black_globe:
        yield _Need("Bridge", Skill.FORCE_FIELD, "To work the screens")
    if ship.batteries:
        yield from (_Need("Bridge", skill, "To command in battle") for skill in (Skill.LEADERSHIP, Skill.TACTICS))
    for skill in (Skill.COMPUTER_PROGRAMMING, Skill.ELECTRONICS_REPAIR):
        yield _Need("Bridge", skill, "Upkeep far from port")

    yield _Need("Engineering", Skill.ENGINEERING, "Damage control")
    for number, mechanic, engineer, part in (
        (ship.jump, Skill.MECHANIC_JUMP, Skill.ENGINEER_JUMP, "jump drive"),
        (ship.maneuver, Skill.MECHANIC_MANEUVER, Skill.ENGINEER_MANEUVER, "maneuver drive"),
        (ship.power_plant, Skill.MECHANIC_POWER, Skill.ENGINEER_POWER, "power plant"),
    ):
        if number:
            yield _Need("Engineering", mechanic, f"To run the {part}", required=mechanic is Skill.MECHANIC_JUMP)
            yield _Need("Engineering", engineer, f"To keep the {part} in long service")
    yield _Need("Engineering", Skill.MACHINIST, "To make spare parts")

    yield from _gunners(design)

    patients = "passengers" if ship.passengers else "low berths" if ship.low_berths else ""
    if patients or ship.jump:
        reason = f"The ship has {patients}" if patients else "A jump is a week without help"
        yield _Need("Medical", Skill.PHYSICIAN, reason, required=bool(patients))
        yield from (_Need("Medical", skill, reason) for skill in (Skill.DIAGNOSIS, Skill.SURGERY))

    if design.craft:
        for skill in (Skill.PILOT_SMALL_CRAFT, Skill.ENGINEERING_SMALL_CRAFT, Skill.MECHANIC_SMALL_CRAFT):
            yield _Need("Other", skill, "The ship carries craft")
    if ship.cargo:
        yield from (_Need("Other", skill, "The ship has a hold") for skill in (Skill.FREIGHT_HANDLING, Skill.MERCHANT))
    if ship.passengers:
        yield from (_Need("Other", s, "The ship has passengers") for s in (Skill.DIPLOMACY, Skill.SAVOIR_FAIRE))


def _post(need: _Need, crew: Crew) -> Post:
    able = sorted((p for p in crew.people if p.level(need.skill)), key=lambda person: -(person.level(need.skill) or 0))
    return Post(
        **need._asdict(),
        named=tuple(person.name for person in able),
        short=max(0, need.wanted - len(able)) if crew.named_only else 0,
        level=crew.skill(need.skill),
        high_guard_level=crew.high_guard_level(need.skill),
    )


def crew_sheet(crew: Crew, design: Design) -> CrewSheet:
    posts = tuple(_post(need, crew) for need in _needs(design))
    problems = tuple(f"Nobody aboard has {post.skill.label}." for post in posts if post.short and post.required)
    people, needed = len(crew.people), sheet_of(design).figures.crew
    advice = []
    if crew.named_only and people < needed:
        advice.append(
            f"The ship is built for a crew of {needed:,}, and this one is {needed - people:,} short. "
            "In battle, each task past the first costs a person 2 on every check."
        )
    elif people > needed:
        advice.append(f"The ship is built for a crew of {needed:,}, and this one has {people - needed:,} more.")
    return CrewSheet(posts=posts, problems=problems, advice=tuple(advice))
