"""How fleets form up for a line battle."""

from collections import Counter
from collections.abc import Iterator, Sequence

from combat.muster import Force, Terms, roll_call
from combat.rules.line.setup import ROUND_LIMIT, Setup, ShipPlan
from tabletop.rules.ruleset import SeatPlan


def _ships(forces: Sequence[Force], side: str) -> Iterator[ShipPlan]:
    """Each squadron of a fleet stays one."""
    taken = Counter[tuple[str, str]]()
    for roll in roll_call(forces, side):
        seat, name = roll[0].seat, roll[0].profile.name
        taken[seat, name] += 1
        title = name if taken[seat, name] == 1 else f"{name} ({taken[seat, name]})"
        yield from (ShipPlan(**ship._asdict(), squadron=title) for ship in roll)


def line_setup(forces: Sequence[Force], terms: Terms) -> Setup:
    sides = dict.fromkeys(force.side for force in forces)
    return Setup(
        seats=tuple(SeatPlan(force.seat, force.side) for force in forces),
        ships=tuple(ship for side in sides for ship in _ships(forces, side)),
        round_limit=terms.round_limit or ROUND_LIMIT,
    )
