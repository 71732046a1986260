"""A meeting drawn up as a line battle."""

from campaign.rules.battles.hosting import battle_names
from campaign.rules.meetings import StarMeeting
from combat.rules.line.setup import Setup, ShipPlan
from tabletop.rules.ruleset import SeatPlan


def line_setup(meeting: StarMeeting) -> Setup:
    names = battle_names(meeting, meeting.ships)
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
        for ship in meeting.ships
    )
    return Setup(seats=tuple(SeatPlan(force.seat, force.side) for force in meeting.forces), ships=ships)
