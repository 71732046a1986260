"""What pilots ordered for the launch phase, once the launches are over."""

from combat.rules.vector import boarding, docking, jumping
from combat.rules.vector.fight import Fight


def resolve(fight: Fight) -> None:
    docking.resolve(fight)
    boarding.resolve(fight)
    jumping.depart(fight)
