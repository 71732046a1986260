"""Finding a gunner for every battery.

A turret gunner fires one battery that has a weapon in her turret, or all her own turret's mixed weapons at one
target. A fire-control gunner fires any one battery. Bays and spinal mounts have crews of their own.
Launchers on a magazine have no local control, so their turret is no seat for their battery.
"""

from collections import Counter
from collections.abc import Sequence

from shipyard.rules.batteries import Armament, Battery

FIRE_CONTROL = 0


def man(arms: Armament, batteries: Sequence[Battery], targets: Sequence[str | None]) -> dict[int, int]:
    """By place in the declaration, the mount from which each battery is fired, or FIRE_CONTROL.

    As many batteries are manned as can be. The rest are left out.
    """
    posts: dict[int, int] = {}
    local: dict[int, list[int]] = {}
    seats: dict[int, Sequence[int]] = {}
    for index, battery in enumerate(batteries):
        if not arms.is_turret(battery.turrets[0]):
            posts[index] = battery.turrets[0]
        elif len(battery.turrets) == 1 and arms.has_local_control(battery.weapon, battery.turrets[0]):
            local.setdefault(battery.turrets[0], []).append(index)
        else:
            seats[index] = [turret for turret in battery.turrets if arms.has_local_control(battery.weapon, turret)]

    # Calling a gunner away from her own turret's weapons never saves a station, so only idle turrets are matched.
    duties = {turret: _at_one_target(indexes, targets) for turret, indexes in local.items()}
    seated: dict[int, int] = {}
    for index in seats:
        _seat(index, seats, seated, local)
    duties |= {turret: [index] for turret, index in seated.items()}

    # With fewer gunners than turrets, they sit where there is most to do.
    busiest = sorted(duties, key=lambda turret: (-len(duties[turret]), duties[turret]))[: arms.profile.turret_gunners]
    posts |= {index: turret for turret in busiest for index in duties[turret]}
    remote = [index for index in range(len(batteries)) if index not in posts][: arms.profile.fire_control]
    posts |= dict.fromkeys(remote, FIRE_CONTROL)
    return posts


def _at_one_target(indexes: list[int], targets: Sequence[str | None]) -> list[int]:
    if len(indexes) == 1:
        return indexes
    aims = Counter(targets[index] for index in indexes if targets[index])
    chosen = max(aims, key=aims.__getitem__, default=None)
    return [index for index in indexes if targets[index] in (None, chosen)]


def _seat(index: int, seats: dict[int, Sequence[int]], seated: dict[int, int], busy: dict[int, list[int]]) -> None:
    """Give a battery one of its turrets, moving others along a chain of alternatives if need be."""
    reached_by: dict[int, tuple[int, int | None]] = {}
    waiting: list[tuple[int, int | None]] = [(index, None)]
    for mover, leaving in waiting:
        for turret in seats[mover]:
            if turret in busy or turret in reached_by:
                continue
            reached_by[turret] = (mover, leaving)
            if turret in seated:
                waiting.append((seated[turret], turret))
                continue
            vacant: int | None = turret
            while vacant is not None:
                seated[vacant], vacant = reached_by[vacant]
            return
