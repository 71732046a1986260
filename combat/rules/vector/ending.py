"""When a battle is over, and who has won it."""

from combat.rules.vector import house
from combat.rules.vector.fight import Fight
from combat.rules.vector.setup import Phase
from combat.rules.vector.ships import Ship
from tabletop.rules.ruleset import Outcome


def outcome(fight: Fight, round_limit: int) -> Outcome | None:
    active = [ship for ship in fight.ships.values() if not ship.fate]
    sides = {ship.side for ship in active}
    if not sides:
        return Outcome(None, "No side has a ship left in action.")
    if len(sides) == 1:
        # Missiles that have already arrived still strike, and may make it a draw.
        if any(salvo.attacking and not fight.ships[salvo.target].fate for salvo in fight.salvos.values()):
            return None
        (winner,) = sides
        fates = sorted({ship.fate for ship in fight.ships.values() if ship.fate and ship.side != winner})
        return Outcome(winner, f"Every opposing ship is {' or '.join(fates)}.")
    if fight.before.phase is not Phase.REPAIR:
        return None
    if not fight.salvos and all(_out_of_reach(a, b) for a in active for b in active if a.side < b.side):
        return _who_holds_the_field(active)
    if fight.before.round >= round_limit:
        return Outcome(None, f"Nobody had won by the limit of {round_limit} rounds.")
    return None


def _out_of_reach(one: Ship, other: Ship) -> bool:
    """Ships that are both still on the field can find each other again, however far apart they are."""
    off_the_field = max(one.at.length, other.at.length) > house.OUT_OF_REACH
    return off_the_field and house.OUT_OF_REACH < one.at.distance(other.at) < one.counter.distance(other.counter)


def _who_holds_the_field(active: list[Ship]) -> Outcome:
    """House: when the sides part, the one nearest the centre of the map has stayed and the others have left."""
    nearest = min(ship.at.length for ship in active)
    sides = {ship.side for ship in active if ship.at.length == nearest}
    if len(sides) > 1:
        return Outcome(None, "The sides have drawn out of each other's reach.")
    return Outcome(sides.pop(), "Every opposing ship has left the field and is out of reach.")
