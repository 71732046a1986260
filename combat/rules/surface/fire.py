"""Everyone fires at once, and the damage follows."""

from collections.abc import Iterator, Mapping

from combat.rules.surface import events as e
from combat.rules.surface import results
from combat.rules.surface.action import Action
from combat.rules.surface.aiming import NETS_STOP, Line, catches, drop, is_plunging
from combat.rules.surface.contacts import Contact, contact
from combat.rules.surface.craft import Craft
from combat.rules.surface.damage import Blow, strike
from combat.rules.surface.orders import FireOrder, Load, Shot
from combat.rules.surface.weapon_words import WEAPON_WORDS
from shipyard.rules.vessels.vessel import WeaponType


def resolve(action: Action, orders: Mapping[str, FireOrder]) -> None:
    """Every order is legal and filled in."""
    seen = {craft.id: contact(craft) for craft in action.present()}
    blows: list[tuple[str, Blow]] = []
    loads: list[tuple[str, Load, int]] = []
    for craft in action.present():
        order, was = orders.get(craft.id) or FireOrder(), craft.condition
        spent = dict(was.ammunition_spent)
        for shot in order.shots or ():
            spent[shot.weapon] = spent.get(shot.weapon, 0) + (shot.mounts or 0)
            blows += ((shot.target, blow) for blow in _fire(action, craft, shot, seen[shot.target]))
        dropped = order.drops or {}
        loads += ((id, load, _drop(action, craft, load, seen[id])) for load, id in sorted(dropped.items()))
        fired = bool(order.shots or dropped)
        action.change(craft.id, fired=fired, doctrine=order.doctrine or craft.doctrine)
        if fired:
            action.suffer(
                craft.id,
                ammunition_spent=spent,
                spikes_spent=was.spikes_spent + (Load.SPIKES in dropped),
                liquid_fire_spent=was.liquid_fire_spent + (Load.LIQUID_FIRE in dropped),
            )
    for id, blow in blows:
        strike(action, id, blow)
    for id, load, amount in loads:
        if amount and load is Load.SPIKES:
            results.sweep_decks(action, id, amount, "spikes")
        elif amount:
            results.ignite(action, id, amount)


def _fire(action: Action, craft: Craft, shot: Shot, target: Contact) -> Iterator[Blow]:
    weapon = craft.sheet.weapons[shot.weapon]
    aim = Line(action.setup.chart, action.options, craft, target).aim(shot.weapon, shot.depth)
    depth_bomb = weapon.type is WeaponType.DEPTH_BOMB
    blow = Blow(
        penetration=aim.penetration,
        cause=WEAPON_WORDS[weapon.type].cause,
        plunging=is_plunging(craft, aim.band),
        under_water=depth_bomb or weapon.type.is_torpedo,
        small_arms=weapon.type is WeaponType.SMALL_ARMS,
    )
    for _ in range(shot.mounts or 0):
        face = odds = depth = None
        if depth_bomb:
            depth = -target.height if shot.depth is None else shot.depth
            hit = catches(weapon, depth, -action.ships[target.id].height)
        else:
            face, odds = action.throw(20, craft.id, f"fire/{shot.weapon}"), aim.odds
            hit = odds is not None and face.value <= odds.needs
        event = e.Attack(craft.id, target.id, weapon.name, weapon.type, hit, aim.band, aim.range, depth)
        action.tell_of_two(event, face, odds, weapon="", band=None, range=None, depth=None)
        if hit and not (aim.nets and _netted(action, target.id)):
            yield blow


def _netted(action: Action, id: str) -> bool:
    face = action.throw(20, id, "nets")
    action.tell(e.Netted(id, face.value <= NETS_STOP, needs=NETS_STOP), action.watchers(id), face)
    return face.value <= NETS_STOP


def _drop(action: Action, craft: Craft, load: Load, target: Contact) -> int:
    choice, face = drop(action.options, craft, load, target), action.throw(20, craft.id, load)
    assert choice
    amount = max(0, face.value + choice.odds.modifiers["height"])
    action.tell_of_two(e.Dropped(craft.id, target.id, load, amount), face)
    return amount
