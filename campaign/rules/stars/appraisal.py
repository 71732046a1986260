"""How the computer reads the war: what is against it, what is worth having, and where a fleet should go."""

from collections import Counter
from functools import cached_property
from heapq import nsmallest

from campaign.rules import victory
from campaign.rules.sides import Aim
from campaign.rules.stars import damage_bills, ports, stowage
from campaign.rules.stars.goods import FUEL
from campaign.rules.stars.orders import Travel
from campaign.rules.stars.rehearsal import Rehearsal
from campaign.rules.stars.shapes import View
from campaign.rules.stars.state import StarFleet
from tabletop.rules.hexes import Hex

ODDS = 1.2
"""The tonnage that it wants for each ton that it believes to be against it."""
STALE = 8
"""Weeks after which a sighting no longer counts."""
SHORTLIST = 3
NEAR = 3
"""Parsecs."""
LINGER = 3
"""Weeks that a raider waits at one world."""

# What a target is worth, in parsecs that a fleet would go out of its way.
CAPITAL_IN_DANGER, OWN_WORLD_ATTACKED, GOAL, PREY, ENEMY_WORLD, ALREADY_CLAIMED = 30, 10, 6, 4, 2, -4


class Appraisal:
    def __init__(self, view: View, week: Rehearsal) -> None:
        self.week, self.side, self.plan = week, view.side, week.sides[view.side]
        fleets = week.forces[self.side].fleets.values()
        self.claimed = {task.to for f in fleets for task in f.tasks if isinstance(task, Travel) and not f.halted}
        self.enemy, self.prey = Counter[Hex](), set[Hex]()
        for seen in view.sightings:
            if week.hostile(self.side, seen.side) and seen.gone is None and seen.turn >= view.week - STALE:
                if seen.armed:
                    self.enemy[seen.at] += seen.tons
                else:
                    self.prey.add(seen.at)
        self.own = week.held_by(self.side)
        self.theirs = [at for each in view.sides if each.hostile for at in each.holds]
        self.wanted = {at for goal in view.charter.goals if goal.aim is Aim.HOLD for at in goal.places}
        holding = zip(view.charter.goals, view.goals, strict=True)
        self.winning = {at for goal, now in holding if (now.have or 0) >= now.needs for at in goal.places}
        # A capital that it has not seen for a while is supposed to be held by a navy like its own.
        navy, seen_at = sum(map(self.strength, fleets)), {s.at for s in view.sightings if s.turn >= view.week - STALE}
        self.strongest = max(map(self.strength, fleets), default=0)
        capitals = (each.capital for each in view.sides if each.hostile and each.capital in each.holds)
        self.feared = self.enemy + Counter({at: navy for at in capitals if at and at not in seen_at})
        self.hoards = any(goal.side == self.side and goal.aim is Aim.CREDITS for goal in view.charter.goals)
        self.urgent = set[Hex]()
        """The enemy wins unless it is turned out of one of these."""
        for goal in view.charter.goals:
            held = [at for at in goal.places if week.holder(at) == goal.side]
            # Once the enemy has one of the places, it is supposed to have those that seem to be nobody's too.
            held += [at for at in goal.places if held and not week.holder(at) and at not in seen_at]
            if goal.aim is Aim.HOLD and week.hostile(self.side, goal.side) and len(held) >= victory.needs(goal, 0):
                self.urgent.update(held)
        self.feared -= Counter({at: self.feared[at] for at in self.urgent})
        if not self.plan.conquers:
            self.feared.update({each.capital: navy for each in view.sides if each.hostile and each.capital})

    def strength(self, fleet: StarFleet) -> int:
        """Armed tons, less the share of hull that is lost."""
        armed = ((kind, ship) for kind, ship in self.week.crewed(fleet) if kind.silhouette.armed)
        return sum(k.design.tons * max(0, k.hull_points - s.condition.hull_lost) // k.hull_points for k, s in armed)

    def is_worn(self, fleet: StarFleet) -> bool:
        """A third of it is damaged or overdue, or two thirds of its stores are gone, and its side has money."""
        week, ships = self.week, self.week.crewed(fleet)
        unfit = sum(any(damage_bills.bills(k, s.condition)) or s.months_overdue(week.now) > 0 for k, s in ships)
        short = sum(n for k, s in ships for good, n in stowage.shortages(k, s).items() if good != FUEL)
        full = sum(n for k, _ in ships for good, n in stowage.full_load(k).items() if good != FUEL)
        return week.forces[self.side].credits > 0 and (3 * unfit >= len(ships) or 3 * short > 2 * full)

    def havens(self, fleet: StarFleet) -> list[Hex]:
        """The nearest safe yards that can work on it, and then any other world of its own."""
        week, worlds = self.week, self.week.chart.worlds
        tech = max(kind.design.tech_level for kind, _ in week.crewed(fleet))

        def drawbacks(at: Hex) -> tuple[bool, bool, int, Hex]:
            return week.starport(at) not in ports.YARDS, worlds[at].tech_level < tech, fleet.at.distance(at), at

        safe = (at for at in self.own or worlds if not (self.feared[at] or week.hostile(self.side, week.holder(at))))
        return nsmallest(SHORTLIST, safe, key=drawbacks)

    def worth(self, at: Hex) -> int:
        yard, people = self.week.starport(at) in ports.YARDS, self.week.chart.worlds[at].population // 7
        return GOAL * (at in self.wanted) + ENEMY_WORLD * (self.week.holder(at) is not None) + yard + people

    @cached_property
    def conquests(self) -> dict[Hex, int]:
        places = (at for at in (*self.theirs, *sorted(self.wanted)) if not ports.is_home(self.week, self.side, at))
        return {at: self.worth(at) for at in places}

    def should_stay(self, fleet: StarFleet, strength: int) -> bool:
        """To take the world that it is at, to garrison a prize, or to cover a threatened capital."""
        week, here, capital = self.week, fleet.at, self.plan.capital
        if capital and capital != here and 0 < ODDS * self.enemy[capital] <= strength:
            return False
        if here == capital and any(here.distance(at) <= NEAR and ODDS * t > strength for at, t in self.enemy.items()):
            return True
        if not self.plan.conquers:
            return not self.own and not self.prey and week.now - fleet.arrived <= LINGER
        if self.urgent and here not in self.urgent and strength == self.strongest:
            return False
        taking = here in week.chart.worlds and not ports.is_home(week, self.side, here) and self.worth(here) > 0
        garrison = here in self.wanted and strength < self.strongest
        return taking or garrison or here in self.winning

    def targets(self, fleet: StarFleet, strength: int) -> list[Hex]:
        """The best few that it can expect to beat."""
        week, capital = self.week, self.plan.capital
        if self.plan.conquers:
            scores = dict(self.conquests)
        else:
            # With nothing to take, it goes the rounds of the ports where ships call.
            beat = (at for at in self.own or self.theirs if week.starport(at) in ports.CHANDLERS)
            scores = {at: (week.now + nth) % PREY for nth, at in enumerate(beat) if at != fleet.came_from}
        for at in sorted(self.urgent):
            scores[at] = scores.get(at, 0) + OWN_WORLD_ATTACKED - GOAL * week.resists(at)
        for at in sorted(self.prey):
            scores[at] = scores.get(at, 0) + PREY
        for at in self.enemy:
            attacked = CAPITAL_IN_DANGER if at == capital else OWN_WORLD_ATTACKED
            scores[at] = scores.get(at, 0) + (attacked if week.holder(at) == self.side else ENEMY_WORLD)
        for at in self.claimed.intersection(scores):
            scores[at] += ALREADY_CLAIMED
        for at in (fleet.at, *(at for at, tons in self.feared.items() if ODDS * tons > strength)):
            scores.pop(at, None)
        base = capital or fleet.at
        best = nsmallest(SHORTLIST, scores, key=lambda at: (fleet.at.distance(at) - scores[at], base.distance(at), at))
        home = [capital] if capital in self.own and capital and fleet.at not in self.wanted else []
        return best or home
