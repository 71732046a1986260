"""Where ships go when they jump out of a battle. All of it is house rules."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from campaign.rules import meetings
from campaign.rules.forces import Stance
from campaign.rules.stars import departures, drop_tanks, stowage
from campaign.rules.stars.drives import longest_jump, riders
from campaign.rules.stars.edits import ChooseHaven
from campaign.rules.stars.events import HavenChosen
from campaign.rules.stars.shapes import Haven, Havens
from campaign.rules.stars.ships import Class, Job, Starship, class_of
from campaign.rules.stars.state import StarFleet, StarForce, State
from campaign.rules.stars.week import Week
from campaign.rules.state import Clash
from campaign.rules.turn import Hindrance
from combat.rules.jump import Voyage, fuel_needed
from tabletop.rules.hexes import Hex, disc


def _reach(kind: Class, ship: Starship) -> int:
    """Without drop tanks, and with a week's power left."""
    ship = replace(ship, tanks=None)
    fuel = stowage.fuel(kind, ship) - kind.weekly_fuel
    return max(0, min(longest_jump(kind, ship)[0], fuel // fuel_needed(kind.profile, 1)))


def _worlds_within(week: Week, at: Hex, parsecs: int) -> list[Hex]:
    return [there for step in disc(parsecs)[1:] if week.world(there := at + step)]


def _reaches(force: StarForce, clash: Clash, side: str) -> list[int]:
    ships = (force.ships[name] for owner, name in clash.ships.values() if owner == side and name in force.ships)
    return [_reach(kind, ship) for ship in ships if (kind := class_of(force.designs[ship.design])).is_starship]


def on_offer(week: Week, state: State, side: str) -> Iterator[Havens]:
    """`week` is what the side knows. Its ships in a battle are known as they are, even where news is carried."""
    for clash in (each for each in state.clashes if side in each.camps):
        reaches = _reaches(state.forces[side], clash, side)
        worlds = sorted(_worlds_within(week, clash.at, max(reaches, default=0)), key=clash.at.distance)
        yield Havens(
            meeting=clash.id,
            chosen=meetings.find(state.meetings, clash.id).havens.get(side),
            worlds=tuple(
                Haven(at, week.label(at), parsecs := clash.at.distance(at), for_all=parsecs <= min(reaches))
                for at in worlds
            ),
        )


def choose(week: Week, act: ChooseHaven) -> None:
    side = next((each.name for each in week.sides.values() if act.seat in each.seats), "")
    clash = next((each for each in week.clashes if each.id == act.meeting and side in each.camps), None)
    if not clash:
        raise Hindrance("You are in no such battle, or it is over.")
    meeting, reach = meetings.find(week.meetings, clash.id), max(_reaches(week.forces[side], clash, side), default=0)
    if act.to and act.to not in _worlds_within(week, clash.at, reach):
        raise Hindrance(f"A haven is another world within the jump of one of your ships, which is {reach} at best.")
    havens = {each: at for each, at in (meeting.havens | {side: act.to}).items() if at}
    week.meetings = tuple(replace(each, havens=havens) if each is meeting else each for each in week.meetings)
    week.tell(side, None, HavenChosen(meeting.place, week.label(act.to) if act.to else None))


def flee(week: Week, fleet: StarFleet, names: Sequence[str], rolled: Mapping[str, Voyage], chosen: Hex | None) -> None:
    """They keep together, and make for the chosen haven or else the safe world nearest it.

    With none chosen, it is a world of their own, the way they came, or the best port.
    """
    drop_tanks.drop(week, fleet, names)
    ships = week.chosen(fleet, names)
    aboard = riders(ships)
    starships = [(kind, ship) for kind, ship in ships if kind.is_starship]
    if stranded := [ship.name for kind, ship in ships if not kind.is_starship and ship.name not in aboard]:
        week.detach(fleet, stranded, f"{fleet.name} survivors", stance=Stance.EVADE)
    if not starships:
        return
    for _, ship in starships:
        week.put(
            fleet, replace(ship, works=tuple(w for w in ship.works if w.job is Job.CREW_RETROFIT)), departures.JUMP
        )

    def safety(at: Hex) -> tuple[bool, bool, int, bool, bool, str]:
        holder = week.believed_holder(fleet.side, at)
        unsafe = week.hostile(fleet.side, holder) or bool(week.believed_threats(fleet.side, at))
        short = at.distance(chosen) if chosen else 0
        return at != chosen, unsafe, short, holder != fleet.side, at != fleet.came_from, week.starport(at)

    havens = _worlds_within(week, fleet.at, min(_reach(kind, ship) for kind, ship in starships))
    gone = week.detach(fleet, [name for name in names if name not in stranded], f"{fleet.name} fugitives", course=())
    departures.depart(week, gone, min(havens, key=safety, default=fleet.at), escapes=rolled)
