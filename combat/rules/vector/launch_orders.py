"""From a launch order to what leaves the ship: each battery's targets, its warheads, and the rounds that it spends."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.laying import BAY_CREW, Declared
from combat.rules.vector import house
from combat.rules.vector.bombardment import why_not_drop
from combat.rules.vector.declaration import still_ready
from combat.rules.vector.gunnery_orders import INCOMING, SITE, Aim, Guide, LaunchOrder
from combat.rules.vector.missile_targets import Sky, why_not_aim
from combat.rules.vector.orders import BEST
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.targets import aimed_at, best_target
from combat.rules.vector.view import View
from shipyard.rules import ammunition
from shipyard.rules.batteries import Battery
from shipyard.rules.condition import Condition
from shipyard.rules.manning import FIRE_CONTROL
from shipyard.rules.weapons import Weapon
from tabletop.rules.hexes import Hex

SECOND_TARGET = "A gunner has one target a round, and that launch would give one a second."


class Loading(Struct, frozen=True):
    nuclear: bool = False
    rounds: int = 1

    @property
    def bonus(self) -> int:
        return ammunition.intense_bonus(self.rounds)


def faults(view: View, ship: Ship, order: LaunchOrder) -> list[str]:
    later = view.phase is not Phase.LAUNCH
    wrong = [fault for aim in order.changes for fault in _aim_faults(view, ship, aim, later) if fault]
    wrong += [fault for guide in order.guide if (fault := _guide_fault(view, ship, guide, later))]
    if len({guide.salvo for guide in order.guide}) < len(order.guide):
        wrong.append("A salvo is given two courses.")
    if order.nuclear and not ship.figures.nuclear:
        wrong.append("It carries no nuclear missiles, and HE cannot be fired as nuclear.")
    if order.intense and ship.fired_intensely:
        wrong.append("It has already used its high-intensity fire in this battle.")
    if order.deadfall and (why := why_not_drop(view.worlds, ship, order.deadfall, later=later)):
        wrong.append(why)
    if sum(max(0, 1 + len(aim.others) - BAY_CREW) for aim in order.changes) > spare_stations(ship, later=later):
        wrong.append("Each part of a bay needs a gunner: its crew of two, and then idle fire-control gunners.")
    if order.changes and not wrong and not later:
        engaged = engaged_gunners(ship)
        if any(overtaxes(engaged, battery, battery.target) for battery in aimed(view, ship, order).values()):
            wrong.append(SECOND_TARGET)
    return list(dict.fromkeys(wrong))


def _aim_faults(view: View, ship: Ship, aim: Aim, later: bool) -> Iterator[str | None]:
    if aim.turret not in ship.arms.built.get(Weapon.MISSILE, ()):
        yield f"There are no missiles in turret {aim.turret}."
        return
    for target in (aim.target, *aim.others):
        if target and (target != BEST or target in aim.others):
            yield why_not_aim(view, ship, Weapon.MISSILE, [aim.turret], target, later=later)
    if aim.to and not later:
        yield _too_far(ship.counter, aim.to)
    if aim.others and not ship.options.split_bays:
        yield "Bays do not split their launchers in this battle."
    elif aim.others and len(aim.others) >= ship.arms.mounts[aim.turret].launchers:
        yield "Only a bay can be split, and each part needs a launcher."


def _guide_fault(view: View, ship: Ship, guide: Guide, later: bool) -> str | None:
    salvo = next((s for s in view.salvos if s.id == guide.salvo and s.launcher == ship.id and not s.attacking), None)
    if salvo is None:
        return "It can fly only its own salvos, while they are in flight."
    if guide.target and (guide.target == INCOMING or guide.target.startswith(SITE)):
        return "A salvo in flight can be turned only on a contact or on another salvo."
    if guide.target and (why := why_not_aim(view, ship, Weapon.MISSILE, (), guide.target, later=later)):
        return why
    return _too_far(salvo.at + salvo.vector, guide.to) if guide.to else None


def _too_far(counter: Hex, to: Hex) -> str | None:
    burn = counter.distance(to)
    return f"That takes {burn} G, and a salvo has {house.SALVO_THRUST}." if burn > house.SALVO_THRUST else None


def spare_stations(ship: Ship, *, later: bool) -> int:
    return ship.profile.fire_control - (0 if later else sum(b.post == FIRE_CONTROL for b in ship.batteries))


def engaged_gunners(ship: Ship) -> dict[int | None, str]:
    """By turret, the target at which its gunner fires her beams."""
    beams = (b for b in ship.batteries if b.weapon in house.BEAM_REACH and b.factor and b.post != FIRE_CONTROL)
    return {battery.post: battery.target for battery in beams if battery.target}


def overtaxes(engaged: Mapping[int | None, str], battery: Declared, target: str | None) -> bool:
    return target is not None and engaged.get(battery.post, target) != target


def change_for(changes: Mapping[int, Aim], battery: Declared) -> Aim | None:
    return next((changes[turret] for turret in battery.turrets if turret in changes), None) if changes else None


def aimed(sky: View | Sky, ship: Ship, order: LaunchOrder) -> dict[int, Declared]:
    """The missile batteries that can launch, by place in the declaration, each with the target it now has."""
    changes = {aim.turret: aim for aim in order.changes}
    named = {aim.target for aim in order.changes}
    best = best_target(ship, sky.contacts) if BEST in named else None
    named |= {ship.last_fire.target, *(battery.target for battery in ship.last_fire.batteries or ())}
    batteries = {}
    for index, battery in still_ready(ship, Weapon.MISSILE):
        if battery.sand or battery.pooled:
            continue
        change = change_for(changes, battery)
        target = aimed_at(ship, Weapon.MISSILE, change.target if change else battery.target, best)
        # Missiles are not wasted on a ship that has been disabled since, unless it was chosen by name.
        contact = sky.contacts.get(target or "")
        wasted = contact and contact.fate and target not in named
        if not target or wasted or why_not_aim(sky, ship, Weapon.MISSILE, battery.turrets, target):
            target = None
        batteries[index] = replace(battery, target=target)
    return batteries


def loaded(
    sky: View | Sky, ship: Ship, order: LaunchOrder, batteries: Mapping[int, Declared]
) -> tuple[dict[int, Loading], Condition]:
    """What each battery fires, as far as the stores go for one after another, and what that leaves."""
    profile, condition = ship.profile, ship.condition
    loadings, ordinary = {}, list[int]()
    steps = [rounds for rounds in reversed(ammunition.INTENSE_ROUNDS) if rounds <= order.intense]
    for index, battery in batteries.items():
        # The other fighters' shares of a squadron's salvo are one round of HE.
        special = not battery.lent
        wanted = special and order.nuclear and battery.target in sky.contacts
        armed = ammunition.armed_with_nuclear(profile, condition, battery.ready) if wanted else None
        condition = armed or condition
        rounds = next(
            (n for n in steps if special and ammunition.within_reach(profile, condition, battery.ready, n)), 1
        )
        if rounds > 1:
            condition = ammunition.after_firing(profile, condition, Battery(Weapon.MISSILE, battery.ready), rounds)
        else:
            ordinary += battery.ready
        loadings[index] = Loading(armed is not None, rounds)
    if ordinary:
        condition = ammunition.after_firing(profile, condition, Battery(Weapon.MISSILE, tuple(ordinary)))
    return loadings, condition if ship.options.count_ammunition else ship.condition
