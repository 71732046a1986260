"""What a ship may do in the launch phase, besides aiming its batteries."""

from msgspec import Struct

from combat.rules.laying import BAY_CREW
from combat.rules.sites import DEADFALL_FACTOR, site_chance
from combat.rules.vector import bombardment, house
from combat.rules.vector.launch_orders import spare_stations
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from combat.rules.vector.shots import Shot, salvo_shots
from combat.rules.vector.targets import why_not_target
from combat.rules.vector.view import View
from shipyard.rules import ammunition
from shipyard.rules.stores import Stores
from shipyard.rules.weapons import Weapon

MAGAZINES_LISTED = 12


class MagazineStock(Struct, frozen=True):
    number: int
    feeds: str | None
    missiles: int
    nuclear: int
    stopped: bool


class LaunchChoices(Struct, frozen=True, kw_only=True):
    intense: dict[int, int]
    """By the rounds that high-intensity fire could spend, its bonus."""
    salvos: list[str]
    """Its own, which it may fly by hand."""
    targets: dict[str, str]
    """The names of what those may be turned on."""
    thrust: int
    deadfall: dict[str, Shot]
    drops: int
    parts: dict[int, int]
    """By bay, the most targets that it could take if no other bay were split."""
    magazines: list[MagazineStock]
    """The first few."""


def launch_choices(view: View, ship: Ship) -> LaunchChoices:
    later, arms = view.phase is not Phase.LAUNCH, ship.arms
    launchers = [number for number, left in arms.left.get(Weapon.MISSILE, {}).items() if left]
    salvos = [salvo.id for salvo in view.salvos if salvo.launcher == ship.id and not salvo.attacking]
    gunners = BAY_CREW + spare_stations(ship, later=later)
    bays = [number for number in launchers if ship.options.split_bays and arms.mounts[number].launchers > 1]
    return LaunchChoices(
        intense={
            rounds: bonus
            for bonus, rounds in enumerate(ammunition.INTENSE_ROUNDS, start=1)
            if not ship.fired_intensely
            and any(ammunition.within_reach(ship.profile, ship.condition, [n], rounds) for n in launchers)
        },
        salvos=salvos,
        targets=_targets(view, ship) if salvos or bays else {},
        thrust=house.SALVO_THRUST,
        deadfall={
            target: Shot(
                bombardment.why_not_drop(view.worlds, ship, target, later=later),
                label=site.name,
                chance=site_chance(DEADFALL_FACTOR, site),
            )
            for target, (_, site) in bombardment.enemy_sites(view.worlds, ship).items()
            if ship.profile.deadfall
        },
        drops=bombardment.drops(ship),
        parts={number: min(gunners, arms.mounts[number].launchers) for number in bays},
        magazines=_magazines(ship),
    )


def _targets(view: View, ship: Ship) -> dict[str, str]:
    contacts = {c.id: c.name for c in view.listed(ship) if not why_not_target(ship, Weapon.MISSILE, c)}
    return contacts | {salvo: shot.label or "" for salvo, shot in salvo_shots(view, ship).items()}


def _magazines(ship: Ship) -> list[MagazineStock]:
    stores = Stores(ship.profile, ship.condition)
    return [
        MagazineStock(
            number,
            ship.arms.name(magazine.mounts) if magazine.mounts else None,
            stores.count(number, *ammunition.LOADS[Weapon.MISSILE]),
            stores.count(number, *ammunition.NUCLEAR),
            number in ship.condition.stopped,
        )
        for number, magazine in enumerate(ship.profile.magazines[:MAGAZINES_LISTED], start=1)
    ]
