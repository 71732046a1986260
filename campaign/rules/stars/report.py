"""The summing-up of a finished campaign."""

from collections import Counter
from collections.abc import Sequence

from campaign.rules.events import Accounts, Decided
from campaign.rules.ledger import BATTLE, CREDITS
from campaign.rules.stars.departures import JUMP
from campaign.rules.stars.harm import MISJUMP
from campaign.rules.stars.refuelling import POWER
from campaign.rules.stars.shapes import Report, Standing, View
from campaign.rules.stars.sieges import BOMBARDMENT
from tabletop.rules.events import Event, Record

_USES = (JUMP, POWER, BATTLE, BOMBARDMENT, MISJUMP)


def report(view: View, records: Sequence[Record[Event]]) -> Report:
    events = [record.event for record in records if not record.echo]
    winners = [event.winner for event in events if isinstance(event, Decided)]
    used = {force.side: Counter[str]() for force in view.forces}
    for event in (event for event in events if isinstance(event, Accounts)):
        for line in event.lines:
            if line.reason in _USES and line.good != CREDITS and event.side in used:
                used[event.side][line.good] -= line.change
    holds = {side.name: side.holds for side in view.sides}
    standings = (
        Standing(
            side=force.side,
            worlds=len(holds[force.side]),
            ships=sum(len(fleet.ships) for fleet in force.fleets),
            tons=sum(fleet.tons for fleet in force.fleets),
            credits=force.credits,
            tally=view.known.forces[force.side].tally,
            battles_won=winners.count(force.side),
            used=dict(+used[force.side]),
        )
        for force in view.forces
    )
    return Report(weeks=view.known.turn, battles=len(winners), standings=tuple(standings))
