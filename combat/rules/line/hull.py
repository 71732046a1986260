"""Damage as High Guard has it, where vector battles have house rules of their own."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat.rules.damage import LEAST_SPILL, Casualty
from combat.rules.damage_tables import Table
from combat.rules.line.events import Spare, Wound
from combat.rules.line.fight import Fight
from combat.rules.line.ships import Ship, crew_of
from shipyard.rules.batteries import Battery
from shipyard.rules.condition import Condition, System, Wreckage, rating
from shipyard.rules.profile import Profile
from shipyard.rules.weapons import Weapon
from tabletop.rules.dice import Roll, Stream

CREW = "crew"
TONS_TO_A_SECTION = 1_000


class Hull(Casualty):
    """A ship that is taking damage, from one volley after another."""

    def __init__(self, fight: Fight, ship: Ship, grouping: Sequence[Battery]) -> None:
        super().__init__(*fight.now.hull(ship), grouping, (), self._next_throw)
        self.hits = dict(fight.interiors[ship.id].hits)
        self._sections = fight.now.options.crew_sections
        self._thrown: tuple[int, ...] = ()

    def take_from(self, stream: Stream, priority: Sequence[Weapon]) -> None:
        self._stream, self._priority = stream, priority

    def strike(self, table: Table, modifier: int, dice: tuple[int, ...]) -> list[Wound]:
        """A roll that has been thrown already, and those to which it leads."""
        self._thrown, self.rolls = dice, []
        self.roll_on(table, {"all": modifier})
        return [Wound(r.table, r.roll.dice, sum(r.modifiers.values()), r.result, r.harm) for r in self.rolls]

    @property
    def vaporized(self) -> bool:
        return bool(self.condition.wreckage) and Wreckage.VAPORIZED in self.condition.wreckage

    def lower(self, system: System, amount: int) -> str:
        before = self.condition.lowered.get(system, 0)
        harm = super().lower(system, amount)
        self._note(system, self.condition.lowered.get(system, 0) - before)
        return harm

    def _next_throw(self, count: int) -> Roll:
        dice, self._thrown = self._thrown or tuple(self._stream.take(count)), ()
        return Roll("", dice, sum(dice))

    def _note(self, part: str, size: int) -> None:
        if size:
            self.hits[part] = (*self.hits.get(part, ()), size)

    def _hit_crew(self, amount: int) -> str:
        """Each step down the crew code leaves a tenth."""
        crew = crew_of(self.profile)
        fit = max(0, crew - self.condition.wounded)
        sections = -(-self.profile.tons // TONS_TO_A_SECTION)
        lost = min(fit, -(-crew * amount // sections) if self._sections else fit - fit // 10**amount)
        self.condition = replace(self.condition, wounded=self.condition.wounded + lost)
        self._note(CREW, lost)
        return f"{fit - lost:,} of {crew:,} crew left"

    def _wear(self, screen: System) -> int:
        return len(self.hits.get(screen, ()))

    def _least_spill(self, tanks: int) -> int:
        return LEAST_SPILL


def with_spares(
    fight: Fight, ship: Ship, profile: Profile, condition: Condition, hits: dict[str, tuple[int, ...]]
) -> Condition:
    """A spare takes over from a unit that has fallen below it. Ruling: the old unit is not used again."""
    for nth, (name, level) in sorted(enumerate(profile.spares), key=lambda spare: -spare[1][1]):
        system = System(name)
        wrecked = system is System.COMPUTER and Wreckage.COMPUTER in condition.wreckage
        level = min(level, getattr(profile, name))
        if nth not in condition.spares_used and level > (0 if wrecked else rating(profile, condition, system)):
            lowered = condition.lowered | {system: getattr(profile, name) - level}
            condition = replace(
                condition,
                lowered={each: lost for each, lost in lowered.items() if lost},
                disabled=tuple(each for each in condition.disabled if each is not system),
                wreckage=tuple(part for part in condition.wreckage if not (wrecked and part is Wreckage.COMPUTER)),
                spares_used=(*condition.spares_used, nth),
            )
            hits.pop(system, None)
            fight.tell(Spare(ship.id, system.label, level))
    return condition
