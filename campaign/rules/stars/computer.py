"""The computer's war: keep the fleets fit, guard the capital, gather, and strike where it is strong enough.

It plans from its side's view like any player, so it knows nothing that a player would not.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.rules.forces import Stance, unused
from campaign.rules.orders import Form
from campaign.rules.sides import Aim
from campaign.rules.stars import building, damage_bills, orders, ports, stowage, travel, yards
from campaign.rules.stars.choices import offer, yard_places
from campaign.rules.stars.drives import drives_of, longest_jump, riders
from campaign.rules.stars.goods import FUEL
from campaign.rules.stars.orders import Build, FleetOrder, Orders, StarTask
from campaign.rules.stars.refuelling import Bunkers
from campaign.rules.stars.rehearsal import Rehearsal, check, coming_week, give
from campaign.rules.stars.shapes import View
from campaign.rules.stars.ships import class_of
from campaign.rules.stars.state import StarFleet
from campaign.rules.state import ORDERS
from campaign.rules.turn import Hindrance
from tabletop.rules.hexes import Hex

ODDS = 1.2
"""The tonnage that it wants for each ton that it knows to be against it."""
STALE = 8
"""Weeks after which a sighting no longer counts."""
TRIES = 3
"""Routes sought for one fleet in a week."""
RESERVE_WEEKS = 8
"""Of upkeep, kept back from building."""


def suggest(view: View, phase: str) -> Orders:
    if view.side not in view.known.forces:
        return Orders()
    staff = _Staff(view)
    order = Orders(form=tuple(staff.regroup()))
    give(staff.week, view, order)
    fleets = {fleet.name: each for fleet in staff.free() if (each := staff.direct(fleet))}
    order = replace(order, fleets=fleets, build=tuple(staff.build()))
    # Each order was weighed alone, and together they may ask too much of the treasury.
    while faulted := {problem.subject for problem in check(view, ORDERS, order)}:
        fleets = {name: each for name, each in order.fleets.items() if name not in faulted}
        if len(fleets) == len(order.fleets):
            return Orders()
        order = replace(order, fleets=fleets)
    return order


class _Staff:
    def __init__(self, view: View) -> None:
        self.view, self.side = view, view.side
        self.week: Rehearsal = coming_week(view)
        self.force, self.plan = self.week.forces[self.side], self.week.sides[self.side]
        self.first_seat = view.seat == self.plan.seats[0]
        self.claimed = {
            task.to
            for f in self.force.fleets.values()
            for task in f.tasks
            if isinstance(task, orders.Travel) and not f.halted
        }
        self.enemy: dict[Hex, int] = {}
        self.prey: dict[Hex, int] = {}
        for seen in view.sightings:
            if self.week.hostile(self.side, seen.side) and seen.gone is None and seen.turn >= view.week - STALE:
                known = self.enemy if seen.armed else self.prey
                known[seen.at] = known.get(seen.at, 0) + seen.tons
        self.own = self.week.held_by(self.side)
        self.theirs = [at for each in view.sides if each.hostile for at in each.holds]
        goals = [goal for goal in view.charter.goals if goal.aim is Aim.HOLD]
        self.prizes = {at for goal in goals for at in goal.places}

    def free(self) -> list[StarFleet]:
        """Its own fleets that have nothing to do, the strongest first."""
        busy = {letter.to for force in self.view.forces for letter in force.letters}
        fighting = {clash.at for clash in self.week.battles}
        fleets = [
            fleet
            for fleet in self.force.fleets.values()
            if (fleet.commander == self.view.seat or (self.first_seat and not fleet.commander))
            and (fleet.halted or not (fleet.tasks or fleet.circuit))
            and fleet.bound_for is None
            and fleet.at not in fighting
            and fleet.name not in busy
            and self.week.active(fleet)
            and not any(ship.in_yard for ship in self.week.active(fleet))
        ]
        return sorted(fleets, key=lambda fleet: -self.strength(fleet))

    def strength(self, fleet: StarFleet) -> int:
        ships = self.week.crewed(fleet)
        return sum(
            k.design.tons * max(0, k.hull_points - s.condition.hull_lost) // k.hull_points
            for k, s in ships
            if k.silhouette.armed
        )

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
            elif self.strength(fleet) and not fleet.circuit:
                leader = leaders.setdefault((fleet.at, drives_of(self.week, fleet).jump), fleet)
                if leader is not fleet:
                    yield Form(fleet=leader.name, ships=fleet.ships)

    def direct(self, fleet: StarFleet) -> FleetOrder | None:
        week, strength = self.week, self.strength(fleet)
        if fleet.circuit:
            return FleetOrder()
        outmatched = self.enemy.get(fleet.at, 0) > strength
        stance = Stance.GUARD if strength and (not outmatched or fleet.at == self.plan.capital) else Stance.EVADE
        tasks = self.chores(fleet)
        mobile = drives_of(week, fleet).jump and not any(isinstance(task, orders.Repair) for task in tasks)
        if mobile and (task := self.destination(fleet, strength, outmatched=outmatched)):
            tasks.append(task)
            stance = Stance.GUARD if strength and not self.is_worn(fleet) else Stance.EVADE
        elif stance is Stance.GUARD and (week.holder(fleet.at) == self.side or not self.plan.conquers):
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
        spoils = tuple(ship.name for kind, ship in ships if kind.design.service == "civilian")
        if spoils and fleet.name.startswith("Prizes") and not ports.why_closed(week, self.side, fleet.at, ports.YARDS):
            return [orders.SellShips(ships=spoils)]
        if week.resists(fleet.at) and week.hostile(self.side, week.holder(fleet.at)):
            wanted.append(orders.Bombard())
        view = self.view
        if fleet.name not in view.known.forces[self.side].fleets:
            return []
        return [task for task in wanted if not offer(view, fleet, task, "nothing to do").why_not]

    def is_worn(self, fleet: StarFleet) -> bool:
        """A third of it is damaged or overdue, or two thirds of its ammunition and crew are gone."""
        week, ships = self.week, self.week.crewed(fleet)
        unfit = sum(any(damage_bills.bills(k, s.condition)) or s.months_overdue(week.now) > 0 for k, s in ships)
        short = sum(n for k, s in ships for good, n in stowage.shortages(k, s).items() if good != FUEL)
        full = sum(n for k, _ in ships for good, n in stowage.full_load(k).items() if good != FUEL)
        return self.force.credits > 0 and (3 * unfit >= len(ships) or 3 * short > 2 * full)

    def destination(self, fleet: StarFleet, strength: int, *, outmatched: bool) -> orders.Travel | None:
        week, here = self.week, fleet.at
        holder = week.holder(here)
        taking = self.plan.conquers and week.world(here) and (not holder or week.hostile(self.side, holder))
        spoils = fleet.name.startswith("Prizes")
        if outmatched and here == self.plan.capital and strength:
            return None
        if outmatched or spoils or not strength or self.is_worn(fleet):
            ports_open = self.havens(fleet)
            if ports_open[:1] != [here] and (task := self.first_route(fleet, ports_open)):
                return task
            if outmatched or spoils or not strength:
                return None
        if taking and self.worth(here):
            return None
        return self.first_route(fleet, self.targets(fleet, strength))

    def havens(self, fleet: StarFleet) -> list[Hex]:
        """The nearest safe yards that can work on it, and then any world of its own."""
        week = self.week
        tech = max(kind.design.tech_level for kind, _ in week.crewed(fleet))
        places = [
            at
            for at in self.own or week.chart.worlds
            if at not in self.enemy and not week.hostile(self.side, week.holder(at))
        ]
        places.sort(
            key=lambda at: (
                week.starport(at) not in ports.YARDS,
                week.chart.worlds[at].tech_level < tech,
                fleet.at.distance(at),
                at,
            )
        )
        return places[:TRIES]

    def worth(self, at: Hex) -> int:
        world = self.week.chart.worlds[at]
        return (
            6 * (at in self.prizes)
            + 2 * (self.week.holder(at) is not None)
            + (world.starport in ports.YARDS)
            + world.population // 7
        )

    def targets(self, fleet: StarFleet, strength: int) -> list[Hex]:
        """Its own worlds that are under attack come first, and then the best of the enemy's that are near."""
        week, scores = self.week, dict[Hex, float]()
        if self.plan.conquers:
            scores = {
                at: self.worth(at) for at in (*self.theirs, *self.prizes) if not ports.is_home(week, self.side, at)
            }
        elif not self.enemy and not self.prey:
            # A raider with no scent goes from one busy world to the next, and lingers at each.
            busy = [
                at
                for at in self.theirs or week.chart.worlds
                if at not in (fleet.at, fleet.came_from) and week.starport(at) in ports.CHANDLERS
            ]
            scores = dict.fromkeys(busy if week.now - fleet.arrived > 2 else (), 1)
        scores |= {at: 4 for at in self.prey if at not in scores}
        scores |= {at: 12 if week.holder(at) == self.side else scores.get(at, 0) + 2 for at in self.enemy}
        capital = self.plan.capital
        if (
            capital
            and fleet.at == capital
            and any(capital.distance(at) <= 3 and tons * ODDS > strength for at, tons in self.enemy.items())
        ):
            return []
        beatable = [
            at for at in scores if at != fleet.at and ODDS * self.enemy.get(at, 0) <= strength and at in week.chart
        ]
        beatable.sort(key=lambda at: (fleet.at.distance(at) - scores[at] + 4 * (at in self.claimed), at))
        if not beatable and capital and fleet.at != capital and not self.own_needs(fleet):
            return [capital]
        return beatable[:TRIES]

    def own_needs(self, fleet: StarFleet) -> bool:
        return fleet.at in self.prizes

    def first_route(self, fleet: StarFleet, places: list[Hex]) -> orders.Travel | None:
        week, strength = self.week, self.strength(fleet)
        drives, bunkers = drives_of(week, fleet), Bunkers(week, fleet)
        avoid = tuple(sorted(at for at, tons in self.enemy.items() if ODDS * tons > strength))[:100]
        for at in places:
            task = orders.Travel(to=at, avoid=avoid)
            try:
                legs = travel.route(week, fleet, drives, bunkers, task) if at != fleet.at else []
            except Hindrance:
                continue
            if legs and (
                bunkers.usable(at, afar=True) or at in self.enemy or week.starport(at) in ports.UNREFINED_FUEL
            ):
                self.claimed.add(at)
                return task
        return None

    def build(self) -> Iterator[Build]:
        """The largest warship that it can finish in time, and keep up afterwards."""
        week, own = self.week, self.view.forces[0]
        committed = sum(work.weekly for ship in self.force.ships.values() for work in ship.works)
        owed = sum(work.owed for ship in self.force.ships.values() for work in ship.works)
        spare = own.credits - owed - RESERVE_WEEKS * own.upkeep
        if not self.first_seat or not self.own or (week.options.news_by_ship and week.now % 8 != 1):
            return
        designs = self.force.designs
        warships = [
            key
            for key, d in designs.items()
            if class_of(d).silhouette.armed and d.service != "civilian" and not d.small_craft
        ]
        warships.sort(key=lambda key: (not designs[key].jump, -designs[key].tons))
        for at in [at for at in yard_places(week, self.side) if at in self.own][:TRIES]:
            for key in warships:
                quote = building.quote(week, self.side, Build(design=key, at=at, double_yard=True, extra_percent=20))
                in_time = week.now + quote.weeks < week.options.weeks
                funds = spare + (own.income - own.upkeep) * quote.weeks
                if (
                    not quote.why_not
                    and in_time
                    and quote.price <= funds
                    and committed + quote.weekly <= max(own.income - own.upkeep, spare // 8)
                ):
                    yield quote.order
                    return
