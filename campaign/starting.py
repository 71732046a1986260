"""Starting a campaign."""

from collections.abc import Collection
from reprlib import repr as abridged
from typing import Any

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


def create_campaign(
    file: AnyFile,
    *,
    conduct: Conduct,
    computer: Collection[str] = (),
    creator: Player | None = None,
    creator_seat: str | None = None,
    referee: bool = False,
) -> Campaign:
    campaign = Campaign(kind=Campaign.KIND, title=file.title, creator=creator)
    create_game(
        campaign,
        theatre_for(file).rules.NAME,
        checked_setup(file),
        computer=computer,
        creator_seat=creator_seat,
        conduct=conduct,
        referee=referee,
    )
    return campaign
