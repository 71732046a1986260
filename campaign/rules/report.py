"""The summing-up of a finished campaign."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from campaign.rules.events import Accounts, Decided
from campaign.rules.ledger import CREDITS
from campaign.rules.shapes import Report, Standing
from tabletop.rules.events import Event, Record


def summing_up(view: Any, records: Sequence[Record[Event]], uses: Collection[str]) -> Report:
    """`uses` are the ledger's reasons for goods that are gone for good."""
    events = [record.event for record in records if not record.echo]
    winners = list({event.meeting: event.winner for event in events if isinstance(event, Decided)}.values())
    used = {force.side: Counter[str]() for force in view.forces}
    for event in (event for event in events if isinstance(event, Accounts)):
        for line in event.lines:
            if line.reason in uses and line.good != CREDITS and event.side in used:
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
