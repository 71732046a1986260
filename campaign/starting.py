"""Starting a campaign."""

from collections.abc import Collection
from reprlib import repr as abridged
from typing import Any

from msgspec.structs import replace

from campaign.models import Campaign
from campaign.scenarios.files import ready_made, setup_of, shaped, theatre_for
from campaign.scenarios.scenario import AnyFile
from campaign.shelves import completed
from combat.scenarios.faults import Faulty
from tabletop.conduct import Conduct
from tabletop.games import create_game
from tabletop.models import Player
from tabletop.refusals import Refusal


def find_campaign(player: Player | None, given: str | dict[str, Any]) -> AnyFile:
    """A ready-made one by its id, or a whole file as plain data."""
    if not isinstance(given, str):
        try:
            return completed(player, shaped(given))
        except Faulty as error:
            raise Refusal(f"{error}.") from None
    if given not in ready_made():
        raise Refusal(f"There is no campaign called {abridged(given)}. There are: {', '.join(ready_made())}.")
    return ready_made()[given]


def checked_setup(file: AnyFile) -> Any:
    try:
        return setup_of(file)
    except Faulty as error:
        raise Refusal(f"{error}.") from None


def without_seats(file: AnyFile, nobody: Collection[str]) -> AnyFile:
    """For a group that is smaller than the file expects. What those seats had is left to the rest of their side."""
    seats = [seat for side in file.sides for seat in side.seat_names]
    if stranger := next((name for name in nobody if name not in seats), None):
        raise Refusal(f"There is no seat called {abridged(stranger)}. The seats are: {', '.join(seats)}.")
    if empty := next((side for side in file.sides if {*side.seat_names} <= {*nobody}), None):
        raise Refusal(f"{empty.name} would have nobody in any seat. Give it to the computer instead.")
    return replace(file, sides=tuple(side.without(nobody) for side in file.sides))


def create_campaign(
    file: AnyFile,
    *,
    conduct: Conduct,
    computer: Collection[str] = (),
    nobody: Collection[str] = (),
    creator: Player | None = None,
    creator_seat: str | None = None,
    referee: bool = False,
) -> Campaign:
    campaign = Campaign(kind=Campaign.KIND, title=file.title, creator=creator)
    create_game(
        campaign,
        theatre_for(file).rules.NAME,
        checked_setup(without_seats(file, nobody)),
        computer=computer,
        creator_seat=creator_seat,
        conduct=conduct,
        referee=referee,
    )
    return campaign
