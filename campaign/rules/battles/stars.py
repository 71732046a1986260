"""The star campaign as a host: from a meeting to a vector or line battle, and from its end to a result."""

from typing import Any

from msgspec.structs import replace

from campaign.rules.battles.hosting import Warring, called, calls, fates, planned
from campaign.rules.battles.line import line_setup
from campaign.rules.battles.vector import vector_setup, vector_voyages
from campaign.rules.meetings import Kind
from campaign.rules.stars.meetings import Combatant, ShipAfter, StarMeeting, StarResult
from combat.rules.jump import Voyage, fuel_needed
from combat.rules.line.report import aftermath as line_aftermath
from combat.rules.vector.aftermath import aftermath as vector_aftermath
from shipyard.rules.condition import Condition
from tabletop.rules.match import Match
from tabletop.rules.subgames import Plan

__all__ = ["calls", "plan", "result"]


def plan(setup: Any, state: Warring[StarMeeting], call: str) -> Plan:
    meeting = called(state, call)
    return planned(meeting, (line_setup if meeting.kind is Kind.LINE else vector_setup)(meeting, setup.charter.options))


def result(setup: Any, state: Warring[StarMeeting], call: str, played: Match, last: Any) -> StarResult:
    meeting = called(state, call)
    if meeting.kind is Kind.LINE:
        aftermath = line_aftermath(played.setup, last, ())
        ships = tuple(
            ShipAfter(id=ship.id, fate=fate, captor=captor, condition=condition)
            for ship, fate, captor, condition in fates(meeting, meeting.ships, aftermath)
        )
    else:
        aftermath, voyages = vector_aftermath(played.setup, last, ()), vector_voyages(meeting, last)
        ships = tuple(
            ShipAfter(
                id=ship.id,
                fate=fate,
                captor=captor,
                condition=_before_jump(ship, voyages.get(ship.id), now),
                voyage=voyages.get(ship.id),
            )
            for ship, fate, captor, now in fates(meeting, meeting.ships, aftermath)
        )
    return StarResult(meeting=meeting.id, winner=aftermath.outcome.winner, reason=aftermath.outcome.reason, ships=ships)


def _before_jump(ship: Combatant, voyage: Voyage | None, condition: Condition) -> Condition:
    """The battle took the fuel for the jump that was ordered there. The campaign takes that of the real voyage."""
    if not voyage or ship.aboard:
        return condition
    lost = condition.fuel_lost - fuel_needed(ship.profile, voyage.parsecs)
    return replace(condition, fuel_lost=max(ship.condition.fuel_lost, lost))
