"""A ship's batteries for one round, gathered into banks of like ones.

Sister ships take the same losses in the same order, so nearly every ship finds its answer already worked out.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from combat.rules.laying import BAY_CREW, Allowance, Declared, part_of_bay
from combat.rules.line.orders import BatteryOrder
from shipyard.rules import ammunition
from shipyard.rules.batteries import Armament, Battery, armament, why_fixed
from shipyard.rules.condition import Condition, System, Wreckage, plant_lost
from shipyard.rules.manning import FIRE_CONTROL, man
from shipyard.rules.profile import MountKind, Profile
from shipyard.rules.weapons import BEAMS, DEFENSIVE, Weapon

_FIRE_CONTROL = Wreckage.FIRE_CONTROL
# When power is short it goes to the biggest mounts first.
_FIRST = {MountKind.SPINAL: 0, MountKind.BAY: 1, MountKind.TURRET: 2}


class Drill(NamedTuple):
    """The part of a doctrine that decides what the batteries are."""

    grouping: tuple[tuple[Weapon, int], ...] = ()
    by_hand: tuple[BatteryOrder, ...] = ()
    racks_cast_sand: bool = False
    split: int = 1


USUAL = Drill()


class Bank(NamedTuple):
    weapon: Weapon
    factor: int
    batteries: tuple[Declared, ...]


class Laid:
    """`declared` begins with the `by_hand` batteries that were aimed by hand."""

    __slots__ = ("aimed", "attack", "by_hand", "counts", "declared", "guards", "regrouped")

    def __init__(self, declared: Sequence[Declared], by_hand: int, regrouped: tuple[Battery, ...]) -> None:
        self.declared = declared
        self.by_hand = by_hand
        self.regrouped = regrouped
        """The batteries that are not in the default grouping."""
        self.aimed = [battery for battery in declared[:by_hand] if battery.factor and battery.target]
        self.attack = [bank for bank in _banks(declared[by_hand:]) if bank.weapon not in DEFENSIVE]
        every = _banks(declared)
        self.counts = tuple((bank.weapon, bank.factor, len(bank.batteries)) for bank in every)
        guards = (bank for bank in every if bank.weapon in DEFENSIVE or bank.weapon in BEAMS)
        # Sand is counted, and alone stops beams, so it is the last to be spent on missiles.
        self.guards = sorted(guards, key=lambda b: (b.weapon is Weapon.SAND, b.weapon in BEAMS, -b.factor))


def _banks(declared: Iterable[Declared]) -> list[Bank]:
    like: dict[tuple[Weapon, int], list[Declared]] = {}
    for battery in declared:
        if battery.factor:
            like.setdefault((Weapon.SAND if battery.sand else battery.weapon, battery.factor), []).append(battery)
    return [Bank(weapon, factor, tuple(batteries)) for (weapon, factor), batteries in like.items()]


def fully_loaded(profile: Profile, condition: Condition, drill: Drill = USUAL, diverted: int = 0) -> Laid:
    """As if no launcher were empty. `diverted` is the power plant numbers that are kept from the weapons."""
    if drill is not USUAL:
        drill = _allowed(profile, condition, drill)
    lost = min(profile.power_plant, plant_lost(profile, condition) + diverted)
    sand = ammunition.loose_sand(profile, condition) if drill.racks_cast_sand else 0
    return _laid(armament(profile, condition), drill, lost, _FIRE_CONTROL in condition.wreckage, sand)


def lay(profile: Profile, condition: Condition, drill: Drill = USUAL, diverted: int = 0) -> Laid:
    laid = fully_loaded(profile, condition, drill, diverted)
    if condition.fired and laid.declared:
        arms = armament(profile, condition)
        for weapon in condition.fired if _FIRE_CONTROL not in condition.wreckage else ():
            if short := ammunition.short_mounts(arms, condition, weapon):
                laid = _short_of(laid, arms, weapon, short)
    return laid


def _allowed(profile: Profile, condition: Condition, drill: Drill) -> Drill:
    """A weapon that cannot be regrouped just now keeps only those batteries that are default ones."""
    arms = armament(profile, condition)
    free = {weapon for weapon in arms.built if not why_fixed(profile, condition, weapon)}
    by_hand = (
        replace(order, turrets=turrets)
        for order in drill.by_hand
        if (turrets := tuple(sorted(n for n in order.turrets if arms.left.get(order.weapon, {}).get(n))))
        and (order.weapon in free or Battery(order.weapon, turrets) in arms.default)
    )
    return drill._replace(grouping=tuple(pair for pair in drill.grouping if pair[0] in free), by_hand=tuple(by_hand))


def _grouped(arms: Armament, drill: Drill) -> list[Battery]:
    """Those that are not aimed by hand."""
    sizes = dict(drill.grouping)
    batteries = [battery for battery in arms.default if battery.weapon not in sizes]
    batteries += [battery for weapon, size in drill.grouping for battery in arms.split(weapon, size)]
    if taken := {(order.weapon, number) for order in drill.by_hand for number in order.turrets}:
        batteries = [Battery(b.weapon, tuple(n for n in b.turrets if (b.weapon, n) not in taken)) for b in batteries]
    return sorted((battery for battery in batteries if battery.turrets), key=lambda b: _FIRST[arms.kind(b)])


@lru_cache(maxsize=2048)
def _laid(arms: Armament, drill: Drill, plant_lost: int, fire_control_out: bool, sand: int) -> Laid:
    batteries = [Battery(order.weapon, order.turrets) for order in drill.by_hand] + _grouped(arms, drill)
    targets = [order.target for order in drill.by_hand] + [None] * (len(batteries) - len(drill.by_hand))
    posts = man(arms, batteries, [None] * len(batteries))
    condition = Condition(
        weapon_losses=arms.losses,
        lowered={System.POWER_PLANT: plant_lost},
        wreckage=(Wreckage.FIRE_CONTROL,) * fire_control_out,
    )
    allowance = Allowance(arms.profile, condition, canisters=sand)
    declared = [
        allowance.lay(
            Declared(
                weapon=battery.weapon,
                turrets=battery.turrets,
                post=posts.get(nth),
                target=target,
                sand=drill.racks_cast_sand and not target and _is_rack(arms, battery),
            )
        )
        for nth, (battery, target) in enumerate(zip(batteries, targets, strict=True))
    ]
    if drill.split > 1:
        idle_gunners = arms.profile.fire_control - sum(post == FIRE_CONTROL for post in posts.values())
        declared[len(drill.by_hand) :] = _split(arms, declared[len(drill.by_hand) :], drill.split, idle_gunners)
    usual = set(arms.default) if drill.grouping or drill.by_hand else None
    return Laid(declared, len(drill.by_hand), tuple(b for b in batteries if b not in usual) if usual else ())


def _is_rack(arms: Armament, battery: Battery) -> bool:
    return battery.weapon is Weapon.MISSILE and arms.is_turret(battery.turrets[0])


def _split(arms: Armament, declared: Sequence[Declared], wanted: int, idle_gunners: int) -> Iterator[Declared]:
    """Each part of a bay needs a gunner: its own crew, and then those who are idle at fire control."""
    for battery in declared:
        if battery.weapon is not Weapon.MISSILE or arms.is_turret(battery.turrets[0]) or not battery.factor:
            yield battery
            continue
        parts = min(wanted, battery.weapons, BAY_CREW + idle_gunners)
        idle_gunners -= max(0, parts - BAY_CREW)
        for part in range(parts):
            missiles, factor = part_of_bay(battery, part, parts)
            yield replace(battery, weapons=missiles, factor=factor, part=parts > 1)


@lru_cache(maxsize=1024)
def _short_of(laid: Laid, arms: Armament, weapon: Weapon, short: tuple[tuple[int, int], ...]) -> Laid:
    """Launchers draw no power, so their being empty changes nothing for any other weapon."""
    allowance = Allowance(arms.profile, Condition(weapon_losses=arms.losses, fired={weapon: dict(short)}))
    empty = {number for number, _ in short}

    def again(battery: Declared) -> Declared:
        if battery.part:
            return replace(battery, factor=0, why_idle=Allowance.EMPTY) if battery.turrets[0] in empty else battery
        return allowance.lay(battery) if battery.weapon is weapon and not battery.sand else battery

    return Laid([again(battery) for battery in laid.declared], laid.by_hand, laid.regrouped)
