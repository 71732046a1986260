"""The summing-up of a finished campaign."""

from collections.abc import Sequence

from campaign.rules.ledger import BATTLE
from campaign.rules.report import summing_up
from campaign.rules.shapes import Report
from campaign.rules.stars.departures import JUMP
from campaign.rules.stars.harm import MISJUMP
from campaign.rules.stars.refuelling import POWER
from campaign.rules.stars.shapes import View
from campaign.rules.stars.sieges import BOMBARDMENT
from tabletop.rules.events import Event, Record

_USES = (JUMP, POWER, BATTLE, BOMBARDMENT, MISJUMP)


def report(view: View, records: Sequence[Record[Event]]) -> Report:
    return summing_up(view, records, _USES)
