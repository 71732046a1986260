"""Coming out of jump, which is when an owner learns how it went."""

from campaign.rules import queues
from campaign.rules.stars import refuelling
from campaign.rules.stars.departures import DIRECTIONS
from campaign.rules.stars.events import Arrived, Misjumped
from campaign.rules.stars.harm import suffer
from campaign.rules.stars.orders import Jump, Travel
from campaign.rules.stars.state import StarFleet
from campaign.rules.stars.week import Week
from combat.rules.jump import HOURS, Disaster, Mishap, Voyage
from tabletop.rules.hexes import Hex

_CLEAN = Voyage(hours=HOURS)


def arrive(week: Week) -> None:
    for fleet in week.fleets():
        if fleet.bound_for is not None:
            emerge(week, fleet, fleet.bound_for)


def _landfall(start: Hex, goal: Hex, voyage: Voyage) -> Hex:
    if voyage.mishap is Mishap.MISDIRECTED:
        return start + list(DIRECTIONS)[voyage.direction - 1] * voyage.parsecs_astray
    return start if voyage.mishap in (Mishap.FAILED, Mishap.STARTING_SYSTEM) else goal


def emerge(week: Week, fleet: StarFleet, goal: Hex) -> None:
    """Ships that come out in different places are different fleets from now on."""
    side, fleets = fleet.side, week.forces[fleet.side].fleets
    voyages = {name: week.secret(side, name).voyage or _CLEAN for name in fleet.ships}
    groups: dict[tuple[Hex, Mishap | None], list[str]] = {}
    for name, voyage in voyages.items():
        week.hide(side, name, voyage=None)
        if voyage.disaster is Disaster.LOST:
            suffer(week, fleet, name, voyage.disaster)
        else:
            groups.setdefault((_landfall(fleet.at, goal, voyage), voyage.mishap), []).append(name)
    troubled = any(voyage.mishap for voyage in voyages.values())
    task = fleet.tasks[0] if fleet.tasks else None
    # The ships that had no mishap come last, and so keep the fleet's name.
    for (at, mishap), names in sorted(groups.items(), key=lambda group: (group[0][1] is None, len(group[1]))):
        part = week.detach(
            fleet,
            names,
            f"{fleet.name} stragglers",
            at=at,
            bound_for=None,
            came_from=fleet.at,
            arrived=week.now,
            aloof=week.now if mishap in (Mishap.MISEXIT, Mishap.STARTING_SYSTEM) else -1,
            course=fleet.course if at == goal else (),
        )
        days_out = max(voyages[name].days_out for name in names)
        week.tell(side, at, Misjumped(part.name, tuple(names), mishap, days_out) if mishap else Arrived(part.name))
        if isinstance(task, Jump | Travel) and task.running:
            week.inbound.update((side, name) for name in names if voyages[name].on_course)
        for name in names:
            if week.kind(side, week.forces[side].ships[name]).is_starship:
                suffer(week, part, name, voyages[name].disaster)
        if part.name not in fleets:
            continue
        if isinstance(task, Jump | Travel) and task.to == at == goal:
            queues.finish(week, fleets[part.name])
        refuelling.draw_power(week, fleets[part.name])
        if troubled:
            queues.interrupt(week, part, "Its jump went wrong." if mishap else "Some of its ships are missing.")
