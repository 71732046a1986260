"""How far a fleet can jump, with its fuel pooled and its small ships berthed."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.sectors.routes import Tanks
from campaign.rules.stars import stowage
from campaign.rules.stars.ships import Class, Starship
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from combat.rules import jump
from shipyard.rules.condition import System, Wreckage, rating
from shipyard.rules.tournament import berthed

Ships = Sequence[tuple[Class, Starship]]


class Drives(Struct, frozen=True, kw_only=True):
    jump: int
    """On full tanks, with a week's power in hand."""
    why_not: str | None
    tanks: Tanks
    starships: Ships
    riders: dict[str, str]
    """By ship, its carrier."""

    @property
    def reach(self) -> int:
        """On the fuel aboard, even if nothing is left for power."""
        return min(self.jump, self.tanks.aboard // self.tanks.per_parsec)


def riders(ships: Ships) -> dict[str, str]:
    """Each ship with no jump drive for which a starship of the fleet has a berth."""
    if all(kind.is_starship for kind, _ in ships):
        return {}
    able = [(k, s) for k, s in ships if not k.is_starship or Wreckage.HANGARS not in s.condition.wreckage]
    small = sorted(((k, s) for k, s in able if not k.is_starship), key=lambda each: -each[0].design.tons)
    carried, filled = berthed(Counter(kind.design for kind, _ in able))
    berths = sorted(
        (berth.tons, ship.name)
        for (design, berth), count in filled.items()
        for ship in [s for k, s in able if k.design == design for _ in range(berth.count)][:count]
    )
    aboard = {}
    for kind, ship in small:
        if carried[kind.design] > 0:
            carried[kind.design] -= 1
            aboard[ship.name] = berths.pop()[1]
    return aboard


def fuel_per_parsec(kind: Class, ship: Starship, *, dropping: bool = False) -> int:
    """Drop tanks that are kept count toward the tonnage. Dropped, they feed the jump and do not."""
    return jump.fuel_needed(kind.profile, 1) + (0 if dropping or ship.tanks is None else kind.drop_tanks // 10)


def longest_jump(kind: Class, ship: Starship, *, dropping: bool = False) -> tuple[int, str | None]:
    profile, condition, laden = kind.profile, ship.condition, None if ship.tanks is None else kind.sheet.with_tanks
    if laden:
        profile = replace(profile, fuel=profile.fuel + kind.design.fuel.drop_tanks)
    if reason := jump.why_not(profile, replace(condition, fuel_lost=0), 1):
        return 0, reason
    if condition.hull_lost >= kind.hull_points:
        return 0, "Its hull is too badly holed."
    if condition.wounded >= profile.aboard:
        return 0, "It has no crew."
    drive = min(rating(profile, condition, System.JUMP), rating(profile, condition, System.POWER_PLANT))
    if laden and not dropping and not (drive := min(drive, laden.jump, laden.power_plant)):
        return 0, "It must drop its tanks to jump."
    spare = stowage.tank_room(kind, ship) - kind.weekly_fuel
    return min(drive, max(1, spare // fuel_per_parsec(kind, ship, dropping=dropping))), None


def drives_of(week: Week, fleet: StarFleet, *, dropping: bool = False) -> Drives:
    ships = week.crewed(fleet)
    aboard = riders(ships)
    starships = [(kind, ship) for kind, ship in ships if ship.name not in aboard]
    limits = [(*longest_jump(kind, ship, dropping=dropping), ship.name) for kind, ship in starships]
    limits += [(0, "It is not in service.", ship.name) for ship in week.ships(fleet) if not ship.active]
    parsecs, reason, name = min(limits, key=lambda limit: limit[0])
    advice = " Leave it behind in a fleet of its own." * (len(fleet.ships) > 1)
    return Drives(
        jump=parsecs,
        why_not=reason and f"{name} cannot jump. {reason}{advice * bool(ships)}",
        tanks=Tanks(
            aboard=sum(stowage.fuel(kind, ship) for kind, ship in starships),
            full=sum(stowage.tank_room(kind, ship) for kind, ship in starships),
            per_parsec=sum(fuel_per_parsec(kind, ship, dropping=dropping) for kind, ship in starships) or 1,
            per_week=sum(kind.weekly_fuel for kind, _ in starships),
        ),
        starships=starships,
        riders=aboard,
    )
