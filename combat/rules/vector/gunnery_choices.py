"""The guns' options and odds, and the salvos that threaten a side."""

from msgspec import Struct
from msgspec.structs import replace

from combat.rules import globes
from combat.rules.laying import Declared
from combat.rules.vector import crewed_fire, fire_orders
from combat.rules.vector.declaration import by_default
from combat.rules.vector.gunnery_orders import FireOrder, Preset
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import FAIR_GAME, Ship
from combat.rules.vector.shots import Shot, shots
from combat.rules.vector.view import View
from shipyard.rules.batteries import why_fixed
from shipyard.rules.weapons import Weapon


class WeaponChoices(Struct, frozen=True):
    weapon: Weapon
    why_fixed: str | None
    targets: dict[str, Shot] | None
    """For its first default battery. None if it only defends."""


class GlobeChoices(Struct, frozen=True):
    settings: list[int]
    capacity: int


class FireChoices(Struct, frozen=True):
    weapons: list[WeaponChoices]
    presets: dict[Preset, str | None]
    """Each with the reason why it is not allowed, if it is not."""
    turrets: list[int]
    """Of a seat at single turrets, whose order is only a target. Empty for the gunnery chief."""
    globe: GlobeChoices | None


def fire_choices(view: View, ship: Ship) -> FireChoices:
    mine = crewed_fire.own_turrets(view, ship)
    laid = list(by_default(replace(ship, globe=0)))
    if replace(ship, batteries=tuple(laid)).roster():
        # With few hands, or named ones, the odds depend on who has what else to do.
        ship = fire_orders.declared({}, ship, FireOrder(globe=0), view.contacts)
        laid = [battery if battery.factor else unmanned for battery, unmanned in zip(ship.batteries, laid, strict=True)]
    first: dict[Weapon, Declared] = {}
    for battery in laid:
        if not mine or any(number in mine for number in battery.turrets):
            first.setdefault(battery.weapon, battery)
    weapons = [
        WeaponChoices(
            weapon,
            why_fixed(ship.profile, ship.condition, weapon),
            shots(view, ship, first[weapon], Phase.FIRE) if weapon in first else None,
        )
        for weapon in ship.arms.built
        if not mine or weapon in first
    ]
    chiefs = "The gunnery chief groups the batteries."
    presets = {
        grouping: chiefs if mine and grouping is not Preset.DEFAULT else fire_orders.why_not_preset(ship, grouping)
        for grouping in Preset
    }
    globe = (
        GlobeChoices(globes.settings(ship.profile, ship.condition), globes.capacity(ship.profile))
        if ship.profile.black_globe
        else None
    )
    return FireChoices(weapons, presets, mine, None if mine else globe)


def threats(view: View) -> dict[str, list[str]]:
    counters = {ship.id: ship.counter for ship in view.ships.values() if ship.fate in FAIR_GAME}
    flying = (salvo for salvo in view.salvos if salvo.side != view.side and not salvo.attacking)
    return {salvo.id: salvo.within_reach(counters) for salvo in flying}
