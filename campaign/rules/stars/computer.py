"""The computer's war: keep the fleets fit, gather them, strike where they are strong enough, and build.

It plans from its side's view like any player, so it knows nothing that a player would not.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.rules.control import PRIZES
from campaign.rules.forces import Stance, unused
from campaign.rules.orders import Form
from campaign.rules.stars import budgets, building, damage_bills, orders, ports, stowage, travel, yards
from campaign.rules.stars.appraisal import ODDS, SHORTLIST, Appraisal
from campaign.rules.stars.choices import offer, yard_places
from campaign.rules.stars.drives import drives_of, longest_jump, riders
from campaign.rules.stars.orders import MOST_BUILDS, Build, FleetOrder, Orders, StarTask
from campaign.rules.stars.refuelling import Bunkers
from campaign.rules.stars.rehearsal import check, coming_week, give
from campaign.rules.stars.shapes import View
from campaign.rules.stars.ships import class_of
from campaign.rules.stars.state import StarFleet
from campaign.rules.state import ORDERS
from campaign.rules.turn import Hindrance
from shipyard.rules.design import Service
from tabletop.rules.hexes import Hex

RESERVE_WEEKS = 8
"""Of upkeep, kept back from building."""


def suggest(view: View, phase: str) -> Orders:
    if view.side not in view.known.forces:
        return Orders()
    staff = _Staff(view)
    order = Orders(form=tuple(staff.regroup()))
    give(staff.week, view, order)
    fleets = {fleet.name: each for fleet in staff.free() if (each := staff.direct(fleet))}
    order = replace(order, fleets=fleets, build=(*staff.starting_fleet(), *staff.build()))
    # Each order was weighed alone, and together they may ask too much of the treasury.
    while faulted := {problem.subject for problem in check(view, ORDERS, order)}:
        fleets = {name: each for name, each in order.fleets.items() if name not in faulted}
        if len(fleets) == len(order.fleets):
            return Orders()
        order = replace(order, fleets=fleets)
    return order


def deputise(view: View, phase: str) -> Orders:
    """For a seat that the computer plays, which must not take the side's ships out of its players' hands."""
    return replace(suggest(view, phase), deputy=True)


class _Staff:
    def __init__(self, view: View) -> None:
        self.view, self.side, self.week = view, view.side, coming_week(view)
        self.force, self.plan = self.week.forces[self.side], self.week.sides[self.side]
        self.first_seat = view.seat == self.plan.seats[0]
        self.war = Appraisal(view, self.week)

    def free(self) -> list[StarFleet]:
        """Its own fleets that have nothing to do, the strongest first."""
        written_to = {letter.to for force in self.view.forces for letter in force.letters}
        fighting = {clash.at for clash in self.week.battles}
        fleets = [
            fleet
            for fleet in self.force.fleets.values()
            if (fleet.commander == self.view.seat or (self.first_seat and not fleet.commander))
            and (fleet.halted or not (fleet.tasks or fleet.circuit))
            and fleet.bound_for is None
            and fleet.at not in fighting
            and fleet.name not in written_to
            and self.week.active(fleet)
            and not any(ship.in_yard for ship in self.week.active(fleet))
        ]
        return sorted(fleets, key=lambda fleet: -self.war.strength(fleet))

    def regroup(self) -> Iterator[Form]:
        """Ships that cannot jump are left as guards, and warships in one hex that make the same jump sail together."""
        leaders: dict[tuple[Hex, int], StarFleet] = {}
        names = set(self.force.fleets)
        for fleet in self.free():
            ships = self.week.crewed(fleet)
            aboard = riders(ships)
            able = {ship.name for kind, ship in ships if ship.name in aboard or longest_jump(kind, ship)[0]}
            if able and len(able) < len(fleet.ships):
                names.add(name := unused(f"{self.week.label(fleet.at)} guard", names))
                yield Form(fleet=name, ships=tuple(ship for ship in fleet.ships if ship not in able))
            elif self.war.strength(fleet) and not fleet.circuit and not self.spoils(fleet):
                leader = leaders.setdefault((fleet.at, drives_of(self.week, fleet).jump), fleet)
                if leader is not fleet:
                    yield Form(fleet=leader.name, ships=fleet.ships)

    def spoils(self, fleet: StarFleet) -> tuple[str, ...]:
        """The prizes that are fit only to sell, or all of them if it plays for money."""
        ships = self.week.crewed(fleet) if fleet.name.startswith(PRIZES) else ()
        return tuple(ship.name for kind, ship in ships if self.war.hoards or kind.design.service is Service.CIVILIAN)[
            :500
        ]

    def direct(self, fleet: StarFleet) -> FleetOrder | None:
        if fleet.circuit:
            return FleetOrder()
        strength = 0 if self.spoils(fleet) else self.war.strength(fleet)
        outmatched = self.war.enemy[fleet.at] > strength and fleet.at != self.plan.capital
        stance = Stance.GUARD if strength and not outmatched else Stance.EVADE
        needed = bool(strength and self.war.urgent)
        tasks = [task for task in self.chores(fleet) if not (needed and isinstance(task, orders.Repair))]
        held_up = any(isinstance(task, orders.Repair | orders.Bombard | orders.SellShips) for task in tasks)
        retiring = outmatched or not strength or (self.war.is_worn(fleet) and not needed)
        if not held_up and (task := self.destination(fleet, strength, retiring=retiring)):
            tasks.append(task)
            stance = Stance.EVADE if retiring else Stance.GUARD if self.plan.conquers else Stance.PATROL
        elif stance is Stance.GUARD and (self.week.holder(fleet.at) == self.side or not self.plan.conquers):
            stance = Stance.PATROL
        if tasks or fleet.halted or stance is not fleet.stance:
            return FleetOrder(tasks=tuple(tasks), stance=stance)
        return None

    def chores(self, fleet: StarFleet) -> list[StarTask]:
        """What is worth doing where it lies."""
        week, wanted = self.week, list[StarTask]()
        ships = week.crewed(fleet)
        if any(ship.cargo for _, ship in ships):
            wanted.append(orders.Sell())
        if any(stowage.shortages(kind, ship) for kind, ship in ships):
            wanted.append(orders.Restock())
        if any(any(damage_bills.bills(k, s.condition)) or yards.wants_overhaul(week, k, s) for k, s in ships):
            wanted.append(orders.Repair())
        if self.plan.conquers and week.resists(fleet.at) and not ports.is_home(week, self.side, fleet.at):
            wanted.append(orders.Bombard())
        if (spoils := self.spoils(fleet)) and not ports.why_closed(week, self.side, fleet.at, ports.YARDS):
            wanted = [orders.SellShips(ships=spoils)]
        if self.view.known.forces[self.side].fleets.get(fleet.name) != fleet:
            return []
        return [task for task in wanted if not offer(self.view, fleet, task, "There is no need.").why_not]

    def destination(self, fleet: StarFleet, strength: int, *, retiring: bool) -> orders.Travel | None:
        if not drives_of(self.week, fleet).jump:
            return None
        besieging = self.week.resists(fleet.at) and self.war.enemy[fleet.at] == 0 and strength
        if retiring and not besieging:
            havens = self.war.havens(fleet)
            if havens[:1] != [fleet.at] and (task := self.first_route(fleet, strength, havens)):
                return task
        if not strength or self.war.enemy[fleet.at] > strength or self.war.should_stay(fleet, strength):
            return None
        return self.first_route(fleet, strength, self.war.targets(fleet, strength))

    def first_route(self, fleet: StarFleet, strength: int, places: list[Hex]) -> orders.Travel | None:
        """To the first that it can reach, and could get fuel at to leave again."""
        week = self.week
        drives, bunkers = drives_of(week, fleet), Bunkers(week, fleet)
        avoid = tuple(sorted(at for at, tons in self.war.feared.items() if ODDS * tons > strength))[:100]
        for at in places:
            port = week.starport(at) in ports.UNREFINED_FUEL and self.plan.conquers
            if (
                at == fleet.at
                or at not in week.chart
                or not (port or at in self.war.enemy or bunkers.usable(at, afar=True))
            ):
                continue
            task = orders.Travel(to=at, avoid=avoid)
            try:
                travel.route(week, fleet, drives, bunkers, task)
            except Hindrance:
                continue
            self.war.claimed.add(at)
            return task
        return None

    def starting_fleet(self) -> list[Build]:
        return budgets.buy_the_usual(self.week, self.side)[: MOST_BUILDS - 1] if self.first_seat else []

    def build(self) -> Iterator[Build]:
        """The largest warship that it can pay for and finish in time. Where orders are carried, it orders seldom."""
        week, own, designs = self.week, self.view.forces[0], self.force.designs
        if not self.first_seat or self.war.hoards or (week.options.news_by_ship and week.now % RESERVE_WEEKS != 1):
            return
        works = [work for ship in self.force.ships.values() for work in ship.works]
        spare, surplus = own.credits - sum(w.owed for w in works) - RESERVE_WEEKS * own.upkeep, own.income - own.upkeep
        weekly = max(surplus, spare // RESERVE_WEEKS) - sum(work.weekly for work in works)
        warships = [
            key
            for key, design in designs.items()
            if class_of(design).silhouette.armed and design.service is not Service.CIVILIAN and not design.small_craft
        ]
        warships.sort(key=lambda key: (not designs[key].jump, -designs[key].tons))
        places = [at for at in yard_places(week, self.side) if week.holder(at) == self.side][:SHORTLIST]
        for key, at in ((key, at) for key in warships for at in places):
            quote = building.quote(week, self.side, Build(design=key, at=at, double_yard=True, extra_percent=20))
            affordable = quote.price <= spare + surplus * quote.weeks and quote.weekly <= weekly
            if not quote.why_not and affordable and week.now + quote.weeks < week.options.weeks:
                yield quote.order
                return
