"""The first state of a star campaign."""

from msgspec.structs import replace

from campaign.rules import post
from campaign.rules.forces import Fleet, Force
from campaign.rules.intelligence import Intelligence
from campaign.rules.ledger import OPENING
from campaign.rules.stars import stowage
from campaign.rules.stars.setup import Outfit, Setup, ShipPlan
from campaign.rules.stars.ships import Class, Job, Starship, Work, class_of
from campaign.rules.stars.state import StarFleet, State, WorldNotes
from campaign.rules.stars.week import Week
from tabletop.rules.dice import Dice


def _ship(plan: ShipPlan, kind: Class) -> Starship:
    ship = Starship(
        name=plan.name,
        design=plan.design,
        active=not (plan.laid_up or plan.weeks_to_build),
        crew=plan.crew,
        condition=plan.condition,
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
        fleet: StarFleet = Fleet(
            side=side,
            name=plan.name,
            at=plan.at,
            ships=(),
            commander=plan.commander,
            stance=plan.stance,
            tasks=plan.tasks,
            circuit=plan.tasks if plan.repeat else (),
            press_on=plan.repeat,
        )
        for ship in plan.ships:
            week.put(fleet, _ship(ship, class_of(outfit.designs[ship.design])), OPENING)
            week.hide(side, ship.name, flawed=ship.flawed)


def start(setup: Setup, dice: Dice) -> State:
    charter, sides = setup.charter, tuple(side.name for side in setup.charter.sides)
    notes = {each.at: WorldNotes(at=each.at, defences=each) for each in charter.defences}
    blank = State(turn=0, forces={}, intelligence=dict.fromkeys(sides, Intelligence()), playing=sides, notes=notes)
    week = Week(charter, blank, dice)
    for side in sides:
        _muster(week, side, setup.outfits.get(side, Outfit()))
    post.begin(week, by_ship=charter.options.news_by_ship)
    return week.state()
