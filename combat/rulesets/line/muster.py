"""How fleets form up for a line battle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from combat.hangars import berths
from combat.muster import Force, Terms
from combat.rules.line.setup import ROUND_LIMIT, Setup, ShipPlan
from shipyard.rules.crew import Crew
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.fleet import ship_names
from tabletop.rules.ruleset import SeatPlan


def _roll_call(forces: Sequence[Force]) -> Iterator[ShipPlan]:
    """The ships of one side. Each squadron of a fleet stays one, and small craft are aboard as far as they fit."""
    rolls = iter(ship_names(tuple(squadron for force in forces for squadron in force.fleet.squadrons)))
    for force in forces:
        named = [(squadron, next(rolls)) for squadron in force.fleet.squadrons]
        aboard = berths({name: squadron.design for squadron, roll in named for name in roll})
        taken = Counter[str]()
        for index, (squadron, roll) in enumerate(named):
            profile, hands = profile_of(squadron.design), Crew(quality=squadron.crew)
            taken[profile.name] += 1
            title = profile.name if taken[profile.name] == 1 else f"{profile.name} ({taken[profile.name]})"
            for nth, name in enumerate(roll):
                yield ShipPlan(
                    name=name,
                    seat=force.seat,
                    profile=profile,
                    crew=hands if nth else force.crews.get(index, hands),
                    squadron=title,
                    aboard=aboard.get(name),
                )


def line_setup(forces: Sequence[Force], terms: Terms) -> Setup:
    sides = dict.fromkeys(force.side for force in forces)
    return Setup(
        seats=tuple(SeatPlan(force.seat, force.side) for force in forces),
        ships=tuple(ship for side in sides for ship in _roll_call([force for force in forces if force.side == side])),
        round_limit=terms.round_limit or ROUND_LIMIT,
    )
