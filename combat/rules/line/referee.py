"""What a referee can do to a line battle. Both sides are told, except of a ship's stores, modifier and flaw."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from combat.rules.aftermath import End
from combat.rules.damage import set_back
from combat.rules.line import ending
from combat.rules.line.events import Ruled
from combat.rules.line.fight import Fight
from combat.rules.line.opening import Muster
from combat.rules.line.options import FIXED, Options
from combat.rules.line.orders import Doctrine, Id, Posting, Range, Station
from combat.rules.line.setup import MOST_SHIPS, MOST_SQUADRONS, Setup, ShipPlan
from combat.rules.line.ships import MAIN, Ship
from combat.rules.line.state import State
from combat.rules.rulings import find_ship, rule_on_flaw, side_of
from shipyard.rules.condition import Condition, System
from shipyard.rules.crew import Crew, Quality
from shipyard.rules.digits import counted
from shipyard.rules.profile import Profile
from tabletop.rules.dice import Dice
from tabletop.rules.events import Event, Record
from tabletop.rules.ruleset import IllegalEdit, Outcome

Name = Annotated[str, Meta(min_length=1, max_length=60, pattern=r"\S")]
Edited = tuple[State, list[Record[Event]]]


class LineEdit(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    pass


class AddShip(LineEdit, frozen=True, kw_only=True, tag="add"):
    """A new, undamaged ship, which arrives in the reserve."""

    name: Name
    seat: Name
    like: Annotated[Id | None, Meta(description="A ship of this battle whose design it shares.")] = None
    design: Annotated[Id | None, Meta(description="Or a stock design, a shared one, or one of your own.")] = None
    profile: Annotated[Profile | None, Meta(description="Filled in by the server from `design`.")] = None
    crew: Quality = Quality.AVERAGE


class PostShip(LineEdit, frozen=True, tag="station"):
    """It returns to the main battle, if it was in a chase or had left."""

    ship: Id
    station: Station


class DamageShip(LineEdit, frozen=True, tag="damage"):
    """Takes points from a system's rating. Negative points mend."""

    ship: Id
    system: System
    points: Annotated[int, Meta(ge=-99, le=99)]


class MendShip(LineEdit, frozen=True, tag="mend"):
    """As new, with full stores, and back in action if it was beaten."""

    ship: Id


class RestockShip(LineEdit, frozen=True, tag="restock"):
    ship: Id


class RemoveShip(LineEdit, frozen=True, tag="remove"):
    ship: Id


class GrantModifier(LineEdit, frozen=True, tag="modifier"):
    """It applies to the ship's throws to hit, until another takes its place."""

    ship: Id
    modifier: Annotated[int, Meta(ge=-20, le=20)]


class FlawShip(LineEdit, frozen=True, tag="flaw"):
    """Gives its flexible batteries a fatal flaw, or takes away one that has not struck. No player is told."""

    ship: Id
    flawed: bool = True


class HandShip(LineEdit, frozen=True, tag="hand"):
    """To a seat of either side."""

    ship: Id
    seat: Name


class SetRange(LineEdit, frozen=True, tag="range"):
    """Of the main battle, until the next initiative."""

    range: Range


class ChangeOptions(LineEdit, frozen=True, tag="options"):
    options: Options


ShipEdit = PostShip | DamageShip | MendShip | RestockShip | RemoveShip | GrantModifier | FlawShip | HandShip
EDITS: tuple[type[Struct], ...] = (AddShip, *ShipEdit.__args__, SetRange, ChangeOptions)


def edit(setup: Setup, state: State, act: LineEdit, dice: Dice) -> Edited:
    if isinstance(act, AddShip | HandShip):
        state, ruled = _add(setup, state, act) if isinstance(act, AddShip) else _hand(setup, state, act)
        if len(state.squadrons) > MOST_SQUADRONS or len(state.ships) > MOST_SHIPS:
            raise IllegalEdit(f"A battle has at most {MOST_SHIPS:,} ships in {MOST_SQUADRONS} squadrons.")
        fight = Fight(state, dice)
        fight.tell(ruled)
        return _settled(setup, fight)
    fight = Fight(state, dice)
    if isinstance(act, SetRange):
        fight.now.engagements[MAIN] = replace(state.engagements[MAIN], range=act.range)
        fight.tell(Ruled(None, f"sets the range to {act.range}"))
    elif isinstance(act, ChangeOptions):
        if any(getattr(act.options, name) != getattr(state.options, name) for name in FIXED):
            raise IllegalEdit("Flexible batteries, long missile groups and counting are fixed when a battle is made.")
        fight.now = replace(fight.now, options=act.options)
        fight.tell(Ruled(None, "changes the options"))
    elif isinstance(act, ShipEdit):
        _change(fight, find_ship(state.ships, act.ship), act)
    return _settled(setup, fight)


def concede(setup: Setup, state: State, side: str, dice: Dice) -> Edited:
    fight = Fight(state, dice)
    fight.leave(state.present(side), End.SURRENDERED)
    return _settled(setup, fight)


def end(state: State, outcome: Outcome) -> State:
    return replace(state, outcome=outcome)


def _settled(setup: Setup, fight: Fight) -> Edited:
    fight.share_fates()
    return replace(fight.now, playing=ending.playing(setup, fight.now)), fight.records


def _change(fight: Fight, ship: Ship, act: ShipEdit) -> None:
    profile, condition = fight.now.hull(ship)
    returns = isinstance(act, MendShip) or (isinstance(act, PostShip) and ship.fate is not End.DESTROYED)
    if ship.fate and not returns:
        raise IllegalEdit(f"{ship.name} is {ship.fate}, and no longer in the battle.")
    match act:
        case PostShip(_, station):
            if station is Station.ABOARD and (not ship.carrier or fight.ships[ship.carrier].fate):
                raise IllegalEdit(f"{ship.name} has no carrier in the battle.")
            fight.put(replace(ship, station=station, chase=MAIN, fate=None, boarding=None))
            fight.tell(Ruled(ship.id, "moves", f" to the station “{station}”"))
        case DamageShip(_, system, points):
            if not getattr(profile, system):
                raise IllegalEdit(f"{ship.name} has no {system.label}.")
            fight.refit(ship.id, set_back(profile, condition, system, points))
            what = f": {counted(abs(points), 'point')} of {system.label}"
            fight.tell(Ruled(ship.id, "damages" if points > 0 else "repairs", what))
        case MendShip():
            if ship.fate or ship.station is Station.ADRIFT:
                fight.put(replace(ship, fate=None, chase=MAIN, station=Station.RESERVE))
            fight.refit(ship.id, Condition(), hits={}, empty=False, stored=0, killed_by=None)
            fight.tell(Ruled(ship.id, "restores", " to as good as new"))
        case RestockShip():
            fight.refit(ship.id, replace(condition, fired={}, drawn={}, shipped={}, dropped=0), empty=False)
            fight.tell(Ruled(ship.id, "fills the stores of"), sides=(ship.side,))
        case RemoveShip():
            fight.put(replace(ship, fate=End.WITHDRAWN))
            fight.tell(Ruled(ship.id, "removes", " from the battle"))
        case FlawShip(_, flawed):
            flaws, ruled = rule_on_flaw(fight.now.flaws, ship.id, flawed=flawed)
            fight.now = replace(fight.now, flaws=flaws)
            fight.tell(ruled, sides=())
        case GrantModifier(_, modifier):
            fight.interiors[ship.id] = replace(fight.interiors[ship.id], favour=modifier)
            fight.tell(Ruled(ship.id, "sets the modifier of", f" to {modifier:+}"), sides=(ship.side,))


def _add(setup: Setup, state: State, act: AddShip) -> tuple[State, Ruled]:
    if (act.like is None) == (act.design is None):
        raise IllegalEdit("Give either `like` or `design`.")
    side, profile = (
        side_of(setup.seats, act.seat),
        act.profile or state.profiles[find_ship(state.ships, act.like or "").design],
    )
    _check_name(state, side, act.name)
    muster = Muster(state)
    ship = muster.add(ShipPlan(name=act.name, seat=act.seat, profile=profile, crew=Crew(quality=act.crew)), side)
    muster.state.ships[ship.id] = replace(ship, station=Station.RESERVE)
    return muster.state, Ruled(ship.id, "adds", f" to the ships of {act.seat}")


def _hand(setup: Setup, state: State, act: HandShip) -> tuple[State, Ruled]:
    ship, side, muster = find_ship(state.ships, act.ship), side_of(setup.seats, act.seat), Muster(state)
    if ship.fate not in (None, End.CAPTURED, End.SURRENDERED):
        raise IllegalEdit(f"{ship.name} is {ship.fate}, and no longer in the battle.")
    old = state.squadrons[ship.squadron]
    handed = replace(
        ship, squadron=muster.squadron(side, act.seat, old.name, Posting(), Doctrine()), fate=None, boarding=None
    )
    if side != ship.side:
        _check_name(state, side, ship.name)
        hangar = (s for s in state.ships.values() if s.station is Station.ABOARD and not s.fate)
        if any(ship.id in (craft.id, craft.carrier) for craft in hangar):
            raise IllegalEdit(f"{ship.name} cannot change sides while it is aboard a carrier or has craft aboard.")
        handed = replace(handed, side=side, design=muster.design(side, state.profiles[ship.design]), carrier=None)
    muster.state.ships[ship.id] = handed
    formation, combat = (was := muster.state.standing[old.seat]).formation, was.combat
    muster.state.standing[old.seat] = replace(
        was,
        formation=replace(formation, ships={id: part for id, part in formation.ships.items() if id != ship.id}),
        combat=replace(combat, ships={id: part for id, part in combat.ships.items() if id != ship.id}),
    )
    return muster.state, Ruled(ship.id, "hands", f" to {act.seat}")


def _check_name(state: State, side: str, name: str) -> None:
    if any(ship.name == name and ship.side == side for ship in state.ships.values()):
        raise IllegalEdit(f"{side} already has a ship named {name}.")
