"""What a viewer may know, built up from its own side's force and intelligence."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from campaign.rules import victory
from campaign.rules.intelligence import Intelligence
from campaign.rules.stars import accounts, stowage
from campaign.rules.stars.events import JOBS
from campaign.rules.stars.goods import MEASURES
from campaign.rules.stars.rehearsal import Rehearsal
from campaign.rules.stars.setup import Setup
from campaign.rules.stars.shapes import (
    DepotView,
    DesignView,
    FleetView,
    ForceView,
    MeetingView,
    ShipView,
    SideView,
    View,
)
from campaign.rules.stars.ships import Class, Starship, class_of
from campaign.rules.stars.state import Secret, StarFleet, State
from campaign.rules.stars.words import task_words
from combat.rules.vector.ships import figures
from shipyard.rules import retrofit
from shipyard.rules.condition import Condition
from shipyard.rules.digits import counted
from tabletop.rules.ruleset import SPECTATORS, Viewer

_AS_BUILT = Condition()


def known_to(setup: Setup, state: State, side: str) -> State:
    """A state with nothing in it but what one side knows. With no side, it is what all know."""
    own = side in state.forces
    learnt = state.intelligence[side] if own else Intelligence()
    taken = {at: held.side if held.side in state.playing else None for at, held in learnt.holders.items()}
    fallen = (at for each in setup.charter.sides if each.name not in state.playing for at in each.holds)
    return State(
        turn=state.turn,
        forces={side: state.posts[side].picture if state.posts else state.forces[side]} if own else {},
        intelligence={side: learnt} if own else {},
        taken=dict.fromkeys(fallen) | taken,
        clashes=tuple(
            replace(clash, ships={id: ship for id, ship in clash.ships.items() if ship[0] == side})
            for clash in state.clashes
            if side in clash.camps
        ),
        playing=state.playing,
        notes=state.notes,
        razed=state.razed,
    )


def view(setup: Setup, state: State, viewer: Viewer) -> View:
    charter, side, lifted = setup.charter, viewer.side, viewer.lifted
    known = state if lifted else known_to(setup, state, side)
    week = Rehearsal(charter, known)
    sightings = known.intelligence.get(side, Intelligence()).sightings
    clashes = {clash.id: clash for clash in (*state.clashes, *(each.clash for each in state.fought))}
    seen = View(
        week=state.turn + (not state.outcome),
        seat=viewer.seat,
        side=side,
        lifted=lifted,
        delegated=viewer.seat in state.delegated,
        options=charter.options,
        measures=MEASURES,
        sides=tuple(
            SideView(
                name=each.name,
                seats=each.seats,
                alliance=each.alliance,
                hostile=bool(side) and week.hostile(side, each.name),
                playing=each.name in state.playing,
                capital=each.capital,
                holds=tuple(sorted(week.held_by(each.name))),
            )
            for each in charter.sides
        ),
        forces=tuple(_force(week, state, each, lifted=lifted) for each in known.forces),
        sightings=tuple(each for there in sightings.values() for each in there),
        meetings=tuple(
            MeetingView(
                id=each.id,
                call=each.call,
                week=each.turn,
                at=clashes[each.id].at,
                place=each.place,
                kind=each.kind,
                sides=tuple(each.sides),
                open=each.open,
                whole=each if lifted else None,
            )
            for each in state.meetings
            if lifted or side in clashes[each.id].camps
        ),
        goals=tuple(victory.progress(week, charter.goals, charter.options.weeks)),
        worlds=tuple(state.notes.values()),
        razed=state.razed,
    )
    seen.charter, seen.known = charter, known
    return seen


def spectate(setup: Setup, state: State) -> View:
    return view(setup, state, Viewer(SPECTATORS, ""))


def _force(week: Rehearsal, state: State, side: str, *, lifted: bool) -> ForceView:
    force, post = week.forces[side], None if lifted else state.posts.get(side)
    threatened = {at for at in week.intelligence[side].sightings if week.threats(side, at)}
    guarded = {fleet.at for fleet in force.fleets.values()}
    costs = (cost for fleet in force.fleets.values() for cost in accounts.upkeep(week, fleet, week.now + 1).values())
    return ForceView(
        side=side,
        credits=force.credits,
        income=force.stipend + sum(accounts.taxes(week, side, threatened - guarded).values()),
        upkeep=sum(costs),
        fleets=tuple(
            _fleet(week, fleet, post.dated.get(fleet.ships[0], 0) if post else week.now, week.secrets.get(side, {}))
            for fleet in force.fleets.values()
        ),
        depots=tuple(DepotView(at, week.label(at), stocks) for at, stocks in sorted(force.depots.items())),
        designs={key: _design(class_of(design)) for key, design in force.designs.items()},
        letters=post.sent if post else (),
    )


def _design(kind: Class) -> DesignView:
    design = kind.design
    return DesignView(
        role=design.role,
        usp=kind.sheet.usp,
        tons=design.tons,
        tech_level=design.tech_level,
        jump=kind.profile.jump,
        price=kind.price,
        armed=kind.silhouette.armed,
        full=stowage.full_load(kind),
        fixed=() if retrofit.why_not(design) else retrofit.still_fixed(design),
    )


def _fleet(week: Rehearsal, fleet: StarFleet, dated: int, secrets: Mapping[str, Secret]) -> FleetView:
    ships = [(week.kind(fleet.side, ship), ship) for ship in week.ships(fleet)]
    views = tuple(_ship(kind, ship, secrets.get(ship.name)) for kind, ship in ships)
    stocks, full = Counter[str](), Counter[str]()
    for (kind, _), each in zip(ships, views, strict=True):
        stocks.update(each.stocks)
        full.update(stowage.full_load(kind))
    tasks = fleet.agenda
    return FleetView(
        name=fleet.name,
        at=fleet.at,
        place=week.label(fleet.at),
        bound_for=fleet.bound_for,
        dated=dated,
        commander=fleet.commander,
        stance=fleet.stance,
        press_on=fleet.press_on,
        tasks=tasks,
        task_words=tuple(task_words(task, week.label) for task in tasks),
        repeat=bool(fleet.circuit),
        halted=fleet.halted,
        course=fleet.course,
        in_battle=any(
            (fleet.side, s) in c.ships.values() for c in week.battles if c.at == fleet.at for s in fleet.ships
        ),
        tons=sum(kind.design.tons for kind, _ in ships),
        stocks=dict(stocks),
        full=dict(full),
        ships=views,
    )


def _ship(kind: Class, ship: Starship, secret: Secret | None) -> ShipView:
    jobs = [JOBS[w.job] + (f", {counted(w.weeks, 'week')} to go" if w.weeks else "") for w in ship.works]
    return ShipView(
        name=ship.name,
        design=ship.design,
        stocks=stowage.holdings(kind, ship),
        crew=ship.crew.quality,
        overhaul_due=ship.overhaul_due,
        status="; ".join(jobs) or ("" if ship.active else "laid up"),
        damage=damage_notes(kind, ship.condition),
        unrefined=ship.unrefined,
        works=ship.works,
        secret=secret,
    )


def damage_notes(kind: Class, condition: Condition) -> tuple[str, ...]:
    """Fuel, ammunition and crew are stocks, and are shown as such."""
    harm = replace(condition, fuel_lost=0, wounded=0, fired={}, drawn={}, dropped=0)
    if harm == _AS_BUILT:
        return ()
    hull = [f"hull {kind.hull_points - harm.hull_lost:,} of {kind.hull_points:,}"] * bool(harm.hull_lost)
    return (*hull, *figures(kind.profile, harm).damage)
