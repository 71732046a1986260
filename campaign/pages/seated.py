"""What every page of a campaign begins with: who is asking, and what they may know."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import ensure_csrf_cookie
from msgspec import Struct

from campaign.models import Campaign
from campaign.rules.stars.edits import FileDesign
from campaign.theatres import Theatre, theatre_of
from tabletop import acts
from tabletop.loading import table_of
from tabletop.machine import machine
from tabletop.models import Credential, Game
from tabletop.moves import Hand
from tabletop.players import presented_secret
from tabletop.positions import encoded
from tabletop.rules.ruleset import REFEREE, OwnEdit
from tabletop.rulings import Petition
from tabletop.seating import admit, hand_of
from tabletop.tables import Table


@dataclass(frozen=True)
class Visitor:
    credential: Credential
    hand: Hand
    table: Table

    @property
    def game(self) -> Game:
        return self.credential.seat.game

    @property
    def theatre(self) -> Theatre:
        return theatre_of(self.table.fixture.match.ruleset)

    @property
    def view(self) -> Any:
        return self.table.position.sight(self.hand.seat).view

    @property
    def side(self) -> str:
        return self.table.fixture.match.sides.get(self.hand.seat, "")

    @property
    def referees(self) -> bool:
        return self.hand.seat == REFEREE

    @property
    def builds(self) -> bool:
        return bool(self.side) and FileDesign in self.theatre.rules.EDITS

    @property
    def eyes(self) -> str:
        """What to put after an address, to go on looking through a borrowed seat."""
        return f"?{urlencode({'as': self.hand.seat})}" if self.hand.borrowed else ""

    def edit(self, edit: Struct) -> None:
        """Raises a Refusal if the seat may not, or the rules will not have it."""
        own = isinstance(edit, OwnEdit) and edit.seat == self.hand.holder
        act = acts.EditOwn(encoded(edit)) if own else acts.Edit(encoded(edit))
        machine.play_and_wait(Petition(hand_of(self.credential), act))


def seated(page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The page is given a Visitor in place of the campaign's id, and never runs for a stranger."""

    @wraps(page)
    @ensure_csrf_cookie
    def guarded(request: HttpRequest, id: str, **more: Any) -> HttpResponse:
        credential = admit(presented_secret(request), id, Campaign.KIND)
        if credential is None:
            get_object_or_404(Campaign, pk=id, kind=Campaign.KIND)
            return render(request, "combat/no_seat.html", status=403)
        visitor = Visitor(credential, hand_of(credential, request.GET.get("as")), table_of(credential.seat.game))
        return page(request, visitor, **more)

    return guarded
