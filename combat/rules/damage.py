"""Rolling on the damage tables, and what each result does to a ship's condition."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.damage_tables import Effect, Table, look_up
from shipyard.rules.ammunition import LOADS
from shipyard.rules.batteries import Armament, Battery, Column, after_loss, armament
from shipyard.rules.condition import SCREENS, Condition, System, WeaponLoss, Wreckage, rating, tankage
from shipyard.rules.magazines import explosion_modifier
from shipyard.rules.profile import MountKind, Profile
from shipyard.rules.stores import Stores
from shipyard.rules.weapon_hits import hit_among
from shipyard.rules.weapons import Weapon
from tabletop.rules.dice import Roll

_LOWERS = {
    Effect.MANEUVER: System.MANEUVER,
    Effect.JUMP: System.JUMP,
    Effect.PLANT: System.POWER_PLANT,
    Effect.COMPUTER: System.COMPUTER,
}
_DISABLES = {
    Effect.MANEUVER_DISABLED: System.MANEUVER,
    Effect.JUMP_DISABLED: System.JUMP,
    Effect.PLANT_DISABLED: System.POWER_PLANT,
}
_WRECKS = {
    Effect.SHATTERED: Wreckage.FUEL_TANKS,
    Effect.VAPORIZED: Wreckage.VAPORIZED,
    Effect.COMPUTER_DESTROYED: Wreckage.COMPUTER,
    Effect.HANGARS_DESTROYED: Wreckage.HANGARS,
}
_LEADS_TO = {Effect.CRITICAL: Table.CRITICAL, Effect.INTERIOR: Table.INTERIOR}
_ONE_OR_OTHER = (Effect.FIRE_CONTROL_OUT, Effect.SLEEPERS_DEAD)
# A fleet battle makes thousands of rolls a round, and an enum is slow to give up its members.
_WEAPON, _COMPUTER, _CRITICAL = Effect.WEAPON, Effect.COMPUTER, Table.CRITICAL
LEAST_SPILL = 10_000
"""In thousandths of a ton."""


class TableRoll(Struct, frozen=True, gc=False):
    table: Table
    roll: Roll
    modifiers: dict[str, int]
    result: str
    """As the table prints it, such as "Weapon-1"."""
    harm: str
    """What it did to this ship, in words; empty if the result says it all."""


def set_back(profile: Profile, condition: Condition, system: System, points: int) -> Condition:
    """A referee's damage to one system. Negative points mend it, even after a critical hit."""
    lowered = {
        **condition.lowered,
        system: max(0, min(getattr(profile, system), condition.lowered.get(system, 0) + points)),
    }
    if points < 0:
        wrecked = Wreckage.COMPUTER if system is System.COMPUTER else None
        condition = replace(
            condition,
            disabled=tuple(each for each in condition.disabled if each is not system),
            wreckage=tuple(part for part in condition.wreckage if part is not wrecked),
        )
    return replace(condition, lowered={each: lost for each, lost in lowered.items() if lost})


@lru_cache(maxsize=4096)
def _in_words(after: Column, loss: WeaponLoss) -> str:
    arms, numbers = Armament.of(after), [number for number, _ in loss.losses]
    if arms.is_turret(numbers[0]):
        return f"{sum(lost for _, lost in loss.losses)} of its {loss.weapon.plural} lost, in {arms.name(numbers)}"
    left = after.left[numbers[0]]
    return f"{arms.name(numbers)} " + (f"falls to factor {left}" if left else "is out")


@lru_cache(maxsize=4096)
def _starved(after: Column, loss: WeaponLoss) -> list[int]:
    """The magazines whose last launchers it took."""
    hit = filter(None, {Armament.of(after).magazines.get(number) for number, _ in loss.losses})
    return sorted(n for n in hit if not any(after.left[number] for number in after.profile.magazines[n - 1].mounts))


class Casualty:
    """A ship that is taking damage. `condition` follows each roll, and `rolls` lists them."""

    def __init__(
        self,
        profile: Profile,
        condition: Condition,
        grouping: Sequence[Battery],
        priority: Sequence[Weapon],
        throw: Callable[[int], Roll],
    ) -> None:
        self.profile = profile
        self.condition = condition
        self.rolls: list[TableRoll] = []
        self._grouping = grouping
        self._priority = priority
        self._throw = throw
        self._columns = dict(armament(profile, condition).columns)

    def roll_on(self, table: Table, modifiers: dict[str, int], *, last: bool = False) -> None:
        """`last` marks the roll for a magazine's explosion, which sets off no other."""
        roll = self._throw(2)
        effect, amount = look_up(table, roll.total + sum(modifiers.values()))
        if table is _CRITICAL:
            self.lower(System.ARMOR, 1)
        if effect in _ONE_OR_OTHER:
            self.rolls.append(TableRoll(table, roll, modifiers, effect, ""))
            roll = self._throw(1)
            self.rolls.append(TableRoll(table, roll, {}, *self._one_or_other(effect, first=roll.total <= 3)))
            if effect is Effect.FIRE_CONTROL_OUT and not last and (armor := self._weakest_magazine()) is not None:
                self.roll_on(Table.CRITICAL, {"magazine": explosion_modifier(armor)}, last=True)
            return
        if effect is _COMPUTER and table is Table.RADIATION and self.profile.fibre_optic:
            harm = "the fibre-optic computer is unharmed"
        else:
            harm = self.suffer(effect, amount)
        self.rolls.append(TableRoll(table, roll, modifiers, f"{effect}-{amount}" if amount else effect, harm))
        if effect in _LEADS_TO:
            self.roll_on(_LEADS_TO[effect], {})

    def suffer(self, effect: Effect, amount: int = 0) -> str:
        if effect is _WEAPON:
            return self._lose(hit_among(self._columns, self._grouping, amount, self._priority))
        if effect in _LOWERS:
            return self.lower(_LOWERS[effect], amount)
        if effect in _DISABLES:
            return self._disable(_DISABLES[effect])
        if effect in _WRECKS:
            self._wreck(_WRECKS[effect])
        match effect:
            case Effect.FUEL:
                return self._spill(amount)
            case Effect.CREW:
                return self._hit_crew(amount)
            case Effect.SCREENS:
                screen = self._screen_to_hit()
                return self.lower(screen, amount) if screen else "it has no screen to lose"
            case Effect.SCREEN_DISABLED:
                screen = self._screen_to_hit()
                return self._disable(screen) or f"the {screen.label}" if screen else "it has no screen to lose"
            case Effect.BRIDGE_DESTROYED:
                backup = self.profile.backup_bridge and Wreckage.BRIDGE not in self.condition.wreckage
                self._wreck(Wreckage.BRIDGE if backup or not self.profile.backup_bridge else Wreckage.BACKUP_BRIDGE)
                return "the backup bridge takes over" if backup else ""
        return ""

    def lower(self, system: System, amount: int) -> str:
        lost = self.condition.lowered.get(system, 0)
        amount = min(amount, getattr(self.profile, system) - lost)
        if not amount:
            return f"it has no {system.label} to lose"
        self.condition = replace(self.condition, lowered=self.condition.lowered | {system: lost + amount})
        return f"the {system.label} falls to {rating(self.profile, self.condition, system)}"

    def wound(self, people: int) -> str:
        people = min(people, self.profile.aboard - self.condition.wounded)
        self.condition = replace(self.condition, wounded=self.condition.wounded + people)
        return f"{people} wounded"

    def _hit_crew(self, amount: int) -> str:
        """House: a tenth of those aboard, where High Guard lowers the crew code."""
        return self.wound(max(1, self.profile.aboard // 10) * amount)

    def _least_spill(self, tanks: int) -> int:
        """House: the 10-ton minimum is at most a tenth of the tankage, or one hit would empty a small ship."""
        return min(LEAST_SPILL, tanks // 10)

    def _disable(self, system: System) -> str:
        if not getattr(self.profile, system) or system in self.condition.disabled:
            return f"it has no {system.label} to lose"
        self.condition = replace(self.condition, disabled=(*self.condition.disabled, system))
        return ""

    def _wreck(self, part: Wreckage) -> None:
        if part not in self.condition.wreckage:
            self.condition = replace(self.condition, wreckage=(*self.condition.wreckage, part))

    def _weakest_magazine(self) -> int | None:
        """Its armour. Ruling: an empty magazine is safe."""
        stores = Stores(self.profile, self.condition)
        magazines = enumerate(self.profile.magazines, start=1)
        return min((each.armor for n, each in magazines if stores.count(n, *LOADS[Weapon.MISSILE])), default=None)

    def _stop_magazines(self, loss: WeaponLoss) -> str:
        stopped = tuple([n for n in _starved(self._columns[loss.weapon], loss) if n not in self.condition.stopped])
        self.condition = replace(self.condition, stopped=self.condition.stopped + stopped)
        return "".join(f", and magazine {n} stops" for n in stopped)

    def _screen_to_hit(self) -> System | None:
        """The strongest of those that have been hit least, which spreads the hits."""
        working = {screen: level for screen in SCREENS if (level := rating(self.profile, self.condition, screen))}
        return min(working, key=lambda s: (self._wear(s), -working[s]), default=None)

    def _wear(self, screen: System) -> int:
        """The points that it has lost, where hits are not counted."""
        return self.condition.lowered.get(screen, 0)

    def _spill(self, percent: int) -> str:
        tanks = tankage(self.profile)
        spilt = min(max(tanks * percent // 100, self._least_spill(tanks)), tanks - self.condition.fuel_lost)
        self.condition = replace(self.condition, fuel_lost=self.condition.fuel_lost + spilt)
        return f"{spilt / 1000:,g} tons of fuel lost"

    def _lose(self, loss: WeaponLoss | None) -> str:
        if loss is None:
            return "it has no weapon to lose"
        self.condition = replace(self.condition, weapon_losses=(*self.condition.weapon_losses, loss))
        column = self._columns[loss.weapon] = after_loss(self._columns[loss.weapon], loss)
        words = _in_words(column, loss)
        return words + self._stop_magazines(loss) if loss.weapon is Weapon.MISSILE and self.profile.magazines else words

    def _one_or_other(self, effect: Effect, *, first: bool) -> tuple[str, str]:
        if effect is Effect.SLEEPERS_DEAD:
            self._wreck(Wreckage.FROZEN_WATCH if first else Wreckage.TROOPS)
            return "Anyone in low berths dies" if first else "Any troops aboard die", ""
        if not first:
            self._wreck(Wreckage.FIRE_CONTROL)
            return "Fire control out", "nothing but a spinal mount can fire"
        arms = armament(self.profile, self.condition)
        for battery in arms.default:
            if arms.kind(battery) is MountKind.SPINAL:
                self._lose(WeaponLoss(battery.weapon, ((battery.turrets[0], arms.size(battery)),), critical=True))
                return "Spinal mount out", ""
        return "Spinal mount out", "it has none to lose"
