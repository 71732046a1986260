"""Who plays each seat of a new campaign, and at what pace."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.models import Campaign
from campaign.scenarios.scenario import AnyFile
from campaign.starting import create_campaign
from combat.forms import CLOCKS, REFEREES, Holder
from tabletop.conduct import MISSES, MOST_MISSES, Conduct
from tabletop.lobby.offers import list_in_lobby
from tabletop.players import ensure_player
from tabletop.refusals import Refusal
from tabletop.rules.ruleset import REFEREE

TURN_CLOCKS = CLOCKS | {"Live": {900: "15 minutes", 1800: "30 minutes", 3600: "1 hour"}}


class SeatingForm(forms.Form):
    clock = forms.TypedChoiceField(label="Time for each turn", choices=TURN_CLOCKS, coerce=int, required=False)
    battle_clock = forms.TypedChoiceField(
        label="Time for each stop of a battle", choices=CLOCKS, coerce=int, required=False
    )
    misses = forms.IntegerField(
        label="Misses before the computer stands in", initial=MISSES, min_value=1, max_value=MOST_MISSES, required=False
    )
    referee = forms.ChoiceField(choices=REFEREES, required=False)

    def __init__(self, data: Any, file: AnyFile) -> None:
        super().__init__(data)
        self.file = file
        seats = [(seat, side) for side in file.sides for seat in side.seat_names]
        mine, _ = min(seats, key=lambda each: each[1].computer)
        self._seats = {f"seat_{nth}": seat for nth, (seat, _) in enumerate(seats)}
        holders = [choice for choice in Holder.choices if choice[0] != Holder.NOBODY]
        for field, (seat, side) in zip(self._seats, seats, strict=True):
            self.fields[field] = forms.ChoiceField(
                label=seat if seat == side.name else f"{seat} ({side.name})",
                choices=[*holders, (Holder.NOBODY, "Nobody")] if len(side.seat_names) > 1 else holders,
                initial=Holder.ME if seat == mine else Holder.COMPUTER if side.computer else Holder.FRIEND,
            )

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in self._seats]

    def create(self, request: HttpRequest) -> Campaign:
        """Raises a Refusal if the choices do not fit."""
        chosen = self.cleaned_data

        def held_by(holder: Holder) -> list[str]:
            return [seat for field, seat in self._seats.items() if chosen[field] == holder]

        mine = [REFEREE] if chosen["referee"] == Holder.ME else held_by(Holder.ME)
        if len(mine) != 1:
            raise Refusal("Choose “Me” for exactly one seat, or be the referee.")
        clocks: dict[str, Any] = {"clock": chosen["clock"] or None, "subgame_clock": chosen["battle_clock"] or None}
        campaign = create_campaign(
            self.file,
            conduct=Conduct(**clocks, misses=chosen["misses"] or MISSES),
            computer=held_by(Holder.COMPUTER),
            nobody=held_by(Holder.NOBODY),
            creator=ensure_player(request),
            creator_seat=mine[0],
            referee=bool(chosen["referee"]),
        )
        list_in_lobby(campaign, held_by(Holder.LOBBY))
        return campaign
