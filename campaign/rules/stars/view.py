"""What a viewer may know, built up from its own side's force and intelligence."""

from collections.abc import Mapping

from msgspec.structs import replace

from campaign.rules import views
from campaign.rules.stars import accounts, havens, stowage
from campaign.rules.stars.rehearsal import Rehearsal
from campaign.rules.stars.setup import Setup
from campaign.rules.stars.shapes import (
    DesignView,
    FleetView,
    ForceView,
    ShipView,
    View,
)
from campaign.rules.stars.ships import Class, Starship, class_of
from campaign.rules.stars.state import Secret, StarFleet, State
from campaign.rules.stars.words import task_words
from campaign.rules.stars.yard_events import JOBS
from combat.rules.vector.figures import figures
from shipyard.rules import retrofit
from shipyard.rules.condition import Condition
from shipyard.rules.digits import counted
from tabletop.rules.ruleset import SPECTATORS, Viewer

_AS_BUILT = Condition()


def known_to(setup: Setup, state: State, side: str) -> State:
    """A state with nothing in it but what one side knows. With no side, it is what all know."""
    budgets = {each: budget for each, budget in state.budgets.items() if each == side}
    known = views.known_to(setup.charter.sides, state, side)
    return State(**known, notes=state.notes, razed=state.razed, budgets=budgets)


def view(setup: Setup, state: State, viewer: Viewer) -> View:
    charter, lifted = setup.charter, viewer.lifted
    known = state if lifted else known_to(setup, state, viewer.side)
    week = Rehearsal(charter, known)
    seen = View(
        **views.view(week, state, viewer, charter.goals, charter.options.weeks),
        options=charter.options,
        forces=tuple(_force(week, state, each, lifted=lifted) for each in known.forces),
        worlds=tuple(state.notes.values()),
        razed=state.razed,
        havens=tuple(havens.on_offer(week, state, viewer.side)),
        budgets=known.budgets,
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
        depots=views.depots(week, side),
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
        posts=kind.posts,
    )


def _fleet(week: Rehearsal, fleet: StarFleet, dated: int, secrets: Mapping[str, Secret]) -> FleetView:
    ships = [(week.kind(fleet.side, ship), ship) for ship in week.ships(fleet)]
    shown = tuple(_ship(kind, ship, secrets.get(ship.name)) for kind, ship in ships)
    return FleetView(
        **views.fleet(week, fleet, week.battles),
        dated=dated,
        task_words=tuple(task_words(task, week.label) for task in fleet.agenda),
        stocks=views.total(ship.stocks for ship in shown),
        full=views.total(stowage.full_load(kind) for kind, _ in ships),
        ships=shown,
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
        posts=ship.posts,
        drop_tanks=ship.tanks is not None,
        mortgaged_until=ship.mortgaged_until,
        secret=secret,
    )


def damage_notes(kind: Class, condition: Condition) -> tuple[str, ...]:
    """Fuel, ammunition and crew are stocks, and are shown as such."""
    harm = replace(condition, fuel_lost=0, wounded=0, fired={}, drawn={}, dropped=0)
    if harm == _AS_BUILT:
        return ()
    hull = [f"hull {kind.hull_points - harm.hull_lost:,} of {kind.hull_points:,}"] * bool(harm.hull_lost)
    return (*hull, *figures(kind.profile, harm).damage)
