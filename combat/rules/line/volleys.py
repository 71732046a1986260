"""Steps 5 and 6: fire, defence and damage. Every volley is aimed before any die is thrown."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import add

from msgspec.structs import replace

from combat.rules import globes
from combat.rules.damage_tables import LAST_ROW, Effect, Table
from combat.rules.laying import Declared
from combat.rules.line.allocation import Allotment
from combat.rules.line.banks import Laid
from combat.rules.line.defence import Threat, assign
from combat.rules.line.events import Beaten, Stage, Volley, Wound
from combat.rules.line.fight import Fight
from combat.rules.line.hull import Hull, with_spares
from combat.rules.line.odds import Throw
from combat.rules.line.pools import mounts_of
from combat.rules.line.ships import Ship
from combat.rules.line.stances import Stance
from shipyard.rules import ammunition, salvos
from shipyard.rules.batteries import Battery
from shipyard.rules.condition import Wreckage
from shipyard.rules.weapons import TOP_FACTOR, Weapon
from tabletop.rules.dice import Stream

_MISSILE, _SAND = Weapon.MISSILE, Weapon.SAND
_DECISIVE = {Effect.VAPORIZED, Effect.SHATTERED, Effect.PLANT_DISABLED, "Crew-1", "Fire control out"}
# By the least total that passes, a table that turns each total into 1 if it does.
_PASSES = [bytes(total >= least for total in range(256)) for least in range(14)]


def totals(dice: bytes) -> bytes:
    return bytes(map(add, dice[::2], dice[1::2]))


class Throws:
    """The stages of one event, thrown from one stream."""

    __slots__ = ("stages", "stream")

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.stages: list[Stage] = []

    def each(self, throw: Throw, count: int) -> int:
        """How many of so many pass. Like throws that follow one another are one stage."""
        if not count:
            return 0
        first = self.stream.used
        passed = totals(self.stream.take(2 * count)).translate(_PASSES[max(0, min(13, throw.least))]).count(1)
        if self.stages and (last := self.stages[-1]).name == throw.name:
            self.stages[-1] = replace(last, throws=last.throws + count, passed=last.passed + passed)
        else:
            self.stages.append(Stage(throw.name, first, count, throw.needs, throw.modifiers, passed))
        return passed


def spend(fight: Fight, allotments: Iterable[Allotment]) -> dict[str, list[tuple[Declared, ...]]]:
    """Count the missiles off. Gives, by ship, the batteries that fire."""
    fired: dict[str, list[tuple[Declared, ...]]] = {}
    launched: dict[tuple[str, bool, int], tuple[Declared, ...]] = {}
    for allotment in allotments:
        shot = allotment.shot
        for ship, batteries in allotment.shares:
            fired.setdefault(ship, []).append(batteries)
            if shot.weapon is _MISSILE:
                key = (ship, shot.nuclear, shot.bonus)
                launched[key] = launched.get(key, ()) + batteries
    if fight.now.options.count_ammunition:
        counted: set[tuple[str, int]] = set()
        for (ship, nuclear, bonus), batteries in sorted(launched.items(), key=lambda item: not item[0][1]):
            mounts = mounts_of(batteries)
            if fight.now.options.split_bays:
                mounts = tuple(number for number in mounts if (ship, number) not in counted)
                counted.update((ship, number) for number in mounts)
            launch(fight, fight.ships[ship], mounts, bonus, nuclear=nuclear)
    for ship, used in fired.items():
        fight.used.setdefault(ship, []).extend(used)
    return fired


def launch(fight: Fight, ship: Ship, mounts: tuple[int, ...], bonus: int = 0, *, nuclear: bool = False) -> None:
    inside, rounds = fight.interiors[ship.id], ammunition.INTENSE_ROUNDS[bonus - 1] if bonus else 1
    condition = salvos.after_salvo(fight.now.profiles[ship.design], inside.condition, mounts, rounds, nuclear=nuclear)
    fight.interiors[ship.id] = replace(inside, condition=condition, fired_intensely=inside.fired_intensely or bonus > 0)


def exchange(
    fight: Fight, allotments: Sequence[Allotment], stances: Mapping[str, tuple[Stance, Laid]], *, breakthrough: bool
) -> list[Volley]:
    """`stances` are those of the targets, as they stood before the fire, so damage takes effect all together."""
    fired = spend(fight, allotments)
    incoming: dict[str, list[Allotment]] = {}
    for allotment in allotments:
        incoming.setdefault(allotment.target, []).append(allotment)
    volleys: list[Volley] = []
    beaten: dict[tuple[str, bool, str], list[str]] = {}
    for target in sorted(incoming, key=lambda id: -fight.now.tons(fight.ships[id])):
        stance, laid = stances[target]
        volleys += _UnderFire(fight, stance, laid, fired.get(target, ())).undergo(incoming[target], breakthrough)
        before, after = stance.ship, fight.ships[target]
        if after.fate or (before.figures.strength and not after.figures.strength):
            cause = fight.interiors[target].killed_by or ""
            beaten.setdefault((after.squadron, bool(after.fate), cause), []).append(target)
    for (squadron, destroyed, cause), ships in beaten.items():
        fight.tell(Beaten(squadron, tuple(ships), destroyed, cause))
    return volleys


def weapon_name(weapon: Weapon, factor: int, nuclear: bool) -> str:
    return f"{'spinal ' * (factor > TOP_FACTOR)}{'nuclear ' * nuclear}{weapon.plural}"


class _UnderFire:
    """One ship, and all that is fired at it."""

    def __init__(self, fight: Fight, stance: Stance, laid: Laid, fired: Iterable[tuple[Declared, ...]]) -> None:
        self._fight, self._stance, self._laid, self._ship = fight, stance, laid, stance.ship
        self._spent = Counter[tuple[Weapon, int]]()
        for batteries in fired:
            self._spent[batteries[0].weapon, batteries[0].factor] += len(batteries)
        self._defended: list[tuple[Declared, ...]] = []
        self._hull: Hull | None = None
        self._stored = fight.interiors[stance.ship.id].stored

    def undergo(self, allotments: list[Allotment], breakthrough: bool) -> list[Volley]:
        fight, volleys, aimed = self._fight, [], []
        for allotment in sorted(allotments, key=lambda each: -each.odds.effect / (each.odds.chance or 1)):
            throws = Throws(fight.dice.stream(allotment.pool.squadron, allotment.target))
            hits = throws.each(allotment.odds.to_hit, allotment.batteries)
            aimed.append((allotment, throws, hits, Threat(allotment.shot, allotment.odds, hits)))
        self._defend([threat for *_, threat in aimed if threat.harm])
        for allotment, throws, hits, threat in aimed:
            pool, shot, odds, target, batteries, shares = allotment
            through = hits
            for group, guard in threat.gauntlet() if threat.guards else ():
                passed = throws.each(guard, group.count)
                through, group.count = through - group.count + passed, passed
            for screen in odds.screens:
                through = throws.each(screen, through)
            absorbed = self._absorb(allotment, through) if through and self._stance.globe else 0
            wounds = self._suffer(allotment, throws, through) if through and (odds.tables or odds.criticals) else []
            firers = {ship: len(like) for ship, like in shares}
            if len(firers) < len(shares):
                firers = dict(Counter(ship for ship, like in shares for _ in like))
            volley = Volley(
                *(pool.squadron, firers, target, shot.weapon, shot.factor, shot.nuclear, batteries, hits, through),
                *(throws.stages, wounds, absorbed, breakthrough),
                dice=throws.stream.dice,
            )
            fight.tell(volley, throws.stream.name)
            volleys.append(volley)
        self._settle(volleys)
        return volleys

    def _defend(self, threats: list[Threat]) -> None:
        """A battery is spent once it is assigned, even if another stops its hit first."""
        for weapon, factor, batteries in self._laid.guards if threats else ():
            free = batteries[: max(0, len(batteries) - self._spent[weapon, factor])]
            if not free or (weapon is _SAND and not self._stance.doctrine.sand):
                continue
            if used := assign(threats, self._ship.figures.computer, weapon, factor, len(free)):
                self._defended.append(free[:used])

    def _absorb(self, allotment: Allotment, hits: int) -> int:
        now, shot = self._fight.now, allotment.shot
        firer = now.profiles[now.ships[allotment.shares[0][0]].design]
        energy = hits * globes.absorbed(self._stance.globe, firer, shot.weapon, shot.factor, nuclear=shot.nuclear)
        self._stored += energy
        return energy

    def _suffer(self, allotment: Allotment, throws: Throws, hits: int) -> list[Wound]:
        odds, stream = allotment.odds, throws.stream
        hull = self._hull = self._hull or Hull(self._fight, self._ship, self._laid.regrouped)
        hull.take_from(stream, allotment.pool.doctrine.priority)
        runs = [(table, modifiers, total, hits * odds.rolls) for table, modifiers, total in odds.tables]
        runs += [(Table.CRITICAL, {}, 0, hits * odds.criticals)] if odds.criticals else []
        wounds: list[Wound] = []
        for table, modifiers, modifier, count in runs:
            if hull.vaporized:
                break
            first, dice = stream.used, stream.take(2 * count)
            telling = [nth for nth, total in enumerate(totals(dice)) if total + modifier <= LAST_ROW]
            throws.stages.append(Stage(table.value, first, count, None, modifiers, len(telling)))
            for nth in telling:
                if not hull.vaporized:
                    wounds += hull.strike(table, modifier, (dice[2 * nth], dice[2 * nth + 1]))
        return wounds

    def _settle(self, volleys: list[Volley]) -> None:
        fight, ship, hull = self._fight, self._ship, self._hull
        profile, condition = fight.now.hull(ship)
        if self._defended:
            fight.used.setdefault(ship.id, []).extend(self._defended)
            cast = [battery for batteries in self._defended for battery in batteries if battery.weapon is _SAND]
            racks = sum(battery.weapons for batteries in self._defended for battery in batteries if battery.sand)
            if cast and fight.now.options.count_ammunition:
                condition = ammunition.after_firing(profile, condition, Battery(_SAND, mounts_of(tuple(cast))))
            if racks and fight.now.options.count_ammunition:
                condition = ammunition.after_casting_from_racks(profile, condition, racks)
            fight.restock(ship.id, condition)
        if not self._stance.globe and not any(volley.wounds for volley in volleys):
            return
        hits = hull.hits if hull else fight.interiors[ship.id].hits
        if hull:
            condition = replace(hull.condition, fired=condition.fired, drawn=condition.drawn)
            condition = with_spares(fight, ship, profile, condition, hits) if profile.spares else condition
        overloaded = self._stored > globes.capacity(profile) and Wreckage.VAPORIZED not in condition.wreckage
        if overloaded:
            condition = replace(condition, wreckage=(*condition.wreckage, Wreckage.VAPORIZED))
        after = fight.refit(ship.id, condition, hits=hits, stored=self._stored)
        if after.fate or (ship.figures.strength and not after.figures.strength):
            worst = max(volleys, key=lambda v: (any(w.result in _DECISIVE for w in v.wounds), len(v.wounds)))
            cause = (
                "an overloaded black globe" if overloaded else weapon_name(worst.weapon, worst.factor, worst.nuclear)
            )
            fight.interiors[ship.id] = replace(fight.interiors[ship.id], killed_by=cause)
