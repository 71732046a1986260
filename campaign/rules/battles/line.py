"""A meeting drawn up as a line battle."""

from campaign.rules.battles.hosting import battle_names
from campaign.rules.stars.meetings import StarMeeting
from campaign.rules.stars.setup import Options
from combat.rules.line.setup import MOST_SHIPS, Setup, ShipPlan
from tabletop.rules.ruleset import SeatPlan


def line_setup(meeting: StarMeeting, options: Options) -> Setup:
    """If the battle has no room for all, the smallest ships of a side stand aside."""
    names, sides = battle_names(meeting, meeting.ships), meeting.side_of
    largest = sorted(meeting.ships, key=lambda ship: -ship.profile.tons)
    camps = [[ship for ship in largest if sides[ship.seat] == side][: MOST_SHIPS // 2] for side in meeting.sides]
    ships = tuple(
        ShipPlan(
            name=names[ship.id],
            seat=ship.seat,
            profile=ship.profile,
            crew=ship.crew,
            condition=ship.condition,
            aboard=ship.aboard and names[ship.aboard],
            flawed=ship.flawed,
        )
        for camp in camps
        for ship in camp
    )
    seats = dict.fromkeys(ship.seat for ship in ships)
    return Setup(
        seats=tuple(SeatPlan(seat, sides[seat]) for seat in seats),
        ships=ships,
        options=options.battles,
        stops=options.battle_stops,
    )
