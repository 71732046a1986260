"""What a referee can do to a vector battle. Each side is told of what is done to the ships that it can see."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.damage import set_back
from combat.rules.rulings import find_ship, rule_on_flaw, side_of
from combat.rules.vector import craft, docking, ending
from combat.rules.vector.events import Ruled
from combat.rules.vector.fight import Fight
from combat.rules.vector.gunnery_orders import FireOrder
from combat.rules.vector.opening import new_ship
from combat.rules.vector.options import Options
from combat.rules.vector.orders import Id, Plot
from combat.rules.vector.setup import Detail, Post, Setup, ShipPlan
from combat.rules.vector.ships import OFF_THE_MAP, Fate, Ship
from combat.rules.vector.sightings import leave_the_map, reveal
from combat.rules.vector.state import State
from shipyard.rules.condition import Condition, System
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.digits import counted
from shipyard.rules.profile import Profile
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.hexes import ORIGIN, Hex
from tabletop.rules.ruleset import IllegalEdit, Outcome

MOST_SHIPS, FARTHEST, FASTEST = 1_000, 100_000, 1_000

Name = Annotated[str, Meta(min_length=1, max_length=60, pattern=r"\S")]


class RefereesEdit(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    pass


class AddShip(RefereesEdit, frozen=True, kw_only=True, tag="add"):
    """A new, undamaged ship. No other side knows of it until it is detected or revealed."""

    name: Name
    seat: Name
    like: Annotated[Id | None, Meta(description="A ship of this battle whose design it shares.")] = None
    design: Annotated[Id | None, Meta(description="Or a stock design, a shared one, or one of your own.")] = None
    profile: Annotated[Profile | None, Meta(description="Filled in by the server from `design`.")] = None
    at: Hex
    vector: Hex = ORIGIN
    crew: Quality = Quality.AVERAGE


class MoveShip(RefereesEdit, frozen=True, tag="move"):
    ship: Id
    at: Hex
    vector: Hex


class DamageShip(RefereesEdit, frozen=True, tag="damage"):
    """Takes points from the hull, or from a system's rating. Negative points mend."""

    ship: Id
    points: Annotated[int, Meta(ge=-(10**9), le=10**9)]
    system: System | None = None


class MendShip(RefereesEdit, frozen=True, tag="mend"):
    """As new, with full stores, and back in action if it was beaten."""

    ship: Id


class RevealShip(RefereesEdit, frozen=True, tag="reveal"):
    """The side then has to keep the contact in the usual way."""

    ship: Id
    side: Name
    detail: Detail = Detail.IDENTIFIED


class RemoveShip(RefereesEdit, frozen=True, tag="remove"):
    """It leaves as if it had jumped."""

    ship: Id


class GrantModifier(RefereesEdit, frozen=True, tag="modifier"):
    """It applies to every skill check of the ship's crew, until another takes its place."""

    ship: Id
    modifier: Annotated[int, Meta(ge=-20, le=20)]


class FlawShip(RefereesEdit, frozen=True, tag="flaw"):
    """Gives its flexible batteries a fatal flaw, or takes away one that has not struck. No player is told."""

    ship: Id
    flawed: bool = True


class HandShip(RefereesEdit, frozen=True, tag="hand"):
    """Every post goes to a seat of any side, which is back in play if it was beaten."""

    ship: Id
    seat: Name


class ChangeOptions(RefereesEdit, frozen=True, tag="options"):
    options: Options


ShipEdit = MoveShip | DamageShip | MendShip | RevealShip | RemoveShip | GrantModifier | FlawShip | HandShip
EDITS: tuple[type[Struct], ...] = (AddShip, *ShipEdit.__args__, ChangeOptions)


def edit(setup: Setup, state: State, act: RefereesEdit, dice: Dice) -> tuple[State, list[Record[Event]]]:
    fight = Fight(state, dice)
    if isinstance(act, AddShip):
        _add(fight, setup, act)
    elif isinstance(act, ChangeOptions):
        if act.options.waves != setup.options.waves:
            raise IllegalEdit("The waves of maneuver are fixed when a battle is made.")
        fight.ships = {ship.id: replace(ship, options=act.options) for ship in fight.ships.values()}
        fight.tell(Ruled(None, "changes the options"), tuple(fight.tracks))
    elif isinstance(act, ShipEdit):
        ship = find_ship(fight.ships, act.ship)
        if ship.fate in OFF_THE_MAP and not (isinstance(act, MendShip) and ship.fate is Fate.DESTROYED):
            raise IllegalEdit(f"{ship.name} is {ship.fate}, and not on the map.")
        _change(fight, setup, ship, act)
    return _settled(fight, setup)


def concede(setup: Setup, state: State, side: str, dice: Dice) -> tuple[State, list[Record[Event]]]:
    fight = Fight(state, dice)
    for ship in [ship for ship in fight.ships.values() if ship.side == side]:
        if ship.fate in (None, Fate.DISABLED):
            fight.put(replace(ship, fate=Fate.SURRENDERED))
        elif ship.fate is Fate.INBOUND:
            fight.put(replace(ship, fate=Fate.JUMPED))
    return _settled(fight, setup)


def end(state: State, outcome: Outcome) -> State:
    return replace(state, outcome=outcome)


def _settled(fight: Fight, setup: Setup) -> tuple[State, list[Record[Event]]]:
    craft.share_fates(fight)
    docking.part_the_broken(fight)
    ships, playing = dict(sorted(fight.ships.items())), ending.playing(fight, setup)
    return replace(fight.before, ships=ships, tracks=fight.tracks, flaws=fight.flaws, playing=playing), fight.records


def _change(fight: Fight, setup: Setup, ship: Ship, act: ShipEdit) -> None:
    def tell(verb: str, rest: str = "", detail: Detail = Detail.DETECTED) -> None:
        fight.tell(Ruled(ship.id, verb, rest), fight.watchers(ship, detail))

    match act:
        case MoveShip(_, at, vector):
            _check_free(fight, ship)
            tell("moves")
            fight.put(replace(ship, at=at, vector=vector, landed=_ground(fight, at, vector), ramming=None))
        case DamageShip(_, points, system):
            what = f"{counted(abs(points), 'point')} of {system.label if system else 'hull'}"
            tell("damages" if points > 0 else "repairs", f": {what}", Detail.IDENTIFIED)
            fight.put(ship.in_condition(_damaged(ship, points, system)))
        case MendShip():
            tell("restores", " to as good as new", Detail.IDENTIFIED)
            fight.put(replace(ship, fate=None, repairs={}).in_condition(Condition()))
        case RevealShip(_, side, detail):
            if side == ship.side or side not in fight.tracks:
                raise IllegalEdit(f"{side} is not one of the sides that oppose {ship.name}.")
            reveal(fight, side, ship, detail)
            for own in [own for own in fight.ships.values() if own.side == side and own.can_see]:
                fight.put(replace(own, holds={**own.holds, ship.id: own.sensors}))
            fight.tell(Ruled(ship.id, "reveals", f" to {side}"), (side,))
        case RemoveShip():
            tell("removes", " from the battle")
            leave_the_map(fight, ship, Fate.JUMPED)
        case GrantModifier(_, modifier):
            fight.tell(Ruled(ship.id, "sets the modifier of", f" to {modifier:+}"), (ship.side,))
            fight.put(replace(ship, favour=modifier))
        case FlawShip(_, flawed):
            fight.flaws, ruled = rule_on_flaw(fight.flaws, ship.id, flawed=flawed)
            fight.tell(ruled, ())
        case HandShip(_, seat):
            _hand(fight, ship, seat, side_of(setup.seats, seat))


def _damaged(ship: Ship, points: int, system: System | None) -> Condition:
    was = ship.condition
    if system is None:
        return replace(was, hull_lost=max(0, was.hull_lost + points))
    if not getattr(ship.profile, system):
        raise IllegalEdit(f"{ship.name} has no {system.label}.")
    return set_back(ship.profile, was, system, points)


def _add(fight: Fight, setup: Setup, act: AddShip) -> None:
    if (act.like is None) == (act.design is None):
        raise IllegalEdit("Give either `like` or `design`.")
    side, profile = side_of(setup.seats, act.seat), act.profile or find_ship(fight.ships, act.like or "").profile
    fleet = [ship for ship in fight.ships.values() if ship.side == side]
    if any(ship.name == act.name for ship in fleet):
        raise IllegalEdit(f"{side} already has a ship named {act.name}.")
    if len(fight.ships) >= MOST_SHIPS:
        raise IllegalEdit(f"A battle has at most {MOST_SHIPS:,} ships.")
    _ground(fight, act.at, act.vector)
    plan = ShipPlan(
        name=act.name, seat=act.seat, profile=profile, crew=Crew(quality=act.crew), at=act.at, vector=act.vector
    )
    ship = replace(new_ship(setup, plan, side, len(fleet) + 1, fight.dice), options=fight.before.options)
    fight.ships[ship.id] = ship
    fight.tell(Ruled(ship.id, "adds", f" to the ships of {act.seat}"), (side,))


def _hand(fight: Fight, ship: Ship, seat: str, side: str) -> None:
    handed = replace(ship, posts=dict.fromkeys(Post, seat), turrets={})
    if side != ship.side:
        _check_free(fight, ship)
        if any(ship.id in (salvo.launcher, salvo.target) for salvo in fight.salvos.values()):
            raise IllegalEdit(f"{ship.name} cannot change sides while missiles from it or at it are in flight.")
        if any(other.carrier == ship.id and other.fate is Fate.ABOARD for other in fight.ships.values()):
            raise IllegalEdit(f"{ship.name} cannot change sides with craft aboard.")
        for friend in [each for each in fight.ships.values() if each.side == side]:
            fight.put(replace(friend, holds={id: held for id, held in friend.holds.items() if id != ship.id}))
        fight.tracks[side].pop(ship.id, None)
        handed = replace(handed, side=side, holds={}, batteries=(), last_plot=Plot(), last_fire=FireOrder())
        handed = replace(handed, squadron=None, carrier=None, mark=None, ramming=None)
        reveal(fight, ship.side, handed, Detail.IDENTIFIED)
    fight.put(handed)
    fight.tell(Ruled(ship.id, "hands", f" to {seat}"), sorted({ship.side, side}))


def _check_free(fight: Fight, ship: Ship) -> None:
    if ship.mooring:
        raise IllegalEdit(
            f"{ship.name} is docked with {fight.ships[ship.mooring.partner].name}, and must undock first."
        )


def _ground(fight: Fight, at: Hex, vector: Hex) -> str | None:
    """The world on which a ship put there has landed, if any."""
    if at.length > FARTHEST or vector.length > FASTEST:
        raise IllegalEdit(f"A ship is put within {FARTHEST:,} hexes of the centre, at a speed of at most {FASTEST:,}.")
    world = next((world.name for world in fight.worlds if world.holds(at)), None)
    if world and vector.length:
        raise IllegalEdit(f"That hex is inside {world}. To be landed there, a ship must have no vector.")
    return world
