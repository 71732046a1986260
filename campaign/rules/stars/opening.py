"""The first state of a star campaign."""

from msgspec.structs import replace

from campaign.rules import crewing, post
from campaign.rules.forces import Force
from campaign.rules.intelligence import Intelligence
from campaign.rules.ledger import OPENING
from campaign.rules.stars import budgets, stowage
from campaign.rules.stars.setup import Outfit, Setup, ShipPlan
from campaign.rules.stars.ships import Class, Job, Starship, Work, class_of
from campaign.rules.stars.state import Budget, State, WorldNotes
from campaign.rules.stars.week import Week
from tabletop.rules.dice import Dice


def _ship(plan: ShipPlan, kind: Class) -> Starship:
    ship = Starship(
        name=plan.name,
        design=plan.design,
        active=not (plan.laid_up or plan.weeks_to_build),
        posts=plan.posts,
        crew=plan.crew,
        condition=plan.condition,
        tanks=None if plan.weeks_to_build else kind.drop_tanks or None,
        cargo=plan.cargo,
        unrefined=plan.unrefined,
        overhaul_due=plan.overhaul_due,
        mortgaged_until=plan.mortgage_weeks,
    )
    if plan.weeks_to_build:
        return replace(stowage.emptied(kind, ship), works=(Work(job=Job.BUILDING, weeks=plan.weeks_to_build),))
    return ship


def _muster(week: Week, side: str, outfit: Outfit) -> None:
    week.forces[side] = Force(stipend=outfit.stipend, designs=dict(outfit.designs))
    week.credit(side, outfit.credits, OPENING)
    for depot in outfit.depots:
        week.store(side, depot.at, depot.stocks, OPENING)
    for plan in outfit.fleets:
        fleet = plan.fleet(side)
        for ship in plan.ships:
            week.put(fleet, _ship(ship, class_of(outfit.designs[ship.design])), OPENING)
            week.hide(side, ship.name, flawed=ship.flawed)
    _sign_on(week, side)
    budget = budgets.from_taxes(week, side) if outfit.fleet_budget is None else Budget(credits=outfit.fleet_budget)
    if budget and budget.credits:
        week.budgets[side] = budget


def _sign_on(week: Week, side: str) -> None:
    """Players who outnumber the ships that they may command share the largest, unless the posts are given."""
    force = week.forces[side]
    commanders = {fleet.commander for fleet in force.fleets.values()}
    seats = [seat for seat in week.sides[side].seats if seat not in commanders]
    ships = [ship for fleet in force.fleets.values() if not fleet.commander for ship in week.active(fleet)]
    if 0 < len(ships) < len(seats) and not any(ship.posts for ship in force.ships.values()):
        ship = max(ships, key=lambda each: week.silhouette(side, each).tons)
        crew = seats[: len(seats) - len(ships) + 1]
        force.ships[ship.name] = replace(ship, posts=crewing.dealt(week.kind(side, ship).profile, crew))


def start(setup: Setup, dice: Dice) -> State:
    charter, sides = setup.charter, tuple(side.name for side in setup.charter.sides)
    notes = {each.at: WorldNotes(at=each.at, defences=each) for each in charter.defences}
    blank = State(turn=0, forces={}, intelligence=dict.fromkeys(sides, Intelligence()), playing=sides, notes=notes)
    week = Week(charter, blank, dice)
    for side in sides:
        _muster(week, side, setup.outfits.get(side, Outfit()))
    post.begin(week, by_ship=charter.options.news_by_ship)
    return week.state()
