"""Playing orders on what one side knows. Checks, quotes and forecasts thus come from the rules that will be played."""

from campaign.rules import organisation
from campaign.rules.events import Halted
from campaign.rules.forces import Stance
from campaign.rules.stars import budgets, building, sequence
from campaign.rules.stars.orders import Jump, Orders, Payment, Travel
from campaign.rules.stars.setup import Charter
from campaign.rules.stars.shapes import BuildQuote, View
from campaign.rules.stars.state import State
from campaign.rules.stars.week import Week
from campaign.rules.state import ORDERS
from tabletop.rules.dice import Dice
from tabletop.rules.hexes import Hex
from tabletop.rules.ruleset import Problem


class Rehearsal(Week):
    """It supposes that the battles now being fought are won."""

    rehearsed = True

    def __init__(self, charter: Charter, known: State) -> None:
        super().__init__(charter, known, Dice(b"", "rehearsal"))
        self.battles, self.clashes = self.clashes, ()

    def survey(self) -> None:
        """There are no other sides' fleets to find."""

    def threats(self, side: str, at: Hex) -> set[Stance]:
        return set() if any(clash.at == at for clash in self.battles) else self.believed_threats(side, at)


def coming_week(view: View) -> Rehearsal:
    week = Rehearsal(view.charter, view.known)
    week.now += 1
    return week


def give(week: Rehearsal, view: View, order: Orders) -> tuple[list[Problem], list[BuildQuote]]:
    """All that is done before the fleets set to work."""
    faults = organisation.obey(week, view.side, view.seat, order.form, order.fleets)
    problems, quotes = [Problem(reason, ORDERS, fleet) for fleet, reason in faults], []
    for each in order.build:
        quotes.append(quote := (budgets.quote if each.pay is Payment.BUDGET else building.quote)(week, view.side, each))
        if quote.why_not:
            problems.append(Problem(quote.why_not, ORDERS, each.design))
        else:
            sequence.commission(week, view.side, each)
    return problems, quotes


def check(view: View, phase: str, order: Orders) -> list[Problem]:
    """A task is illegal if it is sure to fail this week. One that may fail later is only warned of."""
    if view.side not in view.known.forces or order == Orders():
        return []
    week = coming_week(view)
    problems, _ = give(week, view, order)
    for name, each in order.fleets.items():
        for task in each.tasks or ():
            if isinstance(task, Jump | Travel) and task.to not in week.chart:
                problems.append(Problem(f"{name}: {week.chart.address(task.to)} is off the map.", ORDERS, name))
    faulted, fleets = {problem.subject for problem in problems}, week.forces[view.side].fleets
    unsure = {f.name for f in fleets.values() if week.lag(view.side, f.at) or any(c.at == f.at for c in week.battles)}
    if any(each.tasks for each in order.fleets.values()):
        sequence.open_week(week)
    for event in (record.event for record in week.records):
        if isinstance(event, Halted) and event.fleet not in faulted | unsure:
            given = order.fleets.get(event.fleet)
            if given and given.tasks:
                problems.append(Problem(f"{event.fleet}: {event.reason}", ORDERS, event.fleet))
    return problems
